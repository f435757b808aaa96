#include "grader/program/precompiled_headers.h"

#include "grader/base/error.h"

namespace grader::program {
namespace {

// Precompiling a header costs about as much as it saves in this many compilations.
constexpr int kRequestsBeforePrecompiling = 3;

// Each header takes about 100 MB, so flags that act only after parsing are left out. One with
// debugging information also serves the builds that have none.
Words precompiling_command(const std::string& header, const Words& compiling) {
  Words command{compiling.at(0), "-x", "c++-header", PrecompiledHeaders::kSource};
  std::string level = "-O0";
  std::string debugging;
  for (const std::string& flag : compiling) {
    if (flag.starts_with("-O")) level = flag;
    if (flag.starts_with("-g")) debugging = flag;
    if (flag.starts_with("-fsanitize-coverage") || flag.starts_with("-ftrivial-auto")) continue;
    for (const char* relevant : {"-std", "-D", "-U", "-f", "-m", "-I", "-pthread"}) {
      if (flag.starts_with(relevant)) command.push_back(flag);
    }
  }
  if (debugging.empty()) debugging = level == "-O0" ? "-g1" : "-g0";
  command.insert(command.end(), {level, debugging, "-o", header + ".gch"});
  return command;
}

}  // namespace

PrecompiledHeaders::Entry PrecompiledHeaders::folder_for(const OpeningHeader& opening,
                                                         const Words& command, Need need) {
  const Recipe recipe{precompiling_command(opening.name, command), opening.text};
  std::unique_lock lock(mutex_);
  Header& header = headers_[recipe];
  if (need == Need::kOnce && header.expected > kRequestsBeforePrecompiling)
    need = header.is_due ? Need::kNow : Need::kSoon;
  if (need == Need::kNow) {
    lock.unlock();
    return built(recipe);
  }
  if (Entry files = header.files.lock()) return files;
  if (Entry files = store_.find(recipe)) return kept(recipe, std::move(files));
  if (header.is_due || need == Need::kNone) return nullptr;
  header.is_due = need == Need::kSoon ||
                  (++header.requests == 1 ? store_.was_wanted(recipe)
                                          : header.requests == kRequestsBeforePrecompiling);
  if (!header.is_due) return nullptr;
  due_.push_back(recipe);
  if (!std::exchange(is_building_, true)) builder_.emplace([this] { build_each(); });
  return nullptr;
}

void PrecompiledHeaders::expect(const OpeningHeader& opening, const Words& command) {
  const std::lock_guard lock(mutex_);
  ++headers_[{precompiling_command(opening.name, command), opening.text}].expected;
}

PrecompiledHeaders::Entry PrecompiledHeaders::built(const Recipe& recipe) {
  std::unique_lock lock(mutex_);
  Header& header = headers_[recipe];
  if (Entry files = header.files.lock(); files || header.has_failed) return files;
  header.is_due = true;
  lock.unlock();
  Entry made;
  try {
    made = store_.make(recipe);
  } catch (const HarnessError&) {
    made = nullptr;  // A disk too small for the header may still hold the programs.
  }
  lock.lock();
  header.has_failed = !made;
  return made ? kept(recipe, std::move(made)) : nullptr;
}

PrecompiledHeaders::Entry PrecompiledHeaders::kept(const Recipe& recipe, Entry files) {
  constexpr size_t kMostKept = 6;
  headers_.at(recipe).files = latest_.emplace_back(files);
  if (latest_.size() > kMostKept) latest_.pop_front();
  return files;
}

void PrecompiledHeaders::build_each() {
  std::unique_lock lock(mutex_);
  for (; !due_.empty(); due_.pop_front()) {
    const Recipe recipe = due_.front();
    lock.unlock();
    built(recipe);
    lock.lock();
  }
  is_building_ = false;
}

}  // namespace grader::program
