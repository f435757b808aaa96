#include "grader/search/slowest_source.h"

#include <algorithm>

namespace grader::search {

PendingCase SlowestSource::next() {
  if (parents_.empty() || random_.chance(0.2)) return search_->next();
  Parent& parent = parents_[random_.below(parents_.size())];
  // A parent that was only unlucky in its timing fades, as its children fail to match it.
  parent.seconds *= 0.99;
  Case test{fmt::format("mutation {}", ++mutations_), kSearchGroup,
            random_.chance(0.1) ? mutator_->grow(parent.input, random_)
                                : mutator_->vary(parent.input, random_)};
  return [test = std::move(test)] { return test; };
}

void SlowestSource::learn(const judge::Trial& passed) {
  constexpr size_t kParents = 8;
  if (mutator_ == nullptr) return;
  parents_.push_back({passed.test.input, passed.judgement.cpu_seconds});
  if (parents_.size() <= kParents) return;
  parents_.erase(
      std::min_element(parents_.begin(), parents_.end(),
                       [](const Parent& a, const Parent& b) { return a.seconds < b.seconds; }));
}

}  // namespace grader::search
