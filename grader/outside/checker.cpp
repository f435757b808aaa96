#include "grader/outside/checker.h"

#include "grader/base/encoding.h"
#include "grader/base/error.h"
#include "grader/base/text.h"

namespace grader::outside {
namespace {

constexpr int kKattisAccepted = 42;
constexpr int kKattisRejected = 43;
constexpr int kTestlibWrong = 1;
constexpr int kTestlibPoints = 7;

constexpr const char* kJudgeMessage = "feedback/judgemessage.txt";
constexpr const char* kTeamMessage = "feedback/teammessage.txt";
constexpr const char* kScore = "feedback/score.txt";
constexpr const char* kMultiplier = "feedback/score_multiplier.txt";

Ruling rejection_with(std::string kind, std::string_view for_team, std::string_view for_judges) {
  const auto brief = [](std::string_view message) { return printable(clip(trim(message), 400)); };
  const std::string text = brief(for_team);
  return {.kind = std::move(kind),
          .reason = text.empty() ? phrase("The checker rejects the output.")
                                 : phrase("The checker says: {}", text),
          .judges_message = brief(for_judges)};
}

std::string showing(const CheckerInput& given) {
  return fmt::format("on this input:{}\nthis output:{}\nand this answer:{}",
                     quoted_input(given.input), quoted_input(given.output),
                     quoted_input(given.answer));
}

double awarded_credit(const OutsideProgram& checker, const sandbox::Run& run,
                      const CheckerInput& given) {
  if (!given.rules.most_score) return 1;
  for (const auto& [file, most] :
       {std::pair(kMultiplier, 1.0), {kScore, *given.rules.most_score}}) {
    if (!run.files.contains(file)) continue;
    const std::string_view text = trim(run.files.at(file));
    const auto score = parse_number(text);
    // A share of a total, such as 100 / 3, is rounded.
    if (score && *score >= 0 && *score <= most * (1 + 1e-6))
      return most == 0 ? 1 : std::min(1.0, *score / most);
    throw HarnessError(fmt::format("{} wrote '{}' to {}, which is not from 0 to {}, {}",
                                   checker.title(), printable(clip(text, 40)), file, most,
                                   showing(given)));
  }
  return 1;
}

// Leftover output and an early end are 2, or 4 and 8 in some builds.
bool is_presentation_error(const sandbox::Run& run) {
  return exited_with(run, 2) || exited_with(run, 4) || exited_with(run, 8);
}

// Python and Java also exit with 1 when they crash, which must not count against the output.
bool died_of_exception(const sandbox::Run& run) {
  return run.errors.find("Traceback (most recent call last)") != std::string::npos ||
         run.errors.starts_with("Exception in thread");
}

}  // namespace

Ruling run_kattis_checker(const OutsideProgram& checker, const CheckerInput& given) {
  sandbox::Invocation invocation{
      .input = given.output,
      .limits = kToolLimits,
      .arguments = {"case.in", "case.ans", "feedback/"},
      .files = {{"case.in", given.input}, {"case.ans", given.answer}, {"feedback/", ""}},
      .collect = {kJudgeMessage, kTeamMessage, kScore, kMultiplier}};
  for (const std::string& argument : given.rules.checker_arguments)
    invocation.arguments.push_back(argument);
  sandbox::Run run = checker.run_warm(invocation, [](const sandbox::Run& warm) {
    return exited_with(warm, kKattisAccepted) || exited_with(warm, kKattisRejected);
  });
  if (exited_with(run, kKattisAccepted))
    return {.accepted = true, .credit = awarded_credit(checker, run, given)};
  if (!exited_with(run, kKattisRejected)) {
    checker.blame(
        run, "(a Kattis checker exits with 42 or 43; testlib's needs --testlib) " + showing(given));
  }
  return rejection_with("rejected", run.files[kTeamMessage], run.files[kJudgeMessage]);
}

Ruling run_testlib_checker(const OutsideProgram& checker, const CheckerInput& given) {
  const auto wrong = [](const sandbox::Run& run) {
    return exited_with(run, kTestlibWrong) && !died_of_exception(run);
  };
  const sandbox::Run run = checker.run_warm(
      {.limits = kToolLimits,
       .arguments = {"case.in", "case.out", "case.ans"},
       .files = {{"case.in", given.input},
                 {"case.out", std::string(given.output)},
                 {"case.ans", given.answer}}},
      [&](const sandbox::Run& warm) { return exited_with(warm, 0) || wrong(warm); });
  if (exited_with(run, 0)) return {.accepted = true};
  if (wrong(run)) return rejection_with("rejected", "", run.errors);
  if (is_presentation_error(run)) return rejection_with("presentation", "", run.errors);
  if (exited_with(run, kTestlibPoints))
    throw UsageError(checker.title() + " awards testlib points, which are not supported");
  checker.blame(run, showing(given));
}

}  // namespace grader::outside
