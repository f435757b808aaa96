#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/source/edit.h"
#include "grader/source/syntax/code.h"

namespace grader::source {

// A place on the way to an answer, where the numbers in scope can be watched and a special case
// can be answered at once.
class Vantage {
 public:
  // For each term, its value if that is a whole number. What is too large becomes the largest.
  using Sight = std::vector<std::optional<int64_t>>;

  // The place after the input is read, and those before the last prints. The code must outlive
  // them.
  static std::vector<Vantage> all_in(const Code& code);

  Vantage(const Code& code, size_t statement);

  const Code& code() const { return code_; }
  // Expressions of the source's language that bind tightly, the nearest first.
  const std::vector<std::string>& terms() const { return terms_; }
  // Whether the statement here prints one number, which is then the first term.
  bool prints_first_term() const { return printed_ != nullptr; }

  // It makes the program write a sight to standard error whenever it passes here.
  Edit observer() const;
  std::vector<Sight> sights(std::string_view errors) const;

  // Prints `answer` instead if `test` holds, or always if that is empty and the statement prints
  // the first term. The answer is an expression, unless it `is_text`.
  Edit answering(const std::string& test, const std::string& answer, bool is_text) const;

 private:
  const Code& code_;
  size_t statement_;
  const Expression* printed_ = nullptr;
  std::vector<std::string> terms_;
};

}  // namespace grader::source
