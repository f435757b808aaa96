#include "grader/check/ledger.h"

namespace grader {
namespace {

constexpr size_t kLongestKeptCase = 1024;

std::string ends_of(const std::string& output) {
  constexpr size_t kEnd = 200;
  if (output.size() <= 2 * kEnd) return output;
  return output.substr(0, kEnd) + "\n" + output.substr(output.size() - kEnd);
}

}  // namespace

Observation observation_of(const Case& test, const Judgement& judgement) {
  return {test, judgement.verdict, judgement.kind, ends_of(judgement.output)};
}

const Observation* Ledger::find(const std::string& input) const {
  const auto found = by_hash_.find(std::hash<std::string>{}(input));
  return found == by_hash_.end() ? nullptr : found->second;
}

Observation& Ledger::slot_for(const std::string& input) {
  Observation*& slot = by_hash_[std::hash<std::string>{}(input)];
  if (slot == nullptr) slot = &observations_.emplace_back();
  return *slot;
}

Observation& Ledger::record(const Case& test, const Judgement& judgement) {
  Observation& observation = slot_for(test.input);
  observation.verdict = judgement.verdict;
  observation.kind = judgement.kind;
  observation.output = ends_of(judgement.output);
  observation.cut_short = observation.refused = false;
  if (observation.failed()) observation.size = problem_.size(test.input);
  if (test.input.size() + (test.answer ? test.answer->size() : 0) <= kLongestKeptCase) {
    observation.test = test;
  } else if (observation.failed()) {
    keep_if_smallest(observation, test);
  }
  return observation;
}

void Ledger::record_invalid(const std::string& input) { slot_for(input).refused = true; }

void Ledger::keep_if_smallest(Observation& observation, const Case& test) {
  Observation*& smallest = smallest_long_failures_[{observation.verdict, observation.kind}];
  if (smallest != nullptr && smallest != &observation) {
    if (smallest->failed() && smallest->size <= observation.size) return;
    smallest->test.reset();
  }
  smallest = &observation;
  observation.test = test;
}

const Profile& Ledger::profile(const Observation& observation) const {
  if (!observation.profile) {
    observation.profile = problem_.explorer()->describe(observation.test.value().input);
  }
  return *observation.profile;
}

}  // namespace grader
