#include "grader/source/outline.h"

#include <algorithm>

namespace grader::source {

Outline::Outline(std::string text, Dialect dialect)
    : text_(std::move(text)),
      dialect_(dialect),
      tokens_(tokenise(text_, dialect)),
      statements_(dialect == Dialect::kPython ? statements_by_indentation(tokens_, text_)
                                              : statements_by_braces(tokens_, dialect)),
      owners_(tokens_.size(), kNone) {
  for (size_t i = 0; i < statements_.size(); ++i) {
    const Statement& statement = statements_[i];
    if (statement.parent == kNone) outermost_.push_back(i);
    std::fill(owners_.begin() + statement.first, owners_.begin() + statement.last, i);
  }
}

const std::vector<size_t>& Outline::siblings(size_t statement) const {
  const size_t parent = statements_[statement].parent;
  return parent == kNone ? outermost_ : statements_[parent].children;
}

size_t Outline::first_clause(size_t statement) const {
  const std::vector<size_t>& all = siblings(statement);
  auto place = std::ranges::lower_bound(all, statement);
  while (place != all.begin() && statements_[*place].continues) --place;
  return *place;
}

size_t Outline::last_clause(size_t statement) const {
  const std::vector<size_t>& all = siblings(statement);
  auto place = std::ranges::lower_bound(all, statement);
  while (place + 1 != all.end() && statements_[place[1]].continues) ++place;
  return *place;
}

}  // namespace grader::source
