#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grader/input/description.h"
#include "grader/packages/comparison.h"
#include "grader/problem/problem.h"
#include "grader/program/toolchain.h"
#include "grader/statement/specification.h"

namespace grader::packages {

using Arguments = std::vector<std::string>;
// By the validator's name. The entry for "" is for all of them.
using ValidatorArguments = std::map<std::string, Arguments>;

// What may differ from one stored case to the next.
struct CaseRules {
  ValidatorArguments validator_arguments;
  // For the checkers or, without any, the flags of TokenRules.
  Arguments checker_arguments;
  // The points that a credit of 1 stands for, if the checker's scores count.
  std::optional<double> full_score;
  // These two are the same as that, unless they are set: the most that the checker may award, and
  // what an accepted output gets if it names no score.
  std::optional<double> highest_score;
  std::optional<double> usual_score;

  // Changes with anything that an output's ruling depends on.
  std::string checking_text() const;
};

struct StoredCase {
  std::string name;
  std::string group;
  fs::path input;
  fs::path answer;  // Empty if the reference is to be asked.
  CaseRules rules;
  // If set, it gives the input, and `input` is at most the program behind it.
  std::function<std::string()> make_input;
  // If set, it gives the answer, and the input has passed the validators.
  std::function<std::string()> make_answer;

  // Unvalidated.
  Case read() const;
};

struct InputValidator {
  std::string name;
  program::Source source;
  // If set, the source is checktestdata, and this is the file of rules for it.
  fs::path grammar;
};

struct JuryProgram {
  program::Source source;
  bool sets_time_limit = true;
};

// A program that is not accepted, but must not run out of time on the cases that a glob matches.
struct TimedProgram {
  program::Source source;
  // As in VerdictRule::cases.
  std::vector<std::string> cases;
};

// A case that tests the problem's validators or its checker, and that no program is run on.
struct ToolTest {
  enum class Kind { kInvalidInput, kInvalidOutput, kValidOutput };

  Kind kind;
  StoredCase stored;
  fs::path output;
};

// A time limit is the slowest accepted run times `margin`, rounded up to a multiple of `step`.
struct TimeLimitRule {
  double margin = 1;
  double step = 1;
};

// The parts of a problem as the command line names them. Those left empty are absent.
struct ProblemParts {
  fs::path reference;
  fs::path generator;
  std::string generator_arguments;
  fs::path validator;
  fs::path checker;
  fs::path interactor;
  fs::path input_format;
  fs::path tests;
  std::vector<fs::path> other_references;
  std::vector<fs::path> other_generators;
  bool testlib = false;
  std::optional<double> reference_time_limit;
  // Without a checker: how far, absolutely or relatively, a number may be from the answer's.
  std::optional<double> tolerance;
  std::optional<Comparison> comparison;
  // The judge's, to which a language's allowance is added.
  std::optional<double> time_limit;
  std::optional<int64_t> memory_limit_mb;

  // The programs and the description. Those that were not given are empty.
  std::vector<fs::path> files() const;
  bool operator==(const ProblemParts&) const = default;
};

// An outside problem, whichever way it came in.
struct ProblemSpec {
  ProblemInfo info;
  fs::path folder;  // Empty for loose parts.
  std::optional<program::Source> reference;
  // If there are any, the reference is really the first of these to pass the stored cases.
  std::vector<JuryProgram> jury;
  // Applies to them if there is no time limit.
  std::optional<TimeLimitRule> time_limit_rule;
  std::vector<TimedProgram> also_timed;
  // How many of their runs may go on at once, and who hears that they are being timed.
  int jobs = 1;
  std::function<void(std::string_view)> tell;
  // Further trusted solutions. An input on which they disagree with the first is discarded.
  std::vector<program::Source> other_references;
  double reference_time_limit = 2;
  // The search draws on each in turn, with the same arguments.
  std::vector<program::Source> generators;
  std::string generator_arguments;
  // The file gives one of these two. A guess decides nothing: only a search draws on it.
  fs::path description_file;
  std::optional<input::Description> description;
  std::optional<input::Description> saved_guess;
  // With no generator or description, the search draws on one inferred from the stored cases.
  bool infers_inputs = false;
  // What its statement and the user say of the input, for that inference.
  std::optional<statement::Specification> stated_input;
  std::optional<statement::Specification> stated_limits;
  std::vector<InputValidator> validators;
  // Validators that cannot be run here. Without them, no new input is known to be valid.
  std::vector<std::string> unrun_validators;
  std::vector<program::Source> checkers;
  std::optional<program::Source> interactor;
  // How often a Kattis checker or interactor may have the program run on one case.
  int most_passes = 1;
  bool testlib = false;
  // What a testlib checker's points are out of, if the problem says.
  std::optional<double> full_points;

  // The samples first.
  std::vector<StoredCase> stored;
  std::vector<ToolTest> tool_tests;
  // The stored cases are the whole suite, and their white space is kept as it is.
  bool finished_data = false;
  // For inputs that are not stored.
  CaseRules rules;
  Comparison comparison;
  // The statement's sentence that allows several answers, if one does.
  std::string allows_several;
  // Whether an output that merely differs from the answer may be left unchecked, where there are
  // signs of several answers and no checker. Marks and expected verdicts never allow that.
  bool doubts_differences = false;
  std::vector<Note> notes;
  // Files that lie among the stored cases and belong to none.
  std::vector<fs::path> unused_files;

  bool is_interactive() const { return interactor || most_passes > 1; }
  // Whether new inputs can be judged with no reference, since the interactor needs no answer.
  bool judges_itself() const;
  // The references, generators, checkers, validators and the interactor.
  std::vector<program::Source> programs() const;
  // Null if the case is not one of `stored`.
  const StoredCase* find_stored(const Case& test) const;
  const CaseRules& rules_of(const Case& test) const;
  // Adds cases that follow `rules`.
  void add_stored(std::vector<StoredCase> cases);
  // Replaces what the rules say of case and space. Throws UsageError if there is a checker.
  void compare_by(const Comparison& chosen);
  // Does nothing with an empty path. Warns of a guess.
  void load_description(const fs::path& file);
};

ProblemSpec spec_of(const ProblemParts& parts, const program::Toolchain& toolchain);

// The folder's input.yaml, or empty.
fs::path description_in(const fs::path& folder);

// A list of arguments, or a string of them.
Arguments arguments_in(const Yaml& setting);

}  // namespace grader::packages
