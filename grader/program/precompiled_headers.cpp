#include "grader/program/precompiled_headers.h"

#include <fmt/core.h>

#include "grader/base/error.h"
#include "grader/base/text.h"

namespace grader::program {
namespace {

// Precompiling a header costs about as much as it saves in this many compilations.
constexpr int kRequestsBeforePrecompiling = 3;

// Only the first header can be precompiled. Empty unless that is a common and slow one.
std::string opening_slow_header(std::string_view source) {
  source.remove_prefix(std::min(source.find("#include"), source.size()));
  const std::string_view line = source.substr(0, source.find('\n'));
  for (const char* header : {"bits/stdc++.h", "iostream"}) {
    if (line.find(header) != std::string_view::npos) return header;
  }
  return "";
}

// The AtCoder Library is as slow again. It goes along if nothing before it can change its meaning.
std::string precompiled_text(const std::string& header, std::string_view source) {
  std::string text = fmt::format("#include <{}>\n", header);
  const size_t library = source.find("\n#include <atcoder/all>");
  const size_t guarded = source.find("\n#if __has_include(<atcoder/all>)");
  const size_t place = std::min(library, guarded);
  if (place != source.npos && !mentions(source.substr(0, place), {"define", "pragma", "#if"}))
    text += "#if __has_include(<atcoder/all>)\n#include <atcoder/all>\n#endif\n";
  return text;
}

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

PrecompiledHeaders::Entry PrecompiledHeaders::folder_for(std::string_view source,
                                                         const Words& command) {
  const std::string name = opening_slow_header(source);
  if (name.empty()) return nullptr;
  const Recipe recipe{precompiling_command(name, command), precompiled_text(name, source)};
  const std::lock_guard lock(mutex_);
  Header& header = headers_[recipe];
  if (!header.files) header.files = store_.find(recipe);
  if (header.files || header.is_due) return header.files;
  header.is_due = ++header.requests == 1 ? store_.was_wanted(recipe)
                                         : header.requests == kRequestsBeforePrecompiling;
  if (header.is_due) due_.push_back(recipe);
  return nullptr;
}

void PrecompiledHeaders::build_due() {
  const std::lock_guard lock(mutex_);
  if (due_.empty() || std::exchange(is_building_, true)) return;
  builder_.emplace([this] { build_each(); });
}

void PrecompiledHeaders::build_each() {
  std::unique_lock lock(mutex_);
  for (; !due_.empty(); due_.pop_front()) {
    const Recipe recipe = due_.front();
    lock.unlock();
    Entry made;
    try {
      made = store_.make(recipe);
    } catch (const HarnessError&) {
      made = nullptr;  // A disk too small for the header may still hold the programs.
    }
    lock.lock();
    if (made) headers_.at(recipe).files = std::move(made);
  }
  is_building_ = false;
}

}  // namespace grader::program
