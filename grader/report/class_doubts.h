#pragma once

#include <string>
#include <vector>

#include "grader/course/scoring/class_results.h"

// The held marks, as the teacher is shown them.
namespace grader::report {

struct SharedDoubt {
  std::vector<std::string> students;
  course::Doubt doubt;
};

// Each once, however many marks it holds.
std::vector<SharedDoubt> shared_doubts(const course::ClassResults& results);

struct DoubtView {
  struct Row {
    std::string line;  // Of the adjustments, under DoubtsView::header.
    Phrase meaning;
  };

  std::vector<std::string> students;  // Whose marks it holds.
  Phrase text;
  std::vector<Row> rows;
};

struct DoubtsView {
  Phrase heading;
  Phrase advice;
  std::string header;
  std::vector<DoubtView> doubts;  // Each once, however many marks it holds.
};

DoubtsView view_doubts(const course::ClassResults& results);

// The texts of a student's doubts, each once.
std::vector<Phrase> doubt_texts(const course::StudentResult& student);

}  // namespace grader::report
