#include "grader/stress/memory.h"

#include <algorithm>
#include <cstdlib>
#include <random>

#include "grader/base/error.h"
#include "grader/base/format_version.h"
#include "grader/base/hash.h"
#include "grader/base/text.h"

namespace grader::stress {
namespace {

constexpr int kMemoryFormat = 1;
constexpr size_t kMostRememberedInputs = 50;

fs::path path_in_environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

fs::path state_folder() {
  if (fs::path own = path_in_environment("GRADER_STATE_DIR"); !own.empty()) return own;
  // The XDG specification has a relative path ignored.
  if (const fs::path xdg = path_in_environment("XDG_STATE_HOME"); xdg.is_absolute()) {
    return xdg / "grader";
  }
  if (const fs::path home = path_in_environment("HOME"); !home.empty()) {
    return home / ".local/state/grader";
  }
  throw UsageError("neither GRADER_STATE_DIR nor HOME is set");
}

fs::path label_file(fs::path input) { return input.replace_extension(".txt"); }

std::string memory_label(const check::Findings& findings, const explain::Counterexample& found) {
  const std::string label =
      fmt::format("{} of {} at {}", judge::verdict_code(found.judgement.verdict),
                  fs::path(findings.submission).filename().string(),
                  findings.problem.size_words(found.size).english);
  return found.mistakes.empty() ? label : label + " (" + join(found.mistakes, ", ") + ")";
}

}  // namespace

StressMemory::StressMemory(const fs::path& program, const std::string& problem_key) {
  const fs::path home = fs::weakly_canonical(fs::absolute(program).parent_path());
  const fs::path root = state_folder() / "stress";
  folder_ = root / content_name(home.string() + '\0' + problem_key);
  std::error_code ignored;
  if (!fs::exists(root / "format", ignored)) {
    write_file(root / "format", fmt::format("{}\n", kMemoryFormat));
  } else {
    const auto format = parse_integer(trim(read_file(root / "format")));
    refuse_newer_format(format.value_or(INT64_MAX), kMemoryFormat, root / "format");
  }
}

std::vector<fs::path> StressMemory::inputs_latest_first() const {
  std::error_code ignored;
  if (!fs::is_directory(folder_, ignored)) return {};
  std::vector<fs::path> files = list_folder(folder_);
  std::erase_if(files, [](const fs::path& file) { return file.extension() != ".in"; });
  std::stable_sort(files.begin(), files.end(), [&](const fs::path& a, const fs::path& b) {
    return fs::last_write_time(a, ignored) > fs::last_write_time(b, ignored);
  });
  return files;
}

std::vector<Case> StressMemory::recall(const Problem& problem) const {
  std::vector<Case> cases;
  for (const fs::path& file : inputs_latest_first()) {
    try {
      cases.push_back({.name = std::string(trim(read_file(label_file(file)))),
                       .input = problem.validate(read_file(file), file)});
    } catch (const UsageError&) {
      continue;  // The constraints have changed, or another process has just dropped it.
    }
  }
  return cases;
}

void StressMemory::remember(const check::Findings& findings) const {
  std::error_code ignored;
  for (const explain::Counterexample& found : findings.counterexamples) {
    const fs::path file = folder_ / (content_name(found.input) + ".in");
    if (!fs::exists(label_file(file), ignored)) {
      write_file(label_file(file), memory_label(findings, found) + "\n");
    }
    write_file(file, found.input);
  }
  const std::vector<fs::path> files = inputs_latest_first();
  for (size_t i = kMostRememberedInputs; i < files.size(); ++i) {
    fs::remove(files[i], ignored);
    fs::remove(label_file(files[i]), ignored);
  }
}

void StressMemory::forget() const {
  std::error_code error;
  fs::remove_all(folder_, error);
  if (error) throw UsageError("cannot remove " + folder_.string() + ": " + error.message());
}

uint64_t fresh_seed() {
  constexpr uint64_t kNineDigits = 1'000'000'000;
  return std::random_device()() % kNineDigits;
}

}  // namespace grader::stress
