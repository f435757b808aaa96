#include "grader/regress/gap_check.h"

#include "grader/base/hash.h"
#include "grader/base/stopwatch.h"
#include "grader/base/text.h"
#include "grader/packages/open.h"
#include "grader/packages/zipped.h"
#include "grader/problem/case_folder.h"
#include "grader/regress/case_checks.h"
#include "grader/repair/builder.h"

namespace grader::regress {
namespace {

std::vector<program::Source> right_programs(const RegressProblem& listed,
                                            const program::Toolchain& toolchain) {
  std::vector<program::Source> sources;
  for (const packages::KnownSubmission& known :
       packages::runnable_accepted(listed.programs, toolchain))
    sources.push_back(known.source);
  if (!sources.empty()) return sources;
  const fs::path folder = packages::unzipped(listed.source, toolchain);
  if (packages::is_problem_folder(folder)) {
    if (const auto reference = packages::reference_in(folder, toolchain))
      sources.push_back(*reference);
  }
  // Building one of these names what is missing, where a skipped check would look like a pass.
  for (const packages::KnownSubmission& known : listed.programs) {
    if (known.must_pass() && known.skipped.empty()) sources.push_back(known.source);
  }
  return sources;
}

std::string on_one_line(std::string_view text) {
  constexpr size_t kLongest = 200;
  const std::vector<std::string_view> lines = split_lines(text);
  return clip(join({lines.begin(), lines.end()}, " / "), kLongest);
}

std::string gap_as_text(const repair::Gap& gap) {
  std::string text;
  for (const source::LineChange& change : gap.changes) {
    std::string place = fmt::format("line {}", change.line);
    for (const auto& [sign, lines] : {std::pair{'-', &change.removed}, {'+', &change.added}}) {
      for (const std::string& line : *lines)
        text += fmt::format("{:9} {} {}\n", std::exchange(place, ""), sign, trim(line));
    }
  }
  return text + fmt::format("{:9} gets {} on: {}\n", "", judge::verdict_code(gap.judgement.verdict),
                            on_one_line(gap.input));
}

void describe_gaps(const repair::GapResult& found, RegressCheck& check) {
  const std::string name = check.file.filename();
  check.gaps = found.gaps;
  check.message =
      fmt::format("of {} edits of {}, the suite catches {}, and no search finds the other {} wrong",
                  found.edits_tried, name, found.caught, found.edits_tried - found.caught);
  if (found.gaps.empty()) return;
  check.fail(fmt::format(
      "the suite lets through {} wrong edit{} of {}, and catches {} of the {} tried",
      found.gaps.size(), found.gaps.size() == 1 ? "" : "s", name, found.caught, found.edits_tried));
  for (const repair::Gap& gap : found.gaps) check.details += gap_as_text(gap);
}

void save_gaps(const fs::path& folder, RegressCheck& check) {
  for (const repair::Gap& gap : check.gaps) {
    if (gap.judgement.expected && save_case(folder, gap.input, *gap.judgement.expected))
      check.saved.push_back(folder / (content_name(gap.input) + ".in"));
  }
}

}  // namespace

RegressCheck check_gaps(const RegressProblem& listed, const Problem& problem, const Suite& suite,
                        const RegressPlan& plan, const program::Toolchain& toolchain) {
  const Stopwatch clock;
  RegressCheck check{.name = kGapsCheck,
                     .status = RegressCheck::Status::kSkipped,
                     .message = "there is no right program in C, C++, Python or Java to edit"};
  try {
    for (program::Source& source : right_programs(listed, toolchain)) {
      source.rules = problem.info().build_rules;
      const std::optional<source::Dialect> dialect = toolchain.dialect_of(source);
      program::Build build = dialect ? toolchain.build(source) : program::Build();
      if (!dialect || build.program == nullptr) continue;
      source = build.source;
      judge::Judge original(problem, toolchain, std::move(build), plan.limits);
      const auto found = repair::search_for_gaps(
          problem, original, repair::Builder(toolchain, source, *dialect, original), suite,
          plan.gaps.value());
      if (!found) continue;
      check.file = source.file;
      if (found->new_inputs == 0) {
        check.message = "no new input can be made and answered, so no edit can be proved wrong";
        break;
      }
      check.status = RegressCheck::Status::kPassed;
      describe_gaps(*found, check);
      break;
    }
    if (!plan.save_into.empty()) save_gaps(plan.save_into / problem.info().id, check);
  } catch (const UsageError& error) {
    check.fail(error);
  } catch (const HarnessError& error) {
    check.fail(error);
  }
  check.seconds = clock.seconds();
  return check;
}

}  // namespace grader::regress
