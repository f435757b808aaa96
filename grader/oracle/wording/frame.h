#pragma once

#include "grader/oracle/wording/answer_study.h"

namespace grader::oracle {

// A case, and what a program printed on it.
struct Sighting {
  Parted answer;
  std::string_view output;
};

// An answer and an output, each without its wording.
struct Unworded {
  std::string answer;
  std::string output;
  Atoms printed;  // Those of the output's atoms that are left. They point into the whole output.
  // The words, in lower case, that the output opens or closes with and the answer does not have.
  Words own_words;
  // The output has all of the answer's wording, and only adds to it.
  bool only_adds = true;
};

// What a program prints around its results whatever the input. By default, that is nothing but what
// the answers do.
class Frame {
 public:
  // The one that makes the most different answers right.
  static Frame learn(const AnswerStudy& study, const std::vector<Sighting>& seen);

  Unworded unworded(const AnswerStudy& study, const Sighting& run) const;

 private:
  class Learner;
  class Matcher;

  Atoms atoms_in(std::string_view output) const;

  // They point into the output that they were learnt from.
  Atoms opening_;
  std::vector<Atoms> between_;
  Atoms closing_;
  // A prompt that ends within so many atoms of the start may come again for each value read.
  size_t loop_within_ = 0;
};

}  // namespace grader::oracle
