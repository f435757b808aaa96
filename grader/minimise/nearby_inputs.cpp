#include "grader/minimise/nearby_inputs.h"

#include <algorithm>
#include <utility>

namespace grader::minimise {

std::vector<std::string> NearbyInputs::propose(const std::string& failure) {
  constexpr size_t kSmallerPerRound = 20;
  constexpr size_t kVariationsPerRound = 4;
  // Running an input this long at its full size costs more than it tells.
  constexpr size_t kLongInputBytes = 2000;
  if (failure != failure_) {
    starts_ = {failure_ = failure};
    variations_.clear();
  }
  for (std::string& input : std::exchange(variations_, {})) {
    const search::LoggedRun* run = executor_.log().find(input);
    if (run != nullptr && target_.shows(*run)) starts_.push_back(std::move(input));
  }

  const bool is_long = failure.size() > kLongInputBytes;
  const Mutator& mutator = *executor_.problem().mutator();
  std::vector<std::string> round;
  std::string input;
  for (size_t i = 0; i < kSmallerPerRound; ++i) {
    if (i == 0 || (input.size() <= kLongInputBytes && random_.chance(0.6)))
      input = random_.pick(starts_);
    input = mutator.shrink(input, random_);
    round.push_back(varied(input, random_.below(is_long ? 2 : 4)));
  }
  for (size_t i = 0; i < kVariationsPerRound && !is_long; ++i)
    round.push_back(variations_.emplace_back(varied(random_.pick(starts_), 1)));
  std::ranges::stable_sort(round, {}, &std::string::size);
  return round;
}

std::string NearbyInputs::varied(std::string input, uint64_t times) {
  while (times-- > 0) input = executor_.problem().mutator()->vary(input, random_);
  return input;
}

}  // namespace grader::minimise
