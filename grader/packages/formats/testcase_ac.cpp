// A problem folder of testcase.ac, as testcase/FORMAT.md in its repository lays it out.

#include <algorithm>

#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/packages/case_files.h"
#include "grader/packages/formats/format.h"
#include "grader/packages/outside_program.h"

namespace grader::packages {
namespace {

std::vector<fs::path> files_starting(const fs::path& folder, std::string_view start) {
  std::vector<fs::path> files = visible_entries(folder);
  std::erase_if(files, [&](const fs::path& file) {
    return !file.filename().string().starts_with(start) || file.extension() == ".out" ||
           !fs::is_regular_file(file);
  });
  return files;
}

class TestcaseAcFolder {
 public:
  TestcaseAcFolder(fs::path folder, const program::Toolchain& toolchain)
      : folder_(std::move(folder)), toolchain_(toolchain) {
    if (fs::exists(folder_ / "metadata.yaml")) metadata_ = Yaml::load(folder_ / "metadata.yaml");
  }

  ProblemSpec read() const {
    ProblemSpec spec{.testlib = true};
    read_metadata(spec);
    std::vector<program::Source> correct = programs("correct", spec);
    if (correct.empty()) {
      throw UsageError(folder_.string() +
                       " has no correct_* program in an installed language; see 'grader doctor'");
    }
    spec.reference = correct.front();
    spec.other_references.assign(correct.begin() + 1, correct.end());
    spec.generators = programs("generator", spec);
    if (fs::exists(folder_ / "validator.cpp"))
      spec.validators = {{"", required_program(folder_ / "validator.cpp", toolchain_)}};
    if (fs::exists(folder_ / "checker.cpp")) {
      spec.checkers = {required_program(folder_ / "checker.cpp", toolchain_)};
    } else {
      spec.rules.checker_arguments = {"case_sensitive"};
      if (is_set("isSpecialJudge")) {
        spec.notes.push_back(
            {"no-checker", phrase("The problem allows several answers, but its folder has no "
                                  "checker.cpp, so a right answer may be rejected.")});
      }
    }
    spec.add_stored(fixed_cases());
    spec.add_stored(made_cases(spec));
    if (is_set("outputOnly")) {
      spec.add_stored({{.name = "empty input", .group = "tests", .make_input = [] { return ""; }}});
    }
    name_stray_answers(spec);
    return spec;
  }

  std::vector<KnownSubmission> submissions() const {
    std::vector<KnownSubmission> known;
    for (const auto& [start, rule] :
         {std::pair("correct", VerdictRule{.permitted = {"AC"}}),
          {"rejected", VerdictRule{.required = {"WA", "TLE", "RE", "MLE", "OLE"}}}}) {
      for (const fs::path& file : files_starting(folder_, start)) {
        const auto source = source_of(file);
        known.push_back({file.filename(),
                         source.value_or(program::Source{file}),
                         {rule},
                         source ? "" : "its language is not supported"});
      }
    }
    return known;
  }

 private:
  bool is_set(const char* key) const {
    const Yaml* setting = metadata_.find(key);
    return setting != nullptr && setting->boolean();
  }

  void read_metadata(ProblemSpec& spec) const {
    if (const Yaml* title = metadata_.find("title")) spec.info.title = {title->text()};
    if (const Yaml* time = metadata_.find("timeLimitMs"))
      spec.info.time_limit = time->number(1, 3'600'000) / 1000;
    if (const Yaml* memory = metadata_.find("memoryLimitMb"))
      spec.info.memory_limit_mb = memory->integer(1, 1 << 20);
    // The reference may be in a slow language.
    spec.reference_time_limit = 3 * spec.info.time_limit.value_or(2) + 2;
  }

  std::optional<program::Source> source_of(const fs::path& file) const {
    std::optional<program::Source> source = program_at(file, toolchain_);
    const Yaml* codes = metadata_.find("codes");
    const Yaml* tag = codes == nullptr ? nullptr : codes->find(file.filename().string());
    if (source && tag != nullptr && tag->text() == "pypy3") source->language = "pypy";
    return source;
  }

  // Those that can be run here, the fastest first. The rest are unused files.
  std::vector<program::Source> programs(std::string_view start, ProblemSpec& spec) const {
    const std::vector<fs::path> files = files_starting(folder_, start);
    std::vector<program::Source> sources;
    for (const fs::path& file : files) {
      if (const auto source = source_of(file)) sources.push_back(*source);
    }
    sources = runnable_fastest_first(std::move(sources), toolchain_);
    for (const fs::path& file : files) {
      if (std::ranges::count(sources, file, &program::Source::file) == 0)
        spec.unused_files.push_back(file);
    }
    return sources;
  }

  fs::path if_present(const std::string& name) const {
    return fs::exists(folder_ / name) ? folder_ / name : fs::path();
  }

  std::vector<StoredCase> fixed_cases() const {
    std::vector<StoredCase> cases;
    for (const fs::path& file : visible_entries(folder_)) {
      const std::string name = file.filename();
      const size_t mark = name.find(".in");
      const bool has_mark = mark != std::string::npos;
      if (!fs::is_regular_file(file) ||
          !(has_mark || (name.starts_with("testcase") && name.find(".out") == std::string::npos))) {
        continue;
      }
      cases.push_back({file.extension() == ".in" ? file.stem() : file.filename(),
                       name.starts_with("sample") ? kSampleGroup : "tests", file,
                       has_mark ? if_present(std::string(name).replace(mark, 3, ".out")) : ""});
    }
    std::ranges::sort(cases, naturally_before, &StoredCase::input);
    std::stable_partition(cases.begin(), cases.end(),
                          [](const StoredCase& stored) { return stored.group == kSampleGroup; });
    return cases;
  }

  std::vector<StoredCase> made_cases(ProblemSpec& spec) const {
    std::vector<StoredCase> cases;
    for (const program::Source& source : programs("singlegen", spec)) {
      const auto maker = std::make_shared<OutsideProgram>("generator", source, toolchain_);
      const std::string name = source.file.filename();
      cases.push_back({name, "tests", source.file, if_present(name + ".out"), {}, [maker] {
                         sandbox::Run run = maker->run({.limits = kToolLimits});
                         if (!exited_with(run, 0)) maker->blame(run, "with no arguments");
                         return std::move(run.output);
                       }});
    }
    return cases;
  }

  void name_stray_answers(ProblemSpec& spec) const {
    for (const fs::path& file : visible_entries(folder_)) {
      if (file.filename().string().find(".out") != std::string::npos &&
          std::ranges::count(spec.stored, file, &StoredCase::answer) == 0) {
        spec.unused_files.push_back(file);
      }
    }
  }

  fs::path folder_;
  const program::Toolchain& toolchain_;
  Yaml metadata_;
};

bool is_testcase_ac(const fs::path& folder) {
  std::error_code unreadable;
  const bool described = fs::exists(folder / "metadata.yaml", unreadable);
  const bool validated = fs::exists(folder / "validator.cpp", unreadable);
  if (described == validated) return described;
  return !files_starting(folder, "correct").empty();
}

}  // namespace

const ProblemFormat kTestcaseAcFormat = format_read_by<TestcaseAcFolder>(is_testcase_ac);

}  // namespace grader::packages
