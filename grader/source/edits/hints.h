#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "grader/source/edits.h"
#include "grader/source/edits/weights.h"

namespace grader::source::editing {

// What the symptoms suggest. A flag is set if any symptom shows it.
struct Hints {
  explicit Hints(const std::vector<Symptom>& all);

  // What the symptoms add to the cost of a kind of edit. It is negative where the kind fits.
  double bias(Edit::Kind kind) const;

  std::vector<Symptom> symptoms;         // The first few, with long texts cut short.
  std::vector<int64_t> moduli;           // The usual ones that would explain a wrong number.
  std::vector<std::string> words;        // Short lines of the expected outputs that hold no digit.
  std::vector<std::string> input_words;  // The first few that are not numbers.
  bool crashed = false;
  bool timed_out = false;
  bool imprecise = false;  // A number is close to the answer, which has a fraction.
  bool surplus = false;    // More was printed than expected.
  bool spacing = false;    // Only the white space is wrong.
  bool brackets = false;   // A collection was printed as such.
  bool fraction = false;   // A whole number was expected.
  bool overflow = false;
  bool off_by_one = false;
};

}  // namespace grader::source::editing
