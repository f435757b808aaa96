#pragma once

#include <string>
#include <vector>

#include "grader/course/scoring/class_results.h"

namespace grader::report {

// Students who go wrong in one way: by a diagnosed mistake, a plain cause, or else alike in what
// their programs do.
struct ClassMistake {
  std::string id;
  // It holds for each of the students, except that a cause is in the example's words.
  Phrase explanation;
  std::vector<const course::StudentResult*> students;
  // The smallest that shows it, if any does, and whose it is.
  const explain::Counterexample* example = nullptr;
  const course::StudentResult* example_of = nullptr;
};

// For one problem, the commonest first. They point into `results`.
std::vector<ClassMistake> class_mistakes(const course::ClassResults& results, size_t problem);

}  // namespace grader::report
