#include "grader/report/student_view.h"

#include "grader/base/text.h"
#include "grader/course/class_grader.h"
#include "grader/report/class_summary.h"
#include "grader/report/wording.h"

namespace grader::report {

check::Findings findings_for_student(check::Findings findings, bool shows_hidden_cases) {
  static const std::vector<std::string> about_the_problem{"beyond-samples",
                                                          "generator-constant",
                                                          "generator-unrepeatable",
                                                          "inputs-discarded",
                                                          "no-checker",
                                                          "no-reference",
                                                          "not-inferred",
                                                          "not-minimised",
                                                          "not-steered",
                                                          "reference-too-slow",
                                                          "references-disagree",
                                                          "samples-only",
                                                          "time-limit-measured",
                                                          "no-secret-data",
                                                          "validator-filtered",
                                                          "generator-repeats",
                                                          "odd-test",
                                                          "reference-crashed",
                                                          "slow-beyond-limits",
                                                          "differs-beyond-limits",
                                                          "twin-lines",
                                                          "fails-beyond-limits"};
  std::erase_if(findings.notes,
                [](const Note& note) { return contains(about_the_problem, note.id); });
  findings.inferred_description.clear();
  findings.rules.clear();
  findings.unread.clear();
  findings.limits_known.reset();
  findings.largest_named_sizes.clear();
  for (explain::Counterexample& found : findings.counterexamples) found.broken_rules.clear();
  if (shows_hidden_cases) return findings;
  // The one note whose words a running program chooses.
  for (Note& note : findings.notes) {
    if (note.id == "missing-library")
      note.text = phrase("The program needs a library that is not installed here.");
  }
  const bool has_hidden =
      std::erase_if(findings.counterexamples, std::mem_fn(&explain::Counterexample::hidden)) > 0;
  if (has_hidden && findings.counterexamples.empty())
    findings.notes.push_back(
        {"hidden-case", phrase("It fails on a hidden case, which is not shown.")});
  return findings;
}

std::vector<Phrase> remarks_for_student(const std::vector<Note>& remarks) {
  std::vector<Phrase> texts;
  for (const Note& note : remarks) {
    if (note.id != "kept" && note.id != "unknown-team")
      texts.push_back(course::words_for_student(note));
  }
  return texts;
}

std::vector<Phrase> manual_lines(const course::ClassResults& results,
                                 const course::StudentResult& student) {
  std::vector<Phrase> lines;
  for (const course::ManualPart& part : results.manual_parts) {
    if (student.manual.contains(part.name))
      lines.push_back(phrase("{}: {}", part.name,
                             phrase("{0} / {1}", score_text(student.manual.at(part.name)),
                                    score_text(part.max_score))));
  }
  return lines;
}

std::vector<Phrase> comment_lines(const course::ProblemResult& result) {
  std::vector<Phrase> lines;
  lines.reserve(result.comments.size());
  for (const course::LineComment& comment : result.comments)
    lines.push_back(phrase("{0}, line {1}: {2}", comment.file, comment.line, comment.text));
  return lines;
}

Phrase unadjusted_line(std::optional<double> earned, std::optional<double> score, double most) {
  if (!earned || !score || earned == score) return {};
  return phrase("Before adjustments: {0} / {1}", score_text(earned), score_text(most));
}

std::vector<Phrase> result_summary(const course::ClassResults& results,
                                   const course::StudentResult& student) {
  std::vector<Phrase> lines{
      phrase("{0} / {1}", score_text(student.total()), score_text(results.max_score())),
      unadjusted_line(student.unadjusted_total(), student.total(), results.max_score())};
  for (size_t i = 0; i < results.problems.size(); ++i) {
    const course::ProblemResult& result = student.problems[i];
    if (!result.findings) continue;
    std::vector<Phrase> groups;
    groups.reserve(result.groups.size());
    for (const course::GroupResult& group : result.groups)
      groups.push_back(phrase("{}: {}", group.name, tally_phrase(group.cases)));
    lines.push_back(phrase("{0}: {1} ({2}).", subject_line(*result.findings),
                           headline(findings_for_student(results, *result.findings)),
                           joined_phrases(groups, "; ")));
    std::ranges::move(comment_lines(result), std::back_inserter(lines));
  }
  std::ranges::move(manual_lines(results, student), std::back_inserter(lines));
  for (Phrase& remark : remarks_for_student(student.remarks())) lines.push_back(std::move(remark));
  std::erase(lines, Phrase{});
  return lines;
}

std::vector<CaseView> view_cases(const course::GradedProblem& problem,
                                 const course::ProblemResult& result, course::Reveal reveal) {
  std::vector<CaseView> views;
  if (result.case_verdicts.size() != problem.cases.size()) return views;
  for (const course::GroupResult& group : problem.groups) {
    int number = 0;
    for (size_t i = 0; i < problem.cases.size(); ++i) {
      if (problem.cases[i].group != group.name) continue;
      const std::optional<judge::Verdict>& verdict = result.case_verdicts[i];
      CaseView view{fmt::format("{} {}", group.name, ++number),
                    verdict ? verdict_name(*verdict) : phrase("Not run"),
                    verdict != judge::Verdict::kAC};
      // A case is often named after the mistake that it catches.
      if (const std::string& own = problem.cases[i].name; reveal >= course::Reveal::kDiagnosis)
        view.name = own.starts_with(group.name) ? own : fmt::format("{} ({})", view.name, own);
      views.push_back(std::move(view));
    }
  }
  return views;
}

}  // namespace grader::report
