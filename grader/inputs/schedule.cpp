#include "grader/inputs/schedule.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <mutex>
#include <numeric>

namespace grader::inputs {
namespace {

// As likely to have any number of binary digits as any other.
int64_t of_any_magnitude(Random& random, int64_t most) {
  const int64_t top = most >> random.below(std::bit_width(static_cast<uint64_t>(most)));
  return random.between(top / 2 + 1, top);
}

class GeneratedSearch : public CaseSource {
 public:
  GeneratedSearch(SearchParts parts, uint64_t seed) : parts_(std::move(parts)), seed_(seed) {}

  PendingCase next() override {
    if (parts_.maker == nullptr) return {};
    const uint64_t index = count_++;
    // Every other case is the next of the smallest inputs, while they last.
    const input::SmallInputs* small = parts_.small_inputs;
    if (lists_all()) {
      if (index >= small->count()) return {};
      return [small, place = next_listed(index)] { return small_case(*small, place); };
    }
    if (small != nullptr && index % 2 == 0 && index / 2 < small->count()) {
      return [small, place = index / 2] { return small_case(*small, place); };
    }
    return [this, index] { return make(index); };
  }

  bool claim(const std::string& /*input*/) override { return !lists_all(); }

  int64_t covered_size(uint64_t count) const override {
    if (parts_.small_inputs == nullptr) return 0;
    int64_t covered = 0;
    for (const Enumerator::Tier& tier : parts_.small_inputs->tiers()) {
      if (tier.end <= (count + 1) / 2 || (lists_all() && count >= parts_.small_inputs->count()))
        covered = tier.size;
    }
    return covered;
  }

  std::vector<Note> notes() const override { return parts_.notes(); }

 private:
  bool lists_all() const {
    return parts_.small_inputs != nullptr && parts_.small_inputs->is_complete();
  }

  // The smallest that is left and one at random take turns.
  uint64_t next_listed(uint64_t index) {
    if (index == 0) {
      unlisted_.resize(parts_.small_inputs->count());
      std::iota(unlisted_.rbegin(), unlisted_.rend(), 0);
    }
    const auto chosen =
        index % 2 == 0
            ? unlisted_.end() - 1
            : unlisted_.begin() + Random(seed_, index).between(0, std::ssize(unlisted_) - 1);
    const uint64_t place = *chosen;
    unlisted_.erase(chosen);
    return place;
  }

  std::optional<Case> make(uint64_t index) {
    const int64_t size = search_size(*parts_.maker, seed_, index, ceiling_);
    std::optional<Case> made = parts_.maker->make(
        search_recipe(size, seed_, index), generator_seed(seed_, kFirstSearchNumber + index));
    if (made) made = parts_.answered(std::move(*made));
    if (!made) return std::nullopt;
    made->group = kSearchGroup;
    if (made->unanswerable) ceiling_ = std::clamp<int64_t>(size * 3 / 4, 1, ceiling_);
    return made;
  }

  SearchParts parts_;
  uint64_t seed_;
  uint64_t count_ = 0;
  std::vector<uint64_t> unlisted_;
  // All but the rare large cases stay within this size.
  std::atomic<int64_t> ceiling_ = INT64_MAX;
};

// Makes the suite's cases in order, each once, since a case that repeats an earlier one is left
// out.
class GeneratedSuite {
 public:
  GeneratedSuite(const CaseMaker& maker, uint64_t seed)
      : maker_(maker), seed_(seed), recipes_(suite_recipes(maker)) {}

  size_t size() const { return recipes_.size(); }

  const char* group(size_t index) const {
    const int64_t largest = maker_.largest_size();
    return largest > 0 && recipes_[index].size == largest ? kLargestGroup : kGeneratedGroup;
  }

  std::optional<Case> at(size_t index) {
    const std::lock_guard lock(mutex_);
    for (size_t next = made_.size(); next <= index; ++next) {
      std::optional<Case> made = maker_.make(recipes_[next], generator_seed(seed_, next + 1));
      const auto same = [&](const auto& earlier) {
        return earlier && earlier->input == made->input;
      };
      if (made && std::ranges::any_of(made_, same)) made.reset();
      if (made) made->group = group(next);
      made_.push_back(std::move(made));
    }
    return made_[index];
  }

 private:
  const CaseMaker& maker_;
  const uint64_t seed_;
  const std::vector<input::Recipe> recipes_;
  std::mutex mutex_;
  std::vector<std::optional<Case>> made_;
};

}  // namespace

uint64_t generator_seed(uint64_t seed, uint64_t number) {
  constexpr uint64_t kPrime = 2'147'483'647;
  return ((seed % kPrime + kPrime - 1) * 1'000'003 + number) % kPrime;
}

std::vector<input::Recipe> suite_recipes(const CaseMaker& maker) {
  const int64_t largest = maker.largest_size();
  using enum input::Pattern;
  std::vector<input::Recipe> recipes{{0, kLowest}, {0, kHighest}};
  for (const int64_t size : {1, 2, 3, 5}) recipes.insert(recipes.end(), 4, {size});
  for (const input::Pattern pattern :
       {kLowest, kHighest, kEqual, kAscending, kDescending, kExtremes})
    recipes.push_back({4, pattern});
  for (const int64_t size : {7, 7, 10, 10, 14, 20, 30, 100, 1000}) recipes.push_back({size});
  for (const input::Pattern pattern : {kRandom, kHighest, kAscending, kDescending})
    recipes.push_back({largest, pattern});
  if (maker.splits_a_budget()) {
    // Words this short are as many as can be while nearly all differ, so their hashes may collide.
    for (const int64_t length : {6, 8}) recipes.push_back({largest, kRandom, length});
    recipes.push_back({largest, kRandom, INT64_MAX});
  }
  for (input::Recipe& recipe : recipes) recipe.size = std::min(recipe.size, largest);
  return recipes;
}

int64_t search_size(const CaseMaker& maker, uint64_t seed, uint64_t index, int64_t ceiling) {
  Random random(seed, index);
  const int64_t largest = std::max<int64_t>(maker.largest_size(), 1);
  const auto grown = static_cast<int64_t>(3 + index / 8);
  const double roll = random.fraction();
  // The suite has had the largest. Here a large case costs about what the small ones so far did.
  if (roll < 0.01 && index >= 200) return of_any_magnitude(random, std::min(largest, 200 * grown));
  const int64_t size = roll < 0.2 ? of_any_magnitude(random, std::min<int64_t>(grown, 300))
                                  : random.between(1, std::min<int64_t>(grown, 9));
  return 1 + (size - 1) % std::min(largest, ceiling);
}

input::Recipe search_recipe(int64_t size, uint64_t seed, uint64_t index) {
  constexpr uint64_t kCasesForEachMember = 6;
  if (index % kCasesForEachMember != kCasesForEachMember - 1) return {size};
  return {.size = size, .pattern = input::Pattern::kRandom, .family = Random(seed, ~index).next()};
}

Case small_case(const input::SmallInputs& small, uint64_t place) {
  return {.name = fmt::format("small {}", place + 1),
          .group = kSearchGroup,
          .input = small.input_at(place),
          .origin = Origin::kSearched};
}

Suite generated_suite(const CaseMaker& maker, uint64_t seed) {
  const auto cases = std::make_shared<GeneratedSuite>(maker, seed);
  Suite suite;
  for (size_t i = 0; i < cases->size(); ++i)
    suite.push_back({cases->group(i), [cases, i] { return cases->at(i); }});
  return suite;
}

std::unique_ptr<CaseSource> generated_search(SearchParts parts, uint64_t seed) {
  return std::make_unique<GeneratedSearch>(std::move(parts), seed);
}

}  // namespace grader::inputs
