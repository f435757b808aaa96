#include "grader/search/heavy_inputs.h"

#include "grader/base/pool.h"

namespace grader::search {
namespace {

constexpr uint64_t kMostFamilies = 300;
// Inputs this short cost too little to choose among.
constexpr size_t kShortInput = 16 << 10;
// A trial is so many times shorter than the largest input.
constexpr int64_t kTrialDivisor = 16;

}  // namespace

HeavyInputs::HeavyInputs(Executor& executor, const Scaler& scaler, double seconds)
    : executor_(executor), scaler_(scaler) {
  plain_ = largest_of(1);
  if (plain_ && plain_->input.size() > kShortInput && seconds > 0)
    rank_families(plain_->input, seconds);
}

std::optional<Case> HeavyInputs::largest_of(uint64_t family) const {
  const auto input = scaler_.member(family, Scaler::kFullSize, executor_.seed());
  std::optional<Case> test = input ? executor_.problem().admit_to_search(*input) : std::nullopt;
  // If the reference copes with other inputs of this size, the real tests hold no such input.
  if (!test || (test->unanswerable && plain_ && !plain_->unanswerable)) return std::nullopt;
  test->name = "family " + std::to_string(family);
  test->group = kSearchGroup;
  test->origin = Origin::kSearched;
  return test;
}

void HeavyInputs::rank_families(const std::string& largest, double seconds) {
  constexpr double kShareOfLimit = 0.1;
  int64_t size = 1;
  for (const Dimension& each : scaler_.scalable(largest).dimensions)
    size = std::max(size, each.is_count ? each.value / kTrialDivisor : 0);
  // A table shrinks along both its sides.
  if (scaler_.member(1, size, 1).value_or("").size() < largest.size() / kTrialDivisor / 4)
    size *= 4;
  const Stopwatch clock;
  std::vector<std::pair<double, uint64_t>> times;
  uint64_t last = 1;
  run_in_order(executor_.jobs(), [&]() -> Task {
    if (last == kMostFamilies || clock.seconds() > seconds) return {};
    return [&, family = ++last]() -> Delivery {
      const auto input = scaler_.member(family, size, executor_.seed());
      if (!input) return [] { return true; };
      const judge::Judgement run =
          executor_.runner().screen({.input = *input, .unanswerable = true}, kShareOfLimit);
      return [&, family, taken = run.cpu_seconds] {
        times.emplace_back(taken, family);
        executor_.count_run();
        return true;
      };
    };
  });
  std::ranges::sort(times);
  for (const auto& [taken, family] : times) ranked_.push_back(family);
}

// Every third is taken in plain order, since an overflow need not be slow.
PendingCase HeavyInputs::next() {
  uint64_t family = 0;
  while (family == 0 || std::ranges::count(taken_, family) > 0) {
    if (ranked_.empty() || taken_.size() % 3 == 2) {
      family = ++in_order_;
      if (family > kMostFamilies) return {};
    } else {
      family = ranked_.back();
      ranked_.pop_back();
    }
  }
  taken_.push_back(family);
  return [this, family] { return family == 1 ? plain_ : largest_of(family); };
}

}  // namespace grader::search
