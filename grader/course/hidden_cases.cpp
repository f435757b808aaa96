#include "grader/course/hidden_cases.h"

#include <algorithm>
#include <unordered_set>

#include "grader/base/text.h"

namespace grader::course {
namespace {

using InputWords = std::vector<std::string_view>;

// Minimising ends in these, whatever it began with.
bool says_nothing(std::string_view word) { return word == "0" || word == "1"; }

// Half of the case's different words, or more than a person would call a small input.
bool keeps_much_of(const InputWords& shown, const InputWords& hidden) {
  constexpr size_t kMostWordsKept = 20;
  std::unordered_set<std::string_view> unshown(hidden.begin(), hidden.end());
  std::erase_if(unshown, says_nothing);
  const size_t all = unshown.size();
  for (const std::string_view word : shown) unshown.erase(word);
  const size_t kept = all - unshown.size();
  return kept > kMostWordsKept || (kept > 0 && 2 * kept >= all);
}

}  // namespace

void HiddenCases::mark(std::vector<explain::Counterexample>& counterexamples) const {
  std::vector<bool> is_sample(counterexamples.size());
  for (size_t index = 0; index < suite_.size() && !counterexamples.empty(); ++index) {
    const std::string& group = suite_[index].group;
    if (group != kSampleGroup && contains(public_groups_, group)) continue;
    const std::string input = suite_[index].make().value().input;
    const InputWords words = split_tokens(input);
    for (size_t i = 0; i < counterexamples.size(); ++i) {
      explain::Counterexample& found = counterexamples[i];
      const InputWords shown = split_tokens(found.input);
      if (group == kSampleGroup) {
        is_sample[i] = is_sample[i] || shown == words;
      } else {
        // The smallest of all failing inputs owes nothing to where the search began.
        const bool descends = failed_(index) && found.minimal != minimise::Minimality::kProven;
        found.hidden |= shown == words || (descends && keeps_much_of(shown, words));
      }
      found.hidden &= !is_sample[i];
    }
  }
}

}  // namespace grader::course
