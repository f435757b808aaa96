#include "grader/oracle/checker.h"

#include <algorithm>
#include <cmath>

#include "grader/base/encoding.h"
#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/oracle/token_checker.h"

namespace grader::oracle {
namespace {

constexpr int kKattisAccepted = 42;
constexpr int kKattisRejected = 43;
constexpr int kTestlibWrong = 1;
constexpr int kTestlibPoints = 7;
// A share of a total, such as 100 / 3, is rounded.
constexpr double kRounding = 1e-6;

std::string_view feedback(const sandbox::Run& run, const std::string& name) {
  const auto file = run.files.find(kFeedbackFolder + name);
  return file == run.files.end() ? std::string_view() : trim(file->second);
}

Ruling rejection_with(std::string kind, const CheckerInput& given, std::string_view for_team,
                      std::string_view for_judges) {
  const auto brief = [](std::string_view message) { return printable(clip(trim(message), 400)); };
  const std::string text = brief(for_team);
  Ruling ruling{.kind = std::move(kind), .judges_message = brief(for_judges)};
  if (given.for_interactor) {
    ruling.reason = text.empty() ? phrase("The interactor rejects what the program said.")
                                 : phrase("The interactor says: {}", text);
  } else {
    ruling.reason = text.empty() ? phrase("The checker rejects the output.")
                                 : phrase("The checker says: {}", text);
  }
  return ruling;
}

std::string showing(const CheckerInput& given) {
  if (given.for_interactor) return "on this input:" + packages::quoted_input(given.input);
  return fmt::format("on this input:{}\nthis output:{}\nand this answer:{}",
                     packages::quoted_input(given.input), packages::quoted_input(given.output),
                     packages::quoted_input(given.answer));
}

double awarded_credit(const OutsideProgram& checker, const sandbox::Run& run,
                      const CheckerInput& given) {
  const packages::CaseRules& rules = given.rules;
  if (!rules.full_score) return 1;
  const double full = *rules.full_score;
  struct Scale {
    const char* file;
    double unit;
    double most;
  };
  for (const auto& [file, unit, most] : {Scale{"score_multiplier.txt", 1, 1},
                                         {"score.txt", full, rules.highest_score.value_or(full)}}) {
    if (!run.files.contains(kFeedbackFolder + std::string(file))) continue;
    const std::string_view text = feedback(run, file);
    const auto score = parse_number(text);
    if (score && unit == 0) return 1;
    if (score && (*score >= 0 || std::isinf(most)) && *score <= most * (1 + kRounding))
      return std::min(*score, most) / unit;
    throw HarnessError(fmt::format("{} wrote '{}' to {}{}, which is not from 0 to {}, {}",
                                   checker.title(), printable(clip(text, 40)), kFeedbackFolder,
                                   file, most, showing(given)));
  }
  return full == 0 ? 1 : rules.usual_score.value_or(full) / full;
}

// Leftover output and an early end are 2, or 4 and 8 in some builds.
bool is_presentation_error(const sandbox::Run& run) {
  return packages::exited_with(run, 2) || packages::exited_with(run, 4) ||
         packages::exited_with(run, 8);
}

// Python and Java also exit with 1 when they crash, which must not count against the output.
bool is_testlib_wrong(const sandbox::Run& run) {
  return packages::exited_with(run, kTestlibWrong) &&
         run.errors.find("Traceback (most recent call last)") == std::string::npos &&
         !run.errors.starts_with("Exception in thread");
}

// The number after `words`, at the start of the last line of stderr that has them there.
std::optional<double> number_after(std::string_view words, const sandbox::Run& run) {
  std::optional<double> number;
  for (std::string_view line : split_lines(run.errors)) {
    if (run.ending != sandbox::Run::Ending::kExited || !line.starts_with(words)) continue;
    line.remove_prefix(words.size());
    number = parse_number(line.substr(0, line.find_first_of(") ")));
  }
  return number;
}

// As quitp() gives them.
std::optional<double> testlib_points(const sandbox::Run& run) {
  return packages::exited_with(run, kTestlibPoints) ? number_after("points ", run) : std::nullopt;
}

// _pc(n) exits with n, which could pass for any other verdict.
std::optional<double> testlib_percentage(const sandbox::Run& run) {
  return number_after("partially correct (", run);
}

Ruling partial_ruling(double points, double full, const sandbox::Run& run,
                      const CheckerInput& given) {
  if (points >= full * (1 - kRounding)) return {.accepted = true};
  Ruling ruling = rejection_with(points > 0 ? kPartlyRight : "rejected", given, "", run.errors);
  ruling.reason = phrase("The output earns {:g} of {:g} points.", points, full);
  ruling.credit = points / full;
  return ruling;
}

sandbox::Invocation kattis_invocation(const CheckerInput& given) {
  sandbox::Invocation call{
      .input = given.output,
      .limits = packages::kToolLimits,
      .arguments = {"case.in", "case.ans", kFeedbackFolder},
      .files = {{"case.in", given.input}, {"case.ans", given.answer}, {kFeedbackFolder, ""}},
      .collect = {kFeedbackFolder}};
  for (const std::string& argument : given.rules.checker_arguments)
    call.arguments.push_back(argument);
  return call;
}

sandbox::Invocation testlib_invocation(const CheckerInput& given) {
  sandbox::Invocation call{.limits = packages::kToolLimits,
                           .arguments = {"case.in", kTestlibOutput, "case.ans"},
                           .files = {{"case.in", given.input},
                                     {kTestlibOutput, std::string(given.output)},
                                     {"case.ans", given.answer}}};
  if (given.for_interactor) call.collect = {kTestlibOutput};
  return call;
}

bool kattis_accepts(const sandbox::Run& run) { return packages::exited_with(run, kKattisAccepted); }
bool kattis_rejects(const sandbox::Run& run) { return packages::exited_with(run, kKattisRejected); }

bool testlib_accepts(const sandbox::Run& run) {
  return packages::exited_with(run, 0) || testlib_points(run) || testlib_percentage(run);
}

Ruling kattis_ruling(const OutsideProgram& checker, const sandbox::Run& run,
                     const CheckerInput& given, std::optional<double> /*full_points*/) {
  if (kattis_rejects(run)) {
    return rejection_with("rejected", given, feedback(run, "teammessage.txt"),
                          feedback(run, "judgemessage.txt"));
  }
  if (!kattis_accepts(run)) {
    checker.blame(run,
                  fmt::format("(a Kattis {} exits with 42 or 43; testlib's needs --testlib) {}",
                              given.for_interactor ? "interactor" : "checker", showing(given)));
  }
  Ruling ruling{.accepted = true, .credit = awarded_credit(checker, run, given)};
  // Where cases differ in worth, a lower score than usual shows nothing.
  if (ruling.credit < 1 - kRounding && (!given.rules.highest_score || ruling.credit == 0)) {
    ruling.notes.push_back(
        {"partial-score", phrase("An output was accepted with less than the full score.")});
  }
  return ruling;
}

Ruling testlib_ruling(const OutsideProgram& checker, const sandbox::Run& run,
                      const CheckerInput& given, std::optional<double> full_points) {
  constexpr double kPercent = 100;
  const std::optional<double> percentage = testlib_percentage(run);
  if (const std::optional<double> points = percentage ? percentage : testlib_points(run)) {
    const double full = full_points.value_or(percentage || *points > 1 ? kPercent : 1);
    if (*points < 0 || (*points > kPercent && !full_points)) {
      checker.blame(run, fmt::format("and {:g} points; set full_points to say out of how many, {}",
                                     *points, showing(given)));
    }
    return partial_ruling(*points, full, run, given);
  }
  if (packages::exited_with(run, 0)) return {.accepted = true};
  if (is_testlib_wrong(run)) return rejection_with("rejected", given, "", run.errors);
  if (is_presentation_error(run)) return rejection_with("presentation", given, "", run.errors);
  checker.blame(run, showing(given));
}

}  // namespace

sandbox::Run Convention::run(const OutsideProgram& checker, const sandbox::Invocation& call) const {
  return checker.run_warm(call,
                          [this](const auto& warm) { return accepts(warm) || rejects(warm); });
}

Checking::Checking(const ProblemSpec& spec, const program::Toolchain& toolchain) : spec_(spec) {
  for (const program::Source& checker : spec.checkers)
    checkers_.emplace_back("checker", checker, toolchain);
}

const Convention& Checking::convention() const {
  static constexpr Convention kKattis{kattis_invocation, kattis_accepts, kattis_rejects,
                                      kattis_ruling};
  static constexpr Convention kTestlib{testlib_invocation, testlib_accepts, is_testlib_wrong,
                                       testlib_ruling};
  return spec_.testlib ? kTestlib : kKattis;
}

Ruling Checking::check(const Case& test, const std::string& answer, std::string_view output) const {
  const CheckerInput given{test.input, answer, output, spec_.rules_of(test)};
  if (checkers_.empty()) {
    auto rules = packages::TokenRules::from_flags(given.rules.checker_arguments);
    rules.comparison = spec_.comparison;
    return compare_tokens(rules, answer, output, test.input);
  }
  const Convention& way = convention();
  std::optional<Ruling> lowest;
  for (const OutsideProgram& checker : checkers_) {
    const sandbox::Run run = way.run(checker, way.invocation(given));
    std::optional<double> full =
        given.rules.full_score ? given.rules.full_score : spec_.full_points;
    // Points are out of what the answer itself gets, if the checker gives it any.
    if (spec_.testlib && !full && testlib_points(run))
      full = testlib_points(
          way.run(checker, way.invocation({test.input, answer, answer, given.rules})));
    Ruling ruling = way.ruling(checker, run, given, full);
    if (!ruling.accepted) return ruling;
    if (!lowest || ruling.credit < lowest->credit) lowest = std::move(ruling);
  }
  return lowest.value();
}

}  // namespace grader::oracle
