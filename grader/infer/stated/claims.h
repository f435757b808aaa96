#pragma once

#include <set>

#include "grader/infer/stated/bounds.h"
#include "grader/statement/specification.h"

namespace grader::infer {

struct Stated {
  statement::Claim claim;
  Bounds::Weight weight;
};

// The same claim in the few forms that apply_claims() knows: 0 or more of them.
std::vector<Formula> simplified(const Formula& rule);

struct Applied {
  // The places of the claims that could not be applied.
  std::set<size_t> failed;
  // The values whose size nothing limits, and those whose characters or words are guessed.
  std::set<std::string> unlimited;
  std::set<std::string> unspelt;
};

// Gives the sketch the rules that the claims state, in place of its guesses about the same things.
Applied apply_claims(const std::vector<Stated>& claims, std::vector<Part>& block);

// Those that change the shape of a part: a length that is fixed, a grid or a graph. It returns the
// places of the claims that it has dealt with.
std::set<size_t> apply_shapes(const std::vector<Stated>& claims, std::vector<Part>& block,
                              Applied& applied);

// The characters or words of an `among` claim. Nothing if it lists an expression.
std::optional<std::vector<std::string>> members_of(const Formula& among);

}  // namespace grader::infer
