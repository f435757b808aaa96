#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/course/scoring/class_results.h"

// What the files for Canvas and Moodle share: which mark to give, and what to tell the teacher.
namespace grader::report {

struct GradebookFile {
  std::string text;
  std::vector<Phrase> warnings;
};

// "1,000.00" or "20,00": the last separator is the decimal one, as both platforms write numbers.
std::optional<double> gradebook_number(std::string_view cell);

// Whether the total comes from a program or from the teacher, and not from the lack of both.
bool has_real_score(const course::StudentResult& student);

// Settles each cell between the mark that is there and ours.
class MarkKeeper {
 public:
  // A zero for missing work replaces no mark. Only a score that the teacher set replaces "EX".
  std::string settle(const course::StudentResult& student, const std::string& there,
                     const std::string& ours);

  std::vector<Phrase> warnings(const std::string& file) const;

 private:
  std::vector<std::string> kept_;
  std::vector<std::string> replaced_;
};

}  // namespace grader::report
