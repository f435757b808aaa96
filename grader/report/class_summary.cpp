#include "grader/report/class_summary.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "grader/base/hash.h"
#include "grader/base/text.h"
#include "grader/course/intake/names.h"
#include "grader/report/gradebook.h"
#include "grader/report/wording.h"

namespace grader::report {
namespace {

// Empty unless nearly all who ran the case failed it in one way.
std::string shared_failure(const course::CaseCount& count, int most_programs) {
  // Fewer students than this say nothing of the case.
  constexpr int kFewest = 3;
  constexpr double kNearlyAll = 0.8;
  for (const auto& [way, programs] : count.failures) {
    if (programs >= kFewest && programs >= kNearlyAll * count.programs &&
        2 * programs >= most_programs)
      return fmt::format("{}, {}/{}", way.substr(0, way.find(' ')), programs, count.programs);
  }
  return "";
}

// Its end, since a prompt comes first.
std::string answer_in_brief(const std::string& answer) {
  constexpr size_t kLongest = 50;
  const std::vector<std::string_view> words = split_tokens(answer);
  std::string text;
  for (auto word = words.rbegin(); word != words.rend(); ++word) {
    if (!text.empty() && text.size() + word->size() > kLongest) return "… " + text;
    text.insert(0, clip(*word, kLongest) + (text.empty() ? "" : " "));
  }
  return text;
}

void add_balance_warnings(const course::GradedProblem& problem, std::vector<Phrase>& warnings) {
  if (const std::optional<course::AnswerShare>& trivial = problem.trivial) {
    warnings.push_back(phrase(
        "Problem {0}: a program that always prints '{1}' would earn {2:.0f}% of the mark. Add "
        "tests with other answers.",
        problem.id, answer_in_brief(trivial->answer), 100 * trivial->share));
  }
  for (const course::AnswerShare& light : problem.light_outcomes) {
    warnings.push_back(phrase(
        "Problem {0}: a program that never prints an answer like '{1}' would lose only {2:.0f}% "
        "of the mark. Add tests for it, or a group of their own.",
        problem.id, answer_in_brief(light.answer), 100 * light.share));
  }
}

}  // namespace

std::vector<std::string> losing_only_to(const course::ClassResults& results,
                                        const std::string& fault) {
  std::vector<std::string> names;
  const auto has_it = [&](const course::ProblemResult& result) {
    return contains(result.near_misses, fault);
  };
  for (const course::StudentResult& student : results.students) {
    if (std::ranges::any_of(student.problems, has_it)) names.push_back(student.student.name);
  }
  return names;
}

std::vector<Phrase> wording_warnings(const course::ClassResults& results) {
  std::vector<Phrase> warnings;
  for (const auto& [fault, cause] : {std::pair{"wording", phrase("wording")},
                                     {"debug-output", phrase("prompts or other extra output")}}) {
    const std::vector<std::string> names = losing_only_to(results, fault);
    // The teacher has set a price already.
    if (names.empty() || (results.penalties.contains(fault) && results.penalties.at(fault) < 100))
      continue;
    warnings.push_back(phrase(
        "{0} of {1} students lose marks to {2} alone: {3}. To take off 10% of those cases' points "
        "instead, grade again with --penalty {4}=10.",
        names.size(), results.students.size(), cause, clip(join(names, ", "), 200), fault));
  }
  return warnings;
}

bool needs_a_look(const Note& remark) {
  return contains({"judge-error", "no-code", "unreadable", "link", "over-limit", "not-on-roster",
                   "not-regraded", "earlier-hand-in", "unknown-team", "stray-comment"},
                  remark.id);
}

std::vector<Phrase> similar_lines(const course::ClassResults& results) {
  std::vector<Phrase> lines;
  lines.reserve(results.similar.size());
  for (const course::SimilarGroup& group : results.similar)
    lines.push_back(phrase("{}: {}", group.problem, join(group.students, "; ")));
  return lines;
}

std::vector<SuspectCase> suspect_cases(const course::GradedProblem& problem) {
  int most_programs = 0;
  for (const course::CaseCount& count : problem.cases)
    most_programs = std::max(most_programs, count.programs);
  std::vector<SuspectCase> suspects;
  for (const course::CaseCount& count : problem.cases) {
    if (std::string text = shared_failure(count, most_programs); !text.empty())
      suspects.push_back({count.name, std::move(text)});
  }
  return suspects;
}

std::string score_text(std::optional<double> score) {
  return score ? fmt::format("{}", course::in_hundredths(*score)) : "";
}

Phrase tally_phrase(const judge::Tally& cases) {
  Phrase passed = phrase("{0} of {1} passed", cases.passed, cases.total);
  if (cases.run == cases.total) return passed;
  return phrase("{}, {} not run", passed, cases.total - cases.run);
}

Phrase outcome_label(const course::ProblemResult& result) {
  static const std::map<course::Status, Phrase> labels{
      {course::Status::kNoCode, phrase("no code")},
      {course::Status::kRefused, phrase("refused")},
      {course::Status::kAbsent, phrase("absent")},
      {course::Status::kJudgeError, phrase("judge error")}};
  if (!result.findings && result.is_held()) return {"-"};
  if (!result.findings) return labels.at(result.status);
  return {std::string(judge::verdict_code(result.findings->verdict))};
}

std::vector<std::string> mistake_ids(const course::StudentResult& student) {
  std::vector<std::string> ids;
  for (const course::ProblemResult& result : student.problems) {
    if (!result.findings) continue;
    for (const explain::Diagnosis& diagnosis : result.findings->diagnoses) {
      if (std::ranges::count(ids, diagnosis.mistake.id) == 0) ids.push_back(diagnosis.mistake.id);
    }
  }
  return ids;
}

std::string class_title(const course::ClassResults& results) {
  if (!results.title.empty()) return results.title;
  std::vector<std::string> titles;
  for (const course::GradedProblem& problem : results.problems) {
    titles.push_back(problem.title.empty() ? problem.id : problem.title.in(results.locale));
  }
  return join(titles, ", ");
}

std::vector<double> sorted_totals(const course::ClassResults& results) {
  std::vector<double> totals;
  for (const course::StudentResult& student : results.students) {
    if (const auto total = student.total()) totals.push_back(*total);
  }
  std::ranges::sort(totals);
  return totals;
}

Phrase class_statistics(const course::ClassResults& results) {
  const size_t size = results.students.size();
  Phrase count = size == 1 ? phrase("1 student") : phrase("{} students", with_commas(size));
  if (results.shards > 1) {
    count = phrase("{} in shard {}/{}", count, results.shard, results.shards);
  }
  const std::vector<double> totals = sorted_totals(results);
  if (totals.empty()) return count;
  const double mean = std::accumulate(totals.begin(), totals.end(), 0.0) / totals.size();
  const double median = (totals[totals.size() / 2] + totals[(totals.size() - 1) / 2]) / 2;
  return phrase("{}; mean {} and median {} of {}", count, score_text(mean), score_text(median),
                score_text(results.max_score()));
}

std::vector<Phrase> suite_warnings(const course::ClassResults& results) {
  constexpr size_t kLongestList = 240;
  std::vector<Phrase> warnings;
  for (const course::GradedProblem& problem : results.problems) {
    if (!problem.left_out.empty()) {
      warnings.push_back(phrase(
          "Problem {0}: {1} of {2} cases are left out of the marks, because the reference ran out "
          "of time or memory on them ({3}). To count them, make the reference faster or raise "
          "limits.reference_time, and grade again with --refreeze.",
          problem.id, problem.left_out.size(), problem.left_out.size() + problem.cases.size(),
          clip(join(problem.left_out, ", "), kLongestList)));
    }
    add_balance_warnings(problem, warnings);
    std::vector<std::string> suspects;
    for (const auto& [name, evidence] : suspect_cases(problem))
      suspects.push_back(fmt::format("{} ({})", name, evidence));
    if (suspects.empty()) continue;
    warnings.push_back(phrase(
        "Problem {}: nearly everyone fails in the same way on {}. The case, its limits or the "
        "reference may be at fault.",
        problem.id, clip(join(suspects, ", "), kLongestList)));
  }
  return warnings;
}

std::vector<Phrase> class_warnings(const course::ClassResults& results) {
  std::vector<Phrase> warnings = suite_warnings(results);
  for (const course::ManualPart& part : results.manual_parts) {
    const auto waiting = std::ranges::count_if(
        results.students,
        [&](const course::StudentResult& student) { return contains(student.awaited, part.name); });
    if (waiting == 0) continue;
    warnings.push_back(phrase(
        "Totals that are held until you mark {0}: {1}. Mark it with 'grader serve --results', or "
        "in a column '{0}' of the adjustments.",
        part.name, waiting));
  }
  const bool extended =
      std::ranges::any_of(results.students, [](const course::StudentResult& student) {
        return std::ranges::count(student.adjustments, "extension", &Note::id) > 0;
      });
  if (extended && !results.late_rule)
    warnings.push_back(phrase("The extensions change nothing: the assignment has no late rule."));
  for (Phrase& warning : gradebook_warnings(results)) warnings.push_back(std::move(warning));
  return warnings;
}

std::vector<FoundCase> found_cases(const course::ClassResults& results) {
  std::vector<FoundCase> cases;
  for (const course::StudentResult& student : results.students) {
    for (const course::ProblemResult& result : student.problems) {
      if (!result.failed_beyond_suite || !result.findings) continue;
      for (const explain::Counterexample& found : result.findings->counterexamples) {
        const std::string file =
            fmt::format("found/{}/{}.in", course::safe_file_name(result.findings->problem.id),
                        content_name(found.input));
        auto known = std::ranges::find(cases, file, &FoundCase::file);
        if (known == cases.end()) known = cases.insert(known, {file, found.input});
        known->students.push_back(student.student.name);
      }
    }
  }
  return cases;
}

}  // namespace grader::report
