#include "grader/check/lookalikes.h"

#include <algorithm>
#include <utility>

namespace grader {
namespace {

constexpr size_t kEachKindPerRound = 40;
constexpr size_t kMostPassesCompared = 1500;

// Keeps a random sample of bounded size that favours recent inputs.
void keep_sample(Likeness::Profiles& sample, const Profile& input, Random& random) {
  if (sample.size() < kMostPassesCompared) {
    sample.push_back(&input);
  } else {
    sample[random.below(sample.size())] = &input;
  }
}

}  // namespace

Lookalikes::Lookalikes(Bench& bench, const Theory& theory, const Symptom& symptom)
    : bench_(bench),
      explorer_(*bench.problem.explorer()),
      theory_(theory),
      symptom_(symptom),
      random_(bench.plan.seed) {}

void Lookalikes::catch_up() {
  const std::deque<Observation>& all = bench_.ledger.observations();
  for (; observations_seen_ < all.size(); ++observations_seen_) {
    const Observation& observation = all[observations_seen_];
    if (!observation.test) continue;
    if (theory_.shows(observation, symptom_)) {
      failures_.push_back(&observation);
      failing_.push_back(&bench_.ledger.profile(observation));
    } else if (!observation.failed()) {
      const Profile& profile = bench_.ledger.profile(observation);
      keep_sample(passing_, profile, random_);
      if (observation.surveyed) keep_sample(surveyed_passing_, profile, random_);
    }
  }
}

std::vector<std::string> Lookalikes::propose(int64_t size) {
  catch_up();
  std::vector<std::string> round;
  if (failures_.empty()) return round;
  const Likeness likeness(failing_, passing_);
  add_landmarks(likeness, size, round);
  for (size_t i = 0; i < kEachKindPerRound; ++i) {
    round.push_back(climbed(likeness, squeezed_below(pick_failure(size), size), 3));
    round.push_back(climbed(likeness, squeezed_below(pick_failure(size), size), 80));
    const std::string& failure = pick_failure(size);
    round.push_back(random_.chance(0.15) ? explorer_.stretch(failure, random_)
                                         : explorer_.vary(failure, random_));
  }
  return round;
}

std::vector<Phrase> Lookalikes::shared_traits() {
  constexpr size_t kFewestFailures = 12;
  catch_up();
  if (failures_.size() < kFewestFailures) return {};
  return Likeness(failing_, surveyed_passing_).explain(explorer_);
}

// A tournament that favours small failures and, among those near `size`, recent ones, so that
// the variations travel instead of circling one input.
const std::string& Lookalikes::pick_failure(int64_t size) {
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

void Lookalikes::add_landmarks(const Likeness& likeness, int64_t size,
                               std::vector<std::string>& round) {
  if (!landmarks_) {
    landmarks_.emplace();
    for (const std::string& input : explorer_.landmarks()) {
      Profile profile = explorer_.describe(input);
      if (profile.size >= size) break;
      landmarks_->emplace_back(&input, std::move(profile));
    }
  }
  std::erase_if(*landmarks_, [&](const auto& landmark) {
    return landmark.first == nullptr || landmark.second.size >= size;
  });
  std::vector<std::pair<double, size_t>> ranking;
  for (size_t i = 0; i < landmarks_->size(); ++i)
    ranking.emplace_back(likeness.distance((*landmarks_)[i].second), i);
  std::sort(ranking.begin(), ranking.end());
  for (size_t rank = 0; rank < ranking.size() && round.size() < kEachKindPerRound; ++rank) {
    const std::string* input = std::exchange((*landmarks_)[ranking[rank].second].first, nullptr);
    if (bench_.ledger.find(*input) == nullptr) round.push_back(*input);
  }
}

std::string Lookalikes::squeezed_below(std::string input, int64_t size) {
  // Stretching first reaches shapes that are longer one way, yet smaller.
  if (random_.chance(0.25)) input = explorer_.stretch(input, random_);
  while (true) {
    std::string smaller = explorer_.squeeze(input, random_);
    if (smaller == input || explorer_.describe(smaller).size < size) return smaller;
    input = std::move(smaller);
  }
}

std::string Lookalikes::climbed(const Likeness& likeness, std::string input, int steps) {
  const auto cost = [&](const std::string& candidate) {
    constexpr double kAlreadyRun = 0.5;
    return likeness.distance(explorer_.describe(candidate)) +
           (bench_.ledger.find(candidate) != nullptr ? kAlreadyRun : 0);
  };
  double least = cost(input);
  for (int step = 0; step < steps && least > 0; ++step) {
    std::string next = explorer_.vary(input, random_);
    const double next_cost = cost(next);
    if (next_cost > least) continue;
    least = next_cost;
    input = std::move(next);
  }
  return input;
}

}  // namespace grader
