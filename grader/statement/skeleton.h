#pragma once

#include "grader/statement/phrasebook.h"

namespace grader::statement {

// A sentence as words and marks, which wordings rewrite until only what they miss is left as words.
class Skeleton {
 public:
  struct Item {
    // What has been made of it, or kTerm for a formula that no wording took. Nothing for a word.
    std::optional<Wording::Kind> kind;
    std::vector<Formula> meanings;
  };

  explicit Skeleton(const Lexemes& sentence);

  void apply(const Wording& wording);
  // What the wording means for each place where it fits. It changes nothing.
  std::vector<Formula> meanings_of(const Wording& wording) const;

  // The comparisons that stood alone in brackets. They hold whatever the rest says.
  const std::vector<Formula>& asides() const { return asides_; }
  const std::string& text() const { return text_; }
  std::vector<Item> items() const;

 private:
  std::string mark(Item item);
  std::string mark_term(Formula formula);
  std::vector<Formula> formulas_in(std::string_view part) const;
  std::vector<Formula> filled(const Wording& wording, const Pattern::Match& match) const;

  std::string text_;
  std::vector<Item> marks_;
  std::vector<Formula> asides_;
};

// With `values` in place of `name`: all of them where it is an operand, and each in turn if `each`.
std::vector<Formula> substituted(const Formula& meaning, std::string_view name,
                                 const std::vector<Formula>& values, bool each);

}  // namespace grader::statement
