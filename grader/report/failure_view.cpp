#include "grader/report/failure_view.h"

#include <algorithm>

#include "grader/base/text.h"
#include "grader/problem/layout.h"
#include "grader/report/growth_view.h"
#include "grader/report/rules_view.h"
#include "grader/report/wording.h"

namespace grader::report {
namespace {

bool shows_mistake(const explain::Counterexample& found, const std::string& id) {
  return std::find(found.mistakes.begin(), found.mistakes.end(), id) != found.mistakes.end();
}

// The number of counterexamples if none shows it.
size_t first_showing(const check::Findings& findings, const std::string& id) {
  const auto& all = findings.counterexamples;
  return std::find_if(
             all.begin(), all.end(),
             [&](const explain::Counterexample& found) { return shows_mistake(found, id); }) -
         all.begin();
}

Phrase failure_heading(const check::Findings& findings, size_t index, bool for_student) {
  const explain::Counterexample& found = findings.counterexamples[index];
  const size_t count = findings.counterexamples.size();
  const Phrase verdict = only_differs(found) ? kDiffers : verdict_name(found.judgement.verdict);
  const std::optional<judge::Trial>& sample = findings.first_failed_sample;
  const Phrase noun = for_student && sample && sample->test.input == found.input
                          ? phrase("sample")
                          : findings.problem.input_noun;
  Phrase what = for_student ? phrase("{0} on this {1}", verdict, noun)
                            : phrase("{0} on this {1}, {2}", verdict, noun,
                                     size_phrase(findings.problem, found));
  if (count == 1) return what;
  return phrase("Failure {} of {}: {}", index + 1, count, what);
}

Phrase minimality_claim(const ProblemInfo& problem, minimise::Minimality minimal,
                        bool for_student) {
  switch (minimal) {
    case minimise::Minimality::kProven:
      if (for_student) return phrase("No smaller {} fails this way.", problem.input_noun);
      return phrase("Every {0} of smaller {1} was run, and none fails this way.",
                    problem.input_noun, problem.size_noun);
    case minimise::Minimality::kLocal:
      return phrase("No simpler {} that was tried fails this way.", problem.input_noun);
    case minimise::Minimality::kBudget:
      break;
  }
  return phrase("A smaller {} may fail too.", problem.input_noun);
}

// Empty if a program or a person has said that the input is valid.
Phrase validity_warning(const check::Findings& findings, Voucher voucher) {
  if (voucher >= Voucher::kGuess && !findings.unread.empty())
    return phrase("Check this input against the sentences that were not understood.");
  if (voucher >= Voucher::kGuess && has_stated_rules(findings))
    return phrase("Some rules for this input are guesses. Check it against the statement.");
  switch (voucher) {
    case Voucher::kStatement:
      return phrase("It keeps every rule that was read.");
    case Voucher::kDescription:
      return phrase(
          "Only the description says that this input is valid. Check it against the statement.");
    case Voucher::kGuess:
      return phrase(
          "Only a guess from the samples says that this input is valid. Check it against the "
          "statement.");
    case Voucher::kGuessBeyondSamples:
      return phrase(
          "This input goes beyond the ranges of the samples, and only a guess says that it is "
          "valid. Check it against the statement.");
    default:
      return {};
  }
}

Phrase validity(const check::Findings& findings, const explain::Counterexample& found,
                const ReportStyle& style) {
  // No mark rests on a guess. In practice, a guessed input is all that the student is told.
  if (style.for_student) {
    return style.served && found.vouched_by >= Voucher::kGuess
               ? phrase("This input was made automatically. Check it against the statement.")
               : Phrase();
  }
  Phrase warning = validity_warning(findings, found.broken_rules.empty()
                                                  ? found.vouched_by
                                                  : std::min(found.vouched_by, Voucher::kGuess));
  if (warning.empty() || found.broken_rules.empty()) return warning;
  return phrase("{0} It breaks what every sample keeps: {1}.", warning,
                joined_phrases(found.broken_rules, "; "));
}

// The first failure that a checker might accept. The number of counterexamples if there is none.
size_t first_to_doubt(const check::Findings& findings) {
  const auto& all = findings.counterexamples;
  if (!findings.problem.may_need_checker) return all.size();
  return std::ranges::find_if(all,
                              [](const explain::Counterexample& found) {
                                return found.judgement.verdict == judge::Verdict::kWA &&
                                       found.judgement.kind != kSpacingKind;
                              }) -
         all.begin();
}

FailureView view_difference(const check::Findings& findings, const judge::Trial& trial,
                            const ReportStyle& style, const Medium& medium) {
  FailureView view{.whole_input = trial.test.input,
                   .heading = phrase("The outputs differ on this {}, and both may be right",
                                     findings.problem.input_noun),
                   .input = excerpt(trial.test.input, medium.input, style.locale),
                   .answers = compare_answers(trial.judgement, medium.output, style.locale)};
  if (const std::string command = reproduction_command(trial.test.input, style); !command.empty())
    view.advice.push_back({.label = kReproduceLabel, .lines = {command}, .copyable = true});
  return view;
}

Phrase evidence(const ProblemInfo& problem, const explain::Diagnosis& diagnosis) {
  return phrase("Simulating it matched the program on all {} compared, and explains {}.",
                counted(diagnosis.inputs_predicted, problem.input_noun),
                counted(diagnosis.failures_explained, phrase("failure")));
}

// What can be said beyond the diagnoses that show first here.
std::vector<Phrase> pattern_remarks(const check::Findings& findings, size_t index) {
  const explain::Counterexample& found = findings.counterexamples[index];
  std::vector<Phrase> remarks;
  for (const std::string& id : found.mistakes) {
    if (const size_t first = first_showing(findings, id); first < index) {
      remarks.push_back(phrase("The mistake of failure {}, {}, shows here too.", first + 1, id));
    }
  }
  if (!found.mistakes.empty() || !found.causes.empty()) return remarks;
  // The catalogue models outputs, so it has nothing to say of a crash or a limit.
  if (findings.catalogue_consulted && found.judgement.verdict == judge::Verdict::kWA) {
    remarks.push_back(phrase("No known pattern of mistake fits this failure."));
  }
  if (!found.shared_traits.empty()) {
    remarks.push_back(phrase("What the failing {}s share: {}.", findings.problem.input_noun,
                             joined_phrases(found.shared_traits, "; ")));
  }
  return remarks;
}

std::vector<Block> explanation(const check::Findings& findings, size_t index) {
  std::vector<Block> blocks;
  for (const Note& cause : findings.counterexamples[index].causes)
    blocks.push_back({.label = phrase("Cause"), .words = cause.text, .id = cause.id});
  for (const Phrase& remark : pattern_remarks(findings, index)) blocks.push_back({.words = remark});
  // The last failure also takes the diagnoses that show in none.
  const size_t last = findings.counterexamples.size() - 1;
  for (const explain::Diagnosis& diagnosis : findings.diagnoses) {
    const Mistake& mistake = diagnosis.mistake;
    if (std::min(first_showing(findings, mistake.id), last) != index) continue;
    blocks.push_back({.label = phrase("Mistake"),
                      .words = mistake.explanation,
                      .id = mistake.id,
                      .details = {{phrase("Hint"), mistake.hint},
                                  {phrase("Evidence"), evidence(findings.problem, diagnosis)}}});
  }
  return blocks;
}

std::vector<Block> run_logs(const explain::Counterexample& found, const Medium& medium,
                            Locale locale) {
  const judge::Judgement& run = found.judgement;
  std::vector<Block> blocks{
      {kSanitizerLabel, {}, excerpt(found.sanitizer_report, medium.output, locale).lines}};
  const bool unexplained = run.verdict == judge::Verdict::kRE && found.sanitizer_report.empty() &&
                           run.reason.english.find(trim(run.errors)) == std::string::npos;
  if (unexplained || !medium.terse)
    blocks.push_back({kErrorsLabel, {}, closing_excerpt(run.errors, medium.output, locale).lines});
  std::erase_if(blocks, [](const Block& block) { return block.lines.empty(); });
  return blocks;
}

}  // namespace

FailureView view_trial(const check::Findings& findings, const judge::Trial& trial,
                       const ReportStyle& style, const Medium& medium) {
  const judge::Judgement& run = trial.judgement;
  return {
      .whole_input = trial.test.input,
      .heading = phrase("{0} on this {1}", verdict_name(run.verdict), findings.problem.input_noun),
      .minimality = usage_line(run, findings.limits),
      .input = excerpt(trial.test.input, medium.input, style.locale),
      .answers = compare_answers(run, medium.output, style.locale),
      .remarks = run_remarks(findings, run, style),
      .logs = run_logs(findings.counterexamples.empty() ? explain::Counterexample{.judgement = run}
                                                        : findings.counterexamples.front(),
                       medium, style.locale)};
}

std::vector<FailureView> view_failures(const check::Findings& findings, const ReportStyle& style,
                                       const Medium& medium) {
  std::vector<FailureView> views;
  const auto add_case = [&](const judge::Trial& trial, const Phrase& which) {
    FailureView& view = views.emplace_back(view_trial({}, trial, style, medium));
    view.heading = phrase("{0} on {1}", verdict_name(trial.judgement.verdict), which);
    view.minimality = {};
  };
  const std::optional<judge::Trial>& sample = findings.first_failed_sample;
  if (sample && style.for_student && style.reveal != course::Reveal::kVerdict &&
      std::ranges::count(findings.counterexamples, sample->test.input,
                         &explain::Counterexample::input) == 0)
    add_case(*sample, phrase("the sample {}", fs::path(sample->test.name).filename().string()));
  for (size_t i = 0;
       style.reveal != course::Reveal::kVerdict && i < findings.counterexamples.size(); ++i) {
    const explain::Counterexample& found = findings.counterexamples[i];
    FailureView view{
        .whole_input = found.input,
        .heading = failure_heading(findings, i, style.for_student),
        .minimality = minimality_claim(findings.problem, found.minimal, style.for_student),
        .input = excerpt(found.input, medium.input, style.locale),
        .answers = compare_answers(found.judgement, medium.output, style.locale),
        .remarks = run_remarks(findings, found.judgement, style),
        .logs = run_logs(found, medium, style.locale),
        .replays = found.replays};
    if (style.reveal >= course::Reveal::kDiagnosis) view.advice = explanation(findings, i);
    if (findings.growth && found.judgement.verdict == judge::Verdict::kTLE &&
        style.reveal >= course::Reveal::kDiagnosis) {
      const Phrase words = growth_words(*findings.growth, style.reveal >= course::Reveal::kLine);
      if (!words.empty()) view.advice.push_back({.label = phrase("Time"), .words = words});
    }
    // It is no hint for one who could time the program as well.
    if (findings.growth && found.judgement.verdict == judge::Verdict::kTLE &&
        findings.growth->points.size() > 1 &&
        (!style.for_student || style.reveal >= course::Reveal::kDiagnosis))
      view.growth = &*findings.growth;
    if (const Phrase words = validity(findings, found, style); !words.empty())
      view.advice.push_back({.label = kValidityLabel, .words = words});
    if (i == first_to_doubt(findings)) {
      view.advice.push_back(
          {.label = phrase("Checker"),
           .words = style.served
                        ? phrase("If several answers can be right, this one may be too.")
                        : phrase("If several answers can be right, give --checker FILE.")});
    }
    if (const std::string command = reproduction_command(found.input, style); !command.empty())
      view.advice.push_back({.label = kReproduceLabel, .lines = {command}, .copyable = true});
    views.push_back(std::move(view));
  }
  if (findings.difference)
    views.push_back(view_difference(findings, *findings.difference, style, medium));
  for (const judge::Trial& trial : findings.disclosed)
    add_case(trial, phrase("the case {}, which your teacher has chosen to show", trial.test.name));
  return views;
}

}  // namespace grader::report
