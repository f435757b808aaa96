#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "grader/base/error.h"
#include "grader/course/intake/student.h"

namespace grader::course {

[[noreturn]] inline void refuse_at(const std::string& place, const std::string& cause) {
  throw UsageError(place + ": " + cause);
}

inline bool all_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

// Finds a student by any name or id, however it was typed, and never by a part of one.
class StudentIndex {
 public:
  explicit StudentIndex(const std::vector<Student>& students);

  // The student's name. Throws a UsageError that starts with `place` unless exactly one fits.
  std::string find(const std::string& cell, const std::string& place) const;

 private:
  static std::string key_of(const std::string& id);

  std::map<std::string, std::set<std::string>> exact_;
  std::map<std::string, std::set<std::string>> loose_;
  std::vector<std::string> names_;
};

}  // namespace grader::course
