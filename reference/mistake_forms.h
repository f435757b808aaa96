#pragma once

#include <functional>
#include <vector>

#include "grader/problem/mistakes.h"
#include "reference/flaws.h"

namespace grader::marble {

// One usual way to make a known mistake.
struct Form {
  // The part of a program that it spoils. A program cannot have two forms of one part.
  enum class Part {
    kSkipping,
    kMeeting,
    kBothFall,
    kBlueFalls,
    kObstacles,
    kSearch,
    kLimit,
    kNoAnswer,
    kExtra
  };
  // Pairing every two forms would make tens of thousands of models, so a form that comes in many
  // near-alike versions is paired only with the most frequent ones.
  enum class Pairing { kFrequent, kOrdinary, kOneOfMany, kAlone };

  const Mistake* mistake = nullptr;
  Part part = Part::kSkipping;
  Pairing pairing = Pairing::kOrdinary;
  std::function<void(Flaws&)> apply;
};

// Flaws with nothing wrong.
Flaws right_program(const Variant& variant);

// The forms that can give a wrong answer to this problem.
std::vector<Form> mistake_forms(const Variant& variant);

bool can_pair(const Form& a, const Form& b);

}  // namespace grader::marble
