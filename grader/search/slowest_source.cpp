#include "grader/search/slowest_source.h"

#include <algorithm>
#include <bit>

namespace grader::search {

PendingCase SlowestSource::next() {
  if (parents_.empty() || random_.chance(0.2)) {
    PendingCase own = search_->next();
    if (own || parents_.empty()) return own;
  }
  Parent& parent = parents_[random_.below(parents_.size())];
  // A parent that was only unlucky in its timing fades, as its children fail to match it.
  parent.seconds *= 0.99;
  const bool grows = random_.chance(0.5);
  return pending_mutation(
      problem_,
      grows ? mutator_->grow(parent.input, random_) : mutator_->vary(parent.input, random_),
      ++mutations_);
}

std::vector<Note> SlowestSource::notes() const {
  std::vector<Note> notes = search_->notes();
  if (mutator_ == nullptr) {
    notes.push_back(
        {"not-steered", phrase("With no validator or description, inputs cannot be edited. This is "
                               "only the slowest of those that were generated.")});
  }
  return notes;
}

SteeredSource::Lesson SlowestSource::study(const judge::Trial& trial) {
  if (mutator_ == nullptr) return {};
  // While times are too short to tell apart, the longer input is the better bet.
  const double for_length = 2e-4 * std::bit_width(trial.test.input.size());
  return [this, parent = Parent{trial.test.input, trial.judgement.cpu_seconds + for_length}] {
    keep(parent);
  };
}

void SlowestSource::keep(Parent parent) {
  constexpr size_t kParents = 8;
  parents_.push_back(std::move(parent));
  if (parents_.size() <= kParents) return;
  parents_.erase(
      std::min_element(parents_.begin(), parents_.end(),
                       [](const Parent& a, const Parent& b) { return a.seconds < b.seconds; }));
}

}  // namespace grader::search
