#include "grader/report/class_doubts.h"

#include <algorithm>
#include <map>
#include <set>

#include "grader/base/text.h"

namespace grader::report {

// A doubt about whose work something is holds several students' marks, and one row settles it.
std::vector<SharedDoubt> shared_doubts(const course::ClassResults& results) {
  std::vector<SharedDoubt> all;
  std::map<std::pair<std::string, std::string>, size_t> places;
  for (const course::StudentResult& student : results.students) {
    const std::string& name = student.student.name;
    for (const course::ProblemResult& result : student.problems) {
      for (const course::Doubt& doubt : result.doubts) {
        const bool shared = doubt.id == "whose-work";
        const size_t place =
            places.try_emplace({doubt.text.english, shared ? "" : name}, all.size()).first->second;
        if (place == all.size()) all.push_back({{}, {doubt.id, doubt.text}});
        SharedDoubt& known = all[place];
        if (known.students.empty() || known.students.back() != name) known.students.push_back(name);
        for (const course::Choice& choice : doubt.choices) {
          if (std::ranges::count(known.doubt.choices, choice) == 0)
            known.doubt.choices.push_back(choice);
        }
      }
    }
  }
  return all;
}

namespace {

std::string csv_line(const course::CsvRow& cells) {
  std::vector<size_t> all(cells.size());
  for (size_t i = 0; i < all.size(); ++i) all[i] = i;
  return std::string(trim(course::csv_text({cells}, all)));
}

}  // namespace

DoubtsView view_doubts(const course::ClassResults& results) {
  constexpr size_t kMostRows = 6;
  std::vector<SharedDoubt> doubts = shared_doubts(results);
  std::set<std::string> used;
  for (SharedDoubt& shared : doubts) {
    std::vector<course::Choice>& choices = shared.doubt.choices;
    std::stable_partition(choices.begin(), choices.end(), [](const course::Choice& choice) {
      return choice.row.at("student") != course::kNobody;
    });
    if (choices.size() > kMostRows)
      choices.erase(choices.begin() + kMostRows - 1, choices.end() - 1);
    for (const course::Choice& choice : choices) {
      for (const auto& [column, cell] : choice.row) used.insert(column);
    }
  }
  course::CsvRow columns{"student", "problem", "score", "file", "work", "late"};
  std::erase_if(columns, [&](const std::string& column) { return !used.contains(column); });
  const auto held = std::ranges::count_if(results.students, &course::StudentResult::is_in_doubt);
  DoubtsView view{phrase("Marks that are held ({})", held),
                  phrase("To settle a doubt, put one of its rows in the adjustments, under these "
                         "columns, and grade again:"),
                  csv_line(columns)};
  for (const auto& [students, doubt] : doubts) {
    DoubtView& shown = view.doubts.emplace_back(DoubtView{students, doubt.text});
    for (course::Choice choice : doubt.choices) {
      course::CsvRow cells;
      for (const std::string& column : columns) cells.push_back(choice.row[column]);
      shown.rows.push_back({csv_line(cells), choice.meaning});
    }
  }
  return view;
}

std::vector<Phrase> doubt_texts(const course::StudentResult& student) {
  std::vector<Phrase> texts;
  for (const course::ProblemResult& result : student.problems) {
    for (const course::Doubt& doubt : result.doubts) {
      if (std::ranges::count(texts, doubt.text) == 0) texts.push_back(doubt.text);
    }
  }
  for (const std::string& part : student.awaited)
    texts.push_back(phrase("The part '{}' is still to be marked.", part));
  return texts;
}

}  // namespace grader::report
