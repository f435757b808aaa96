#include "grader/cli/options.h"

#include <algorithm>
#include <map>

#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/program/standard.h"

namespace grader::cli {
namespace {

using Value = const std::string&;
using OptionSets = std::map<std::string, std::vector<Option>>;

// Marks an option that decides verdicts, so that it writes itself into Choices::judging_words.
Option judging(Choices& c, Option option) {
  option.take = [&c, plain = option](Value text) {
    plain.take(text);
    c.judging_words.push_back(plain.name);
    if (!plain.value_name.empty()) c.judging_words.push_back(text);
  };
  return option;
}

// The first value goes to `first`, and any more to `others`.
Option paths_option(std::string name, std::string help, fs::path& first,
                    std::vector<fs::path>& others) {
  Option option = path_option(std::move(name), "FILE", std::move(help), first);
  option.take = [&first, &others](Value text) {
    path_option("", "", "", first.empty() ? first : others.emplace_back()).take(text);
  };
  option.repeatable = true;
  return option;
}

void add_problem_options(Choices& c, OptionSets& sets) {
  Option problem{"--problem", "ID|PATH", "13459, 13460, 15644, 15653, or a problem's folder",
                 [&c](Value text) { c.problems.push_back(text); }};
  sets["--problem"] = {problem};
  problem.repeatable = true;
  problem.help += "; can be repeated";
  sets["--problems"] = {problem};
  sets["--config"] = {
      judging(c, path_option("--config", "FILE", "Settings that override the defaults", c.config))};
  sets["--case-dir"] = {
      path_option("--case-dir", "DIR", "Stored cases, laid out like cases/", c.case_folder)};
  sets["--compare"] = {judging(
      c,
      {"--compare", "HOW", "tokens, lines, exact or numbers; add ,ignore-case or ,ignore-prompts",
       [&c](Value text) { c.comparison = packages::Comparison::parse(text); }})};
  sets["statements"] = {
      path_option("--statement", "FILE",
                  "The statement, as HTML, Markdown, LaTeX or text; - for stdin", c.statement),
      judging(c, {"--limits", "TEXT", "Rules such as 'n <= 2e5, 1 <= a <= 1e9'; can be repeated",
                  [&c](Value text) {
                    if (trim(text).empty()) throw UsageError("the text is empty");
                    c.input_limits.push_back(text);
                  },
                  true})};
  packages::ProblemParts& parts = c.parts;
  sets["parts"] = {
      judging(c, path_option("--tests", "DIR", "Samples, such as 1.in with 1.out", parts.tests)),
      judging(c, paths_option("--reference",
                              "A trusted solution, in place of --problem; can be repeated",
                              parts.reference, parts.other_references)),
      paths_option("--generator", "Prints an input, given a seed last; can be repeated",
                   parts.generator, parts.other_generators),
      {"--generator-args", "WORDS", "Its other arguments; {size} grows to 1000, {size:N} to N",
       [&parts](Value text) { parts.generator_arguments = text; }},
      judging(c, path_option("--input-format", "FILE", "A description of the input",
                             parts.input_format)),
      judging(c,
              path_option("--validator", "FILE", "Accepts or rejects an input", parts.validator)),
      judging(c, path_option("--checker", "FILE", "Accepts or rejects an output", parts.checker)),
      judging(c, path_option("--interactor", "FILE",
                             "Talks to the program, and judges what it says", parts.interactor)),
      judging(c, {"--tolerance", "ERROR", "Accepts numbers within this absolute or relative error",
                  [&parts](Value text) { parts.tolerance = number_value(text, 0, 1); }}),
      judging(c, switch_option("--testlib", "The validator, checker and interactor follow testlib",
                               parts.testlib)),
      judging(c, {"--reference-time-limit", "SECONDS", "The reference's own time limit",
                  [&parts](Value text) {
                    parts.reference_time_limit = number_value(text, 0.001, 3600);
                  }})};
}

void add_running_options(Choices& c, OptionSets& sets) {
  sets["builds"] = {
      judging(c, {"--language", "NAME", "The program's language, whatever its extension",
                  [&c](Value text) { c.language = text; }}),
      judging(c, switch_option("--sanitize", "Runs C and C++ under ASan and UBSan",
                               c.toolchain.sanitize))};
  sets["runs"] = {
      judging(c,
              {"--include", "DIR", "Opens a folder of your own headers or modules; can be repeated",
               [&c](Value text) {
                 if (!fs::is_directory(text)) throw UsageError(text + " is not a folder");
                 c.toolchain.include_folders.push_back(fs::absolute(text));
               },
               true}),
      judging(c, {"--std", "NAME", "The C or C++ standard, such as c++20 or c11; one for each",
                  [&c](Value text) {
                    program::require_standard(text);
                    c.toolchain.standards.push_back(text);
                  },
                  true}),
      {"--jobs", "N", "How many programs run at once; one for each core by default",
       [&c](Value text) { c.jobs = integer_value(text, 1, 1024); }},
      {"--fresh", "", "Starts every run afresh", [&c](Value) { c.toolchain.warm_starts = false; }},
      judging(c, {"--no-sandbox", "", "Runs programs without isolation",
                  [&c](Value) { c.toolchain.sandbox = false; }})};
  sets["limits"] = {
      judging(c, {"--time-limit", "SECONDS", "CPU time for a case, with no language allowance",
                  [&c](Value text) { c.limits.time_limit = number_value(text, 0.001, 3600); }}),
      judging(c,
              {"--memory-limit", "MB", "Memory for a case, with no language allowance",
               [&c](Value text) { c.limits.memory_limit_mb = integer_value(text, 1, 1 << 20); }})};
}

void add_search_options(Choices& c, OptionSets& sets) {
  const Option seed{"--seed", "N", "Fixes the order of cases",
                    [&c](Value text) { c.seed = integer_value(text, 0, INT64_MAX); }};
  const Option budget{"--budget", "SECONDS", "Time for the search after the suite",
                      [&c](Value text) { c.budget = number_value(text, 0, kLongestBudget); }};
  const Option cases{"--cases", "N", "The first N cases, suite included",
                     [&c](Value text) { c.cases = integer_value(text, 1, INT64_MAX); }};
  sets["fixes"] = {
      switch_option("--no-fix", "Does not look for an edit that mends the program", c.no_fix),
      {"--fix-budget", "SECONDS", "Time to look for such an edit",
       [&c](Value text) { c.fix_budget = number_value(text, 0, kLongestBudget); }}};
  sets["searches"] = {seed, budget, cases};
  for (const Option& option : {seed, cases}) sets[option.name] = {option};
}

void add_report_options(Choices& c, OptionSets& sets) {
  sets["--lang"] = {{"--lang", "en|ko", "The report's language; the locale's by default",
                     [&c](Value text) { c.locale = locale_called(text); }}};
  sets["--out"] = {path_option("--out", "DIR", "Where to write files", c.out)};
  sets["results"] = {path_option("--out", "DIR", "The folder for the results", c.out)};
  sets["results"][0].required = true;
}

}  // namespace

std::vector<Option> with_shared(std::vector<Option> own, Choices& choices,
                                const std::vector<std::string>& names) {
  OptionSets sets;
  add_problem_options(choices, sets);
  add_running_options(choices, sets);
  add_search_options(choices, sets);
  add_report_options(choices, sets);
  for (const std::string& name : names)
    own.insert(own.end(), sets.at(name).begin(), sets.at(name).end());
  return own;
}

Option switch_option(std::string name, std::string help, bool& target) {
  return {std::move(name), "", std::move(help), [&target](Value) { target = true; }};
}

Option path_option(std::string name, std::string value_name, std::string help, fs::path& target) {
  return {std::move(name), std::move(value_name), std::move(help), [&target](Value text) {
            if (text.empty()) throw UsageError("the path is empty");
            target = text;
          }};
}

Option file_operand(std::string name, std::string help, fs::path& target) {
  Option operand = path_option(std::move(name), "PATH", std::move(help), target);
  operand.required = true;
  return operand;
}

Option format_option(Format& target, const std::vector<std::string>& names) {
  return {"--format", join(names, "|"), "The form of the results on stdout",
          [&target, names](Value text) {
            target = static_cast<Format>(std::ranges::find(names, chosen_value(text, names)) -
                                         names.begin());
          }};
}

Option shard_option(jobs::Shard& target) {
  return {"--shard", "I/N", "Does only part I of N", [&target](Value text) {
            const size_t slash = text.find('/');
            if (slash == std::string::npos)
              throw UsageError("expected I/N, such as 2/3, not '" + text + "'");
            target.count = static_cast<int>(integer_value(text.substr(slash + 1), 1, 100'000));
            target.index = static_cast<int>(integer_value(text.substr(0, slash), 1, target.count));
          }};
}

}  // namespace grader::cli
