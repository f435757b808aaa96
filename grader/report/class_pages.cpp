#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "grader/base/resources.h"
#include "grader/base/text.h"
#include "grader/course/store/class_folder.h"
#include "grader/report/class_doubts.h"
#include "grader/report/class_mistakes.h"
#include "grader/report/class_report.h"
#include "grader/report/class_summary.h"
#include "grader/report/excerpt.h"
#include "grader/report/fix_view.h"
#include "grader/report/gradebook.h"
#include "grader/report/page.h"
#include "grader/report/student_view.h"
#include "grader/report/wording.h"

namespace grader::report {
namespace {

using nlohmann::json;

std::string page_link(std::string_view path) {
  std::string link;
  for (const unsigned char c : path) {
    const bool plain = (c < 0x80 && std::isalnum(c) != 0) || c == '/' || c == '.' || c == '-';
    link += plain ? std::string(1, static_cast<char>(c)) : fmt::format("%{:02X}", c);
  }
  return link;
}

// Builds the data for assets/class.html and assets/class_feedback.html.
class ClassView {
 public:
  explicit ClassView(const course::ClassResults& results) : results_(results) {}

  json overview() const {
    json data{{"title", class_title(results_)},
              {"statistics", words(class_statistics(results_))},
              {"bins", bins()},
              {"several", results_.problems.size() > 1},
              {"label", labels()}};
    for (size_t i = 0; i < results_.problems.size(); ++i) data["problems"].push_back(problem(i));
    for (const course::StudentResult& student : results_.students) {
      data["students"].push_back(row(student));
      for (const Note& note : student.remarks()) {
        data[needs_a_look(note) ? "remarks" : "harmless"].push_back(
            {{"student", link_to(student)}, {"text", words(note.text)}});
      }
    }
    for (const FoundCase& found : found_cases(results_)) {
      data["found"].push_back({{"file", found.file},
                               {"input", block(found.input)},
                               {"names", join(found.students, ", ")}});
    }
    for (const auto& texts : {wording_warnings(results_), class_warnings(results_)}) {
      for (const Phrase& warning : texts) data["warnings"].push_back({{"text", words(warning)}});
    }
    for (const Phrase& line : similar_lines(results_)) data["similar"].push_back(words(line));
    data["any_similar"] = data.contains("similar");
    data["any_harmless"] = data.contains("harmless");
    data["held"] = doubts();
    data["any_remarks"] = data.contains("remarks");
    return data;
  }

  json feedback(const course::StudentResult& student) const {
    json data{
        {"title", class_title(results_)},          {"name", student.student.name},
        {"score", score_text(student.total())},    {"max_score", score_text(results_.max_score())},
        {"several", results_.problems.size() > 1}, {"label", labels()}};
    if (student.is_held())
      data["adjustments"].push_back(
          words(phrase("The mark is held until your teacher has looked at it.")));
    for (const Phrase& line : manual_lines(results_, student))
      data["manual"].push_back(words(line));
    data["unadjusted"] =
        words(unadjusted_line(student.unadjusted_total(), student.total(), results_.max_score()));
    for (const Phrase& text : remarks_for_student(student.adjustments))
      data["adjustments"].push_back(words(text));
    for (size_t i = 0; i < results_.problems.size(); ++i)
      data["problems"].push_back(feedback_part(results_.problems[i], student.problems[i]));
    return data;
  }

 private:
  std::string words(const Phrase& text) const { return text.in(results_.locale); }

  json doubts() const {
    const DoubtsView view = view_doubts(results_);
    if (view.doubts.empty()) return false;
    json data{
        {"heading", words(view.heading)}, {"advice", words(view.advice)}, {"header", view.header}};
    for (const DoubtView& doubt : view.doubts) {
      json shown{{"who", join(doubt.students, "; ")}, {"text", words(doubt.text)}};
      for (const DoubtView::Row& row : doubt.rows)
        shown["rows"].push_back({{"line", row.line}, {"meaning", words(row.meaning)}});
      data["doubts"].push_back(shown);
    }
    return data;
  }

  json feedback_part(const course::GradedProblem& graded,
                     const course::ProblemResult& result) const {
    json part = marks(graded, result);
    part["unadjusted"] = words(unadjusted_line(result.earned(), result.score, graded.max_score));
    for (const Phrase& text : remarks_for_student(result.remarks))
      part["remarks"].push_back(words(text));
    if (!result.findings) return part;
    part["findings"] = findings_as_html(
        findings_for_student(results_, *result.findings),
        {.locale = results_.locale, .reveal = results_.reveal, .for_student = true});
    for (const CaseView& shown : view_cases(graded, result, results_.reveal)) {
      part["each_case"].push_back(
          {{"case", shown.name}, {"result", words(shown.result)}, {"lost", shown.lost}});
    }
    part["lists_cases"] = part.contains("each_case");
    for (const course::ShownSource& source : result.sources)
      part["sources"].push_back(listing(source, result.comments));
    return part;
  }

  // The text in pieces, each of which ends with a line that has a comment.
  json listing(const course::ShownSource& source,
               const std::vector<course::LineComment>& comments) const {
    json view{{"file", source.name}, {"commented", false}};
    const std::vector<std::string_view> lines = split_lines(source.text);
    size_t next = 0;
    for (const course::LineComment& comment : comments) {
      if (comment.file != source.name) continue;
      const size_t line = comment.line - 1;
      std::string before;
      for (; next < line; ++next) before.append(lines.at(next)) += '\n';
      view["commented"] = true;
      view["pieces"].push_back(
          {{"text", before},
           {"line", next == line ? std::string(lines.at(next++)) + "\n" : ""},
           {"comment", words(phrase("Line {}: {}", comment.line, comment.text))}});
    }
    const std::string rest =
        next < lines.size() ? source.text.substr(lines[next].data() - source.text.data()) : "";
    view["pieces"].push_back({{"text", rest}, {"line", false}, {"comment", false}});
    return view;
  }

  std::string block(std::string_view text) const {
    constexpr Room kRoom{.lines = 14, .line_bytes = 120};
    return join(excerpt(text, kRoom, results_.locale).lines, "\n");
  }

  static json link_to(const course::StudentResult& student) {
    return {{"name", student.student.name}, {"link", page_link(student.page)}};
  }

  json labels() const {
    return {{"student", words(phrase("Student"))},
            {"students", words(phrase("Students"))},
            {"score", words(phrase("Score"))},
            {"no_score", words(phrase("No score yet"))},
            {"verdict", words(phrase("Verdict"))},
            {"group", words(phrase("Group"))},
            {"cases", words(phrase("Cases"))},
            {"each_case", words(phrase("Each case"))},
            {"graded_file", words(phrase("The file that was graded"))},
            {"mistakes", words(phrase("Mistakes"))},
            {"reteach", words(phrase("Mistakes, commonest first"))},
            {"no_mistakes", words(phrase("No program failed."))},
            {"distribution", words(phrase("Scores, in percent"))},
            {"harmless", words(phrase("Other remarks"))},
            {"similar", words(kSimilarHeading)},
            {"attention", words(phrase("To look into"))},
            {"add_case",
             words(phrase("These passed the suite but fail here. To count this input for "
                          "everyone, grade again with --add-case and this file of the results:"))},
            {"input", words(phrase("Input"))},
            {"expected", words(kExpectedLabel)},
            {"conversation", words(kConversationLabel)},
            {"printed", words(kPrintedLabel)}};
  }

  // Tenths of the maximum, and full marks apart.
  json bins() const {
    std::array<int, 11> counts{};
    for (const double total : sorted_totals(results_)) {
      const double tenths = total * 10 / results_.max_score() + 1e-9;
      ++counts.at(static_cast<size_t>(std::clamp(tenths, 0.0, 10.0)));
    }
    const int most = std::max(1, std::ranges::max(counts));
    json list = json::array();
    for (size_t i = 0; i < counts.size(); ++i) {
      list.push_back({{"from", i == 10 ? "100" : fmt::format("{}–{}", i * 10, i * 10 + 9)},
                      {"count", counts[i]},
                      {"height", counts[i] * 100 / most}});
    }
    return list;
  }

  json example(const ClassMistake& shared, size_t problem) const {
    const Comparison answers = compare_answers(shared.example->judgement, {6, 60}, results_.locale);
    json view{{"whose", words(phrase("The example is from {}.", shared.example_of->student.name))},
              {"input", block(shared.example->input)},
              {"expected", join(answers.expected.lines, "\n")},
              {"talks", !answers.conversation.lines.empty()},
              {"conversation", join(answers.conversation.lines, "\n")},
              {"printed", join(answers.printed.lines, "\n")}};
    const std::optional<check::Findings>& findings = shared.example_of->problems[problem].findings;
    if (findings && !findings->fixes.empty()) {
      const FixView fix = view_fixes(*findings, {.locale = results_.locale}, true).front();
      view["fix"] = fix_as_html(fix, results_.locale);
    }
    return view;
  }

  json problem(size_t index) const {
    const course::GradedProblem& graded = results_.problems[index];
    json view{{"id", graded.id}, {"mistakes", json::array()}};
    for (const course::GroupResult& group : graded.groups) {
      view["groups"].push_back({{"name", group.name}, {"max_score", score_text(group.max_score)}});
    }
    for (const ClassMistake& shared : class_mistakes(results_, index)) {
      json card{{"mistake", shared.id},
                {"explanation", words(shared.explanation)},
                {"count", shared.students.size()},
                {"example", false}};
      for (const course::StudentResult* student : shared.students)
        card["who"].push_back(link_to(*student));
      if (shared.example != nullptr) card["example"] = example(shared, index);
      view["mistakes"].push_back(card);
    }
    return view;
  }

  json marks(const course::GradedProblem& graded, const course::ProblemResult& result) const {
    json view{{"id", graded.id},
              {"points", score_text(result.score)},
              {"max_points", score_text(graded.max_score)},
              {"outcome", words(outcome_label(result))},
              {"graded", result.findings.has_value()},
              {"passed", result.findings && result.findings->verdict == judge::Verdict::kAC}};
    for (const course::GroupResult& group : result.groups) {
      view["groups"].push_back({{"group", group.name},
                                {"earned", result.score ? score_text(group.score) : ""},
                                {"most", score_text(group.max_score)},
                                {"lost", result.findings && group.score < group.max_score},
                                {"cases", words(tally_phrase(group.cases))}});
    }
    return view;
  }

  json row(const course::StudentResult& student) const {
    json view = link_to(student);
    view["score"] = student.is_held() ? words(phrase("held")) : score_text(student.total());
    view["mistake_ids"] = join(mistake_ids(student), ", ");
    for (size_t i = 0; i < results_.problems.size(); ++i) {
      view["results"].push_back(marks(results_.problems[i], student.problems[i]));
    }
    return view;
  }

  const course::ClassResults& results_;
};

std::string class_style() { return std::string(resource("grader/report/assets/class.css")); }

std::string class_page(const course::ClassResults& results) {
  return render_page({.title = class_title(results),
                      .locale = results.locale,
                      .body = render_template("class.html", ClassView(results).overview()),
                      .style = class_style(),
                      .script = std::string(resource("grader/report/assets/class.js"))});
}

// It holds nothing of any other student's.
std::string feedback_page(const course::ClassResults& results,
                          const course::StudentResult& student) {
  return render_page({.title = student.student.name + " – " + class_title(results),
                      .locale = results.locale,
                      .body = feedback_as_html(results, student),
                      .style = class_style()});
}

}  // namespace

std::string feedback_as_html(const course::ClassResults& results,
                             const course::StudentResult& student) {
  return render_template("class_feedback.html", ClassView(results).feedback(student));
}

std::vector<std::string> write_class_reports(const course::ClassResults& results,
                                             const fs::path& folder,
                                             const std::set<std::string>* only) {
  for (const course::StudentResult& student : results.students) {
    if (only == nullptr || only->contains(student.student.name))
      write_file(folder / student.page, feedback_page(results, student));
  }
  if (only == nullptr) {
    for (const FoundCase& found : found_cases(results))
      write_file(folder / found.file, found.input);
    for (const auto& [file, source] : course::exported_sources(results))
      write_file(folder / file, source->text);
  }
  std::vector<std::string> names{"feedback/", "sources/"};
  const auto put = [&](const std::string& name, const std::string& content) {
    write_file(folder / name, content);
    names.push_back(name);
  };
  put("index.html", class_page(results));
  put("grades.csv", grades_csv(results));
  put("canvas.csv", canvas_csv(results).text);
  if (!results.worksheet.empty()) put(course::kMoodleFile, moodle_csv(results).text);
  if (results.takes_feedback_archive())
    put(course::kMoodleFeedbackFile, moodle_feedback_zip(results, folder));
  return names;
}

}  // namespace grader::report
