#include "grader/report/review_view.h"

#include <nlohmann/json.hpp>

#include "grader/base/encoding.h"
#include "grader/base/text.h"
#include "grader/course/intake/history.h"
#include "grader/report/class_doubts.h"
#include "grader/report/class_mistakes.h"
#include "grader/report/class_report.h"
#include "grader/report/class_summary.h"
#include "grader/report/gradebook.h"
#include "grader/report/wording.h"

namespace grader::report {
namespace {

using nlohmann::json;

template <typename Items, typename View>
json listed(const Items& items, const View& view) {
  json list = json::array();
  for (const auto& item : items) list.push_back(view(item));
  return list;
}

json decisions_for(course::Choice choice) {
  json decisions = json::array();
  auto& row = choice.row;
  const auto add = [&](const char* column, const std::string& at) {
    if (row[column].empty()) return;
    decisions.push_back({{"student", row["student"]},
                         {"problem", row["problem"]},
                         {"column", column},
                         {"at", at},
                         {"value", row[column]}});
  };
  add("score", "");
  add("file", "");
  row["late"].empty() ? add("work", row["work"]) : add("late", row["work"]);
  return decisions;
}

json doubt_view(const SharedDoubt& shared, Locale locale) {
  return {{"students", shared.students},
          {"text", shared.doubt.text.in(locale)},
          {"choices", listed(shared.doubt.choices, [&](const course::Choice& choice) -> json {
             return {{"meaning", choice.meaning.in(locale)}, {"decisions", decisions_for(choice)}};
           })}};
}

json student_line(const course::StudentResult& student, Locale locale) {
  return {{"name", student.student.name},
          {"team", student.student.team},
          {"score", score_text(student.is_held() ? student.provisional_total : student.total())},
          {"held", student.is_held()},
          {"awaited", student.awaited},
          {"outcomes", listed(student.problems, [&](const course::ProblemResult& result) {
             return outcome_label(result).in(locale);
           })}};
}

json mistake_groups(const course::ClassResults& results, Locale locale) {
  json groups = json::array();
  for (size_t i = 0; i < results.problems.size(); ++i) {
    for (const ClassMistake& mistake : class_mistakes(results, i)) {
      json group{
          {"problem", results.problems[i].id},
          {"id", mistake.id},
          {"text", mistake.explanation.in(locale)},
          {"students", listed(mistake.students, [](auto* one) { return one->student.name; })}};
      if (const explain::Counterexample* example = mistake.example) {
        constexpr size_t kLongest = 300;
        group["example"] = {printable(clip(example->input, kLongest)),
                            printable(clip(example->judgement.expected.value_or(""), kLongest)),
                            printable(clip(example->judgement.output, kLongest))};
      }
      groups.push_back(std::move(group));
    }
  }
  return groups;
}

json hand_in_view(const course::HandIn& hand_in) {
  constexpr size_t kLongest = 128 << 10;
  json files = json::array();
  for (const course::HandedFile& file : hand_in.files) {
    const bool is_kept = !file.copy.empty() && fs::exists(file.copy);
    files.push_back(
        {{"name", file.name.string()},
         {"text", is_kept ? printable(clip(decode_text(read_file(file.copy)), kLongest)) : ""}});
  }
  return {{"label", course::hand_in_label(hand_in)}, {"time", hand_in.time}, {"files", files}};
}

json problem_view(const course::GradedProblem& problem, const course::ProblemResult& result,
                  const course::AdjustmentSheet& sheet, const std::string& student, Locale locale) {
  json view{
      {"id", problem.id},
      {"score", score_text(result.is_held() ? result.provisional_score : result.score)},
      {"max_score", score_text(problem.max_score)},
      {"language", result.findings ? result.findings->language : ""},
      {"work", result.work},
      {"findings", result.findings
                       ? findings_as_html(*result.findings,
                                          {.locale = locale, .for_judges = true, .served = true})
                       : ""},
      {"failed", json::array()}};
  view["files"] = listed(result.sources, [&](const course::ShownSource& source) {
    json comments = json::array();
    for (const course::LineComment& comment : result.comments) {
      if (comment.file == source.name)
        comments.push_back({{"line", comment.line}, {"text", comment.text}, {"at", comment.place}});
    }
    const std::string place = course::line_place(result, source.name, 0);
    const size_t number = place.rfind(':') + 1;
    return json{{"name", source.name},
                {"text", printable(source.text)},
                {"comments", comments},
                {"place", {place.substr(0, number), place.substr(number + 1)}}};
  });
  for (const auto& [name, way] : result.failed_cases) {
    view["failed"].push_back({{"name", name},
                              {"verdict", way.substr(0, way.find(' '))},
                              {"shown", !sheet.get({student, problem.id, "show", name}).empty()}});
  }
  return view;
}

}  // namespace

json review_overview(const course::ClassResults& results, Locale locale) {
  const auto words = [&](const Phrase& text) { return text.in(locale); };
  json view{
      {"title", class_title(results)},
      {"statistics", words(class_statistics(results))},
      {"max_score", score_text(results.max_score())},
      {"penalties", results.penalties},
      {"problems", listed(results.problems, [](const auto& problem) { return problem.id; })},
      {"manual", listed(results.manual_parts,
                        [](const course::ManualPart& part) -> json {
                          return {{"name", part.name}, {"max_score", part.max_score}};
                        })},
      {"doubts",
       listed(shared_doubts(results), [&](const auto& each) { return doubt_view(each, locale); })},
      {"warnings", listed(suite_warnings(results), words)},
      {"gradebook_warnings", listed(gradebook_warnings(results), words)},
      {"wording", losing_only_to(results, "wording")},
      {"prompts", losing_only_to(results, "debug-output")},
      {"found",
       listed(found_cases(results),
              [](const FoundCase& found) -> json {
                return {{"input", printable(clip(found.input, 300))}, {"students", found.students}};
              })},
      {"similar", listed(results.similar,
                         [](const course::SimilarGroup& group) -> json {
                           return {{"problem", group.problem}, {"students", group.students}};
                         })},
      {"groups", mistake_groups(results, locale)},
      {"students",
       listed(results.students, [&](const auto& each) { return student_line(each, locale); })},
      {"suspects", json::array()},
      {"remarks", json::array()}};
  for (const course::GradedProblem& problem : results.problems) {
    for (const SuspectCase& suspect : suspect_cases(problem))
      view["suspects"].push_back(
          {{"name", problem.id + ":" + suspect.name}, {"evidence", suspect.evidence}});
  }
  for (const course::StudentResult& student : results.students) {
    for (const Note& note : student.remarks()) {
      view["remarks"].push_back({{"student", student.student.name},
                                 {"text", words(note.text)},
                                 {"needs_a_look", needs_a_look(note)}});
    }
  }
  return view;
}

json review_student(const course::ClassResults& results, const course::StudentResult& student,
                    const course::AdjustmentSheet& sheet,
                    const std::vector<course::HandIn>& hand_ins, Locale locale) {
  const std::string& name = student.student.name;
  json view{{"feedback", feedback_as_html(results, student)},
            {"remarks",
             listed(student.remarks(), [&](const Note& note) { return note.text.in(locale); })},
            {"hand_ins", json::array()}};
  std::vector<std::string> scopes{""};
  for (size_t i = 0; i < results.problems.size(); ++i) {
    view["problems"].push_back(
        problem_view(results.problems[i], student.problems[i], sheet, name, locale));
    scopes.push_back(results.problems[i].id);
  }
  for (const std::string& scope : scopes) {
    for (const std::string& column : course::adjustment_columns(results.manual_parts))
      view["cells"][scope][column] = sheet.get({name, scope, column});
  }
  for (const std::string& label : student.hand_ins) {
    const auto kept = std::ranges::find(hand_ins, label, course::hand_in_label);
    if (kept != hand_ins.end()) view["hand_ins"].push_back(hand_in_view(*kept));
  }
  return view;
}

}  // namespace grader::report
