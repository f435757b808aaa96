#pragma once

#include "grader/input/mutate/sequence.h"

namespace grader::input {

// Tokens of a text with no description, read as one sequence: of numbers, of the words among
// them, or of their characters. Its range is a guess.
class TokenSequence {
 public:
  // `tokens` is not empty. A `bold` range goes beyond what they show, up to a common limit.
  TokenSequence(std::vector<std::string*> tokens, bool bold, Random& random);

  // Changes the tokens, keeping what seems to be a rule: a permutation, or an order.
  void write(Random& random);

  Domain domain;
  Sequence sequence;

 private:
  bool read_numbers();
  void guess_limits(bool bold, Random& random);
  void read_words(bool bold, Random& random);

  std::vector<std::string*> tokens_;
  std::vector<int64_t> original_;
};

// Makes `after` a permutation, or sorts it, if `before` seems to be so by rule.
void keep_rules(const std::vector<int64_t>& before, std::vector<int64_t>& after, Random& random);

}  // namespace grader::input
