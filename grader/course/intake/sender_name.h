#pragma once

#include <string>
#include <vector>

namespace grader::course {

// The name of a file or folder, such as "hw3_20240001_Ann Lee_final", taken apart.
struct SenderName {
  // `titles` are the problems', which say nothing of a person either.
  SenderName(const std::string& whole, const std::vector<std::string>& titles);

  // The whole name, then what is left as each word such as "hw3" or "final" is taken off its ends.
  std::vector<std::string> stages;
  // The last of those without its long numbers: "Ann Lee". It may be empty.
  std::string person;
  std::vector<std::string> numbers;  // Without leading zeros.

  bool is_decorated() const { return stages.size() > 1; }
};

// Spreadsheets drop the leading zeros of a student number.
std::string number_key(std::string_view id);

// Whether all the words of one name are in the other, as with "Ann Lee" and "Mary Ann Lee".
bool one_holds_the_other(const std::vector<std::string>& words,
                         const std::vector<std::string>& others);

}  // namespace grader::course
