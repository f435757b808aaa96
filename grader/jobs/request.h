#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "grader/course/class_intake.h"
#include "grader/judge/judge.h"
#include "grader/packages/open.h"

// What a front end can ask for, as plain data. What is left empty comes from the configuration.
namespace grader::jobs {

// What several kinds of request have in common.
struct Choices {
  std::vector<std::string> problems;
  packages::ProblemParts parts;
  std::optional<packages::Comparison> comparison;
  fs::path statement;                     // "-" is stdin.
  std::vector<std::string> input_limits;  // As they were typed.
  bool hunts_crashes = false;             // See packages::loose_spec.
  fs::path config;
  bool trusts_config = true;  // False if a results folder named it, and not the user.
  fs::path case_folder;

  std::string language;
  program::ToolchainOptions toolchain;
  // Whether CPATH and its kin open folders to the compiler. A mark must not depend on them.
  bool heeds_include_variables = true;
  judge::LimitOverrides limits;
  std::optional<int> jobs;

  std::optional<uint64_t> seed;
  std::optional<double> budget;
  std::optional<uint64_t> cases;

  bool no_fix = false;
  std::optional<double> fix_budget;

  std::optional<Locale> locale;
  fs::path out;

  // The options that decide a verdict, as they were given, for commands that repeat a run.
  std::vector<std::string> judging_words;

  packages::ProblemParts compared_parts() const {
    packages::ProblemParts whole = parts;
    whole.comparison = comparison;
    return whole;
  }
};

// One of `count` equal parts of some work, numbered from 1.
struct Shard {
  int index = 1;
  int count = 1;

  bool holds(size_t position) const { return static_cast<int>(position % count) == index - 1; }
};

struct CheckRequest {
  Choices choices;
  fs::path file;
  fs::path input;  // If given, the only one that is run. "-" is stdin.
  // Inputs that failed before, to be run first. Those that are not valid are left out.
  std::vector<std::string> earlier;
};

// A student's own check of a program, on cases that prepare_practice() has stored.
struct PracticeRequest {
  Choices choices;  // With one problem.
  fs::path file;
  fs::path cases;
  std::optional<std::string> reveal;  // One of course::kRevealLevels.
};

struct ShrinkRequest {
  Choices choices;
  fs::path file;
  fs::path input;
  std::optional<double> seconds;  // For minimising.
};

struct StressRequest {
  Choices choices;
  fs::path file;
  bool watch = false;
  bool slowest = false;
  bool forget = false;
};

// What the teacher wants done to the stored suites.
struct SuiteChanges {
  bool refreeze = false;
  std::vector<fs::path> additions;
  // The cases that count for nobody, each as NAME or PROBLEM:NAME. "-" stands for none.
  std::vector<std::string> dropped;
};

struct GradeRequest {
  Choices choices;
  course::IntakeChoices intake;
  fs::path assignment;
  fs::path adjustments;
  std::optional<std::string> column;  // Of a Canvas gradebook.
  fs::path gradescope;
  std::optional<uint64_t> search_cases;
  std::optional<std::string> reveal;        // One of course::kRevealLevels.
  std::optional<std::string> hidden_cases;  // "show" or "hide".
  std::vector<std::string> penalties;       // Each as FAULT=PERCENT.
  std::optional<std::string> find_fixes;    // "yes" or "no".
  SuiteChanges changes;
  Shard shard;
  // Whether to start from no kept options, configuration or assignment file.
  bool forget_options = false;
};

struct MergeRequest {
  Choices choices;
  std::vector<fs::path> shards;
  bool drop_missing = false;
};

struct RegressRequest {
  Choices choices;
  fs::path folder;
  // If set, the folder is a library, whose tests name problems that are here.
  fs::path problems;
  std::vector<std::string> only;
  Shard shard;
  bool save = false;
  bool strength = false;
  std::vector<fs::path> baselines;
  fs::path known_failures;
  fs::path junit;
};

using Request = std::variant<CheckRequest, PracticeRequest, ShrinkRequest, StressRequest,
                             GradeRequest, MergeRequest, RegressRequest>;

}  // namespace grader::jobs
