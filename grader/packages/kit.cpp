#include "grader/packages/kit.h"

#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <unordered_set>

#include "grader/base/encoding.h"
#include "grader/base/error.h"
#include "grader/base/interrupt.h"
#include "grader/base/text.h"
#include "grader/packages/formats/format.h"
#include "grader/program/staging.h"
#include "grader/program/symbols.h"

namespace grader::packages {
namespace {

// Written anew, since a comment may give the solution away.
std::string public_settings(const fs::path& file, const BuildRules& rules) {
  YAML::Node settings = YAML::Load(decode_text(read_file(file)));
  for (const char* key :
       {"reference", "generator", "generator_args", "validator", "checker", "interactor", "groups"})
    settings.remove(key);
  settings["format"] = 1;
  // A kit has no reference to tell these from a student's own files by.
  settings.remove("driver_sources");
  for (const auto& [language, parts] : rules.driver_files) {
    for (const auto& [name, part] : parts) {
      if (!program::is_header(name)) settings["driver_sources"].push_back(name);
    }
  }
  return YAML::Dump(settings) + "\n";
}

void add_to_kit(const NamedFiles& parts, const fs::path& folder,
                std::map<std::string, std::string>& files) {
  for (const auto& [name, file] : parts) {
    if (name.starts_with("../"))
      throw UsageError(file + " cannot go into a kit; move it beside the program that needs it");
    files[folder / name] = read_file(file);
  }
}

}  // namespace

std::map<std::string, std::string> public_files(const fs::path& folder, bool with_checker,
                                                const program::Toolchain& toolchain) {
  if (!kFolderFormat.recognises(folder) || kKattisFormat.recognises(folder))
    throw UsageError("a kit is made from a problem folder, such as 'grader init' starts");
  const ProblemSpec spec = kFolderFormat.read(folder, toolchain);
  std::map<std::string, program::Source> judges;
  if (!spec.checkers.empty()) judges.emplace("checker", spec.checkers.front());
  if (spec.interactor) judges.emplace("interactor", *spec.interactor);
  if (with_checker && judges.empty())
    throw UsageError("--with-checker was given, but the problem has no checker");
  const BuildRules& rules = spec.info.build_rules;
  std::map<std::string, std::string> files{
      {"problem.yaml", public_settings(folder / "problem.yaml", rules)}};
  for (const auto& [language, driver] : rules.drivers) {
    files[fs::path(driver).filename()] = read_file(driver);
    add_to_kit(rules.files_of_driver(language), "", files);
  }
  for (const auto& [role, judge] : judges) {
    if (!with_checker) {
      throw UsageError(
          fmt::format("without its {}, the kit would fail right answers. Make sure that {} gives "
                      "no solution away, and add --with-checker",
                      role, judge.file.string()));
    }
    files[role / judge.file.filename()] = read_file(judge.file);
    add_to_kit(program::companions_by_name(judge), role, files);
  }
  return files;
}

size_t words_hash(const std::string& input) {
  const std::vector<std::string_view> words = split_tokens(input);
  return std::hash<std::string>()(join({words.begin(), words.end()}, " "));
}

std::unordered_set<size_t> words_hashes(const Suite& suite) {
  std::unordered_set<size_t> hashes;
  for (const SuiteCase& place : suite) {
    if (const std::optional<Case> test = place.make()) hashes.insert(words_hash(test->input));
  }
  return hashes;
}

std::vector<Case> practice_cases(const Problem& problem, const Suite& graded, size_t count) {
  constexpr size_t kLongest = 16 << 10;
  // A search starts with its smallest inputs, so the choice is made among more than are wanted.
  constexpr size_t kDrawsForEach = 10;
  std::unordered_set<size_t> taken = words_hashes(graded);
  std::vector<Case> drawn;
  const std::unique_ptr<CaseSource> search = problem.search(kPracticeSeed);
  for (size_t draws = 0; draws < kDrawsForEach * count; ++draws) {
    throw_if_interrupted();
    const PendingCase pending = search->next();
    if (!pending) break;
    std::optional<Case> test = pending();
    if (!test || test->input.size() > kLongest || !taken.insert(words_hash(test->input)).second)
      continue;
    test->answer = problem.answer_to(*test);
    if (test->answer) drawn.push_back(std::move(*test));
  }
  std::ranges::stable_sort(drawn, {}, [](const Case& test) { return test.input.size(); });
  std::vector<Case> chosen(std::min(count, drawn.size()));
  for (size_t i = 0; i < chosen.size(); ++i) chosen[i] = drawn[i * drawn.size() / chosen.size()];
  return chosen;
}

}  // namespace grader::packages
