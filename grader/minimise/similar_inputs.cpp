#include "grader/minimise/similar_inputs.h"

#include <algorithm>
#include <utility>

namespace grader::minimise {
namespace {

constexpr size_t kEachKindPerRound = 40;
constexpr size_t kMostPassesCompared = 1500;

// Keeps a random sample of bounded size that favours recent inputs.
void keep_sample(FeatureRanges::Sample& sample, const Features& input, Random& random) {
  if (sample.size() < kMostPassesCompared) {
    sample.push_back(&input);
  } else {
    sample[random.below(sample.size())] = &input;
  }
}

}  // namespace

SimilarInputs::SimilarInputs(search::Executor& executor, const Target& target)
    : executor_(executor),
      extractor_(*executor.problem().feature_extractor()),
      mutator_(executor.problem().mutator()),
      target_(target),
      random_(executor.seed()) {}

void SimilarInputs::catch_up() {
  const std::deque<search::LoggedRun>& all = executor_.log().runs();
  for (; runs_seen_ < all.size(); ++runs_seen_) {
    const search::LoggedRun& run = all[runs_seen_];
    if (!run.test) continue;
    if (target_.shows(run)) {
      failures_.push_back(&run);
      failing_.push_back(&executor_.log().features(run));
    } else if (!run.failed()) {
      const Features& features = executor_.log().features(run);
      keep_sample(passing_, features, random_);
      if (run.searched) keep_sample(searched_passing_, features, random_);
    }
  }
}

std::vector<std::string> SimilarInputs::propose(int64_t size) {
  catch_up();
  std::vector<std::string> round;
  if (failures_.empty()) return round;
  const FeatureRanges ranges(failing_, passing_);
  add_seeds(ranges, size, round);
  for (size_t i = 0; i < kEachKindPerRound; ++i) {
    round.push_back(climbed(ranges, shrunk_below(pick_failure(size), size), 3));
    round.push_back(climbed(ranges, shrunk_below(pick_failure(size), size), 80));
    const std::string& failure = pick_failure(size);
    round.push_back(random_.chance(0.15) ? mutator_->grow(failure, random_)
                                         : mutator_->vary(failure, random_));
  }
  return round;
}

std::vector<Phrase> SimilarInputs::shared_features() {
  constexpr size_t kFewestFailures = 12;
  catch_up();
  if (failures_.size() < kFewestFailures) return {};
  return FeatureRanges(failing_, searched_passing_).explain(extractor_);
}

// A tournament that favours small failures and, among those near `size`, recent ones, so that
// the variations travel instead of circling one input.
const std::string& SimilarInputs::pick_failure(int64_t size) {
  const int64_t near = random_.chance(0.5) ? size : size + size / 4;
  size_t best = random_.below(failures_.size());
  for (int round = static_cast<int>(random_.below(8)); round > 0; --round) {
    const size_t other = random_.below(failures_.size());
    const int64_t other_size = std::max(near, failing_[other]->size);
    const int64_t best_size = std::max(near, failing_[best]->size);
    if (other_size < best_size || (other_size == best_size && other > best)) best = other;
  }
  return failures_[best]->test.value().input;
}

void SimilarInputs::add_seeds(const FeatureRanges& ranges, int64_t size,
                              std::vector<std::string>& round) {
  if (!seeds_) {
    seeds_.emplace();
    for (const std::string& input : executor_.problem().seed_inputs()) {
      Features features = extractor_.describe(input);
      if (features.size >= size) break;
      seeds_->emplace_back(&input, std::move(features));
    }
  }
  std::erase_if(
      *seeds_, [&](const auto& seed) { return seed.first == nullptr || seed.second.size >= size; });
  std::vector<std::pair<double, size_t>> ranking;
  for (size_t i = 0; i < seeds_->size(); ++i)
    ranking.emplace_back(ranges.distance((*seeds_)[i].second), i);
  std::sort(ranking.begin(), ranking.end());
  for (size_t rank = 0; rank < ranking.size() && round.size() < kEachKindPerRound; ++rank) {
    const std::string* input = std::exchange((*seeds_)[ranking[rank].second].first, nullptr);
    if (executor_.log().find(*input) == nullptr) round.push_back(*input);
  }
}

std::string SimilarInputs::shrunk_below(std::string input, int64_t size) {
  // Growing first reaches shapes that are longer one way, yet smaller.
  if (random_.chance(0.25)) input = mutator_->grow(input, random_);
  while (true) {
    std::string smaller = mutator_->shrink(input, random_);
    if (smaller == input || extractor_.describe(smaller).size < size) return smaller;
    input = std::move(smaller);
  }
}

std::string SimilarInputs::climbed(const FeatureRanges& ranges, std::string input, int steps) {
  const auto cost = [&](const std::string& candidate) {
    constexpr double kAlreadyRun = 0.5;
    return ranges.distance(extractor_.describe(candidate)) +
           (executor_.log().find(candidate) != nullptr ? kAlreadyRun : 0);
  };
  double least = cost(input);
  for (int step = 0; step < steps && least > 0; ++step) {
    std::string next = mutator_->vary(input, random_);
    const double next_cost = cost(next);
    if (next_cost > least) continue;
    least = next_cost;
    input = std::move(next);
  }
  return input;
}

}  // namespace grader::minimise
