#pragma once

#include <functional>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "grader/source/edit.h"
#include "grader/source/outline.h"

namespace grader::source {

// A stretch of a C, C++ or Java source where a running program can choose between texts. Any two
// sites are apart, or one holds the other.
struct Site {
  // Token indices: [first, last).
  size_t first = 0;
  size_t last = 0;
  // For an expression, the cast that gives all its forms one type. Nothing for statements.
  std::optional<std::string> cast;

  bool operator<(const Site& other) const {
    return std::tie(first, last, cast) < std::tie(other.first, other.last, other.cast);
  }
};

// What an edit makes of a site.
struct EditedSite {
  Site site;
  std::string text;
};

// The smallest sites that hold the edit. None if it reaches beyond the code that runs.
std::vector<EditedSite> edited_sites(const Outline& outline, const Edit& edit);

// Whether other code may be put before the statement.
bool can_be_preceded(const Outline& outline, size_t statement);
// Puts the code for each such statement before it, with braces where a body had none.
std::vector<Replacement> before_each_statement(const Outline& outline,
                                               const std::function<std::string(size_t)>& code);

}  // namespace grader::source
