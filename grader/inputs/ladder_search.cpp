#include "grader/inputs/ladder_search.h"

#include <algorithm>
#include <deque>
#include <unordered_set>

#include "grader/base/interrupt.h"

namespace grader::inputs {
namespace {

// The cases that each rung has to itself before they take turns.
constexpr size_t kOpeningOfTightest = 10;
constexpr size_t kOpeningOfOthers = 4;
constexpr int64_t kOpeningWithSmallValues = 12;
// Large inputs start after so many cases, and come this often. All of the suite's are due before a
// guided search stops to compile.
constexpr uint64_t kCasesBeforeLarge = 56;
constexpr uint64_t kCasesForEachLarge = 4;
constexpr uint64_t kCasesForEachLateLarge = 60;
constexpr int64_t kLargestSmallSize = 100;
constexpr int kRepeatsToRetire = 200;
constexpr int kDeadEndsToRetire = 5;

// Inputs are made in next(), and not by the workers, so that the seed alone decides which repeat.
class LadderSearch : public CaseSource {
 public:
  LadderSearch(const Guess& guess, const Validation& validation, SearchParts parts,
               const std::vector<std::string>& known, uint64_t seed)
      : parts_(std::move(parts)), seed_(seed) {
    for (const std::string& input : known) seen_.insert(std::hash<std::string>()(input));
    for (const input::Description* description : guess.descriptions()) {
      turns_.insert(turns_.end(), streams_.empty() ? kOpeningOfTightest : kOpeningOfOthers,
                    streams_.size());
      streams_.push_back({case_maker(*description, validation)});
    }
    plan_recipes();
  }

  PendingCase next() override {
    std::optional<Case> made = next_large();
    while (!made && !std::ranges::all_of(streams_, &Stream::retired))
      made = next_small(streams_[next_turn()]);
    while (!made && !large_.empty()) made = take_large();
    if (!made) return {};
    ++count_;
    made->group = kSearchGroup;
    return [this, test = std::move(*made)] { return parts_.answered(test); };
  }

  bool claim(const std::string& input) override {
    return seen_.insert(std::hash<std::string>()(input)).second;
  }

  std::vector<Note> notes() const override {
    std::vector<Note> notes = parts_.notes();
    for (const Stream& stream : streams_) {
      for (const Note& note : stream.maker->notes()) add_note(notes, note);
    }
    return notes;
  }

 private:
  // The inputs of one rung.
  struct Stream {
    std::unique_ptr<CaseMaker> maker;
    std::deque<input::Recipe> opening;
    uint64_t drawn = 0;
    int dead_ends = 0;
    bool retired = false;
    bool rejected = false;
  };
  struct Large {
    size_t rung;
    input::Recipe recipe;
    uint64_t gap;  // In cases, before the next.
  };

  // A rung between the tightest and the widest has no large inputs that those two lack.
  void plan_recipes() {
    using enum input::Pattern;
    const auto add_large = [&](const input::Recipe& recipe, uint64_t gap) {
      large_.push_back({0, recipe, gap});
      if (streams_.size() > 1) large_.push_back({streams_.size() - 1, recipe, gap});
    };
    // One large number can take a slow program, or its reference, much of the search's time.
    for (int64_t i = 0; i < kOpeningWithSmallValues; ++i) {
      streams_[0].opening.push_back(
          {.size = 1 + i / 3, .most_steps = 1'000'000, .reach = uint64_t{8} << (i / 2)});
    }
    const CaseMaker& maker = *streams_[0].maker;
    for (const input::Recipe& recipe : suite_recipes(maker)) {
      if (recipe.size > kLargestSmallSize) {
        add_large(recipe, kCasesForEachLarge);
        continue;
      }
      for (Stream& stream : streams_) stream.opening.push_back(recipe);
    }
    for (const input::Pattern pattern : {kLowest, kExtremes, kLopsided, kEqual})
      add_large({maker.largest_size(), pattern}, kCasesForEachLateLarge);
  }

  // In a round, each rung has one turn more than the next.
  size_t next_turn() {
    if (turns_.empty()) {
      for (size_t rungs = streams_.size(); rungs > 0; --rungs) {
        for (size_t rung = 0; rung < rungs; ++rung) turns_.push_back(rung);
      }
    }
    const size_t rung = turns_.front();
    turns_.pop_front();
    return rung;
  }

  std::optional<Case> next_large() {
    std::optional<Case> made;
    while (!made && !large_.empty() && count_ >= large_due_) made = take_large();
    return made;
  }

  std::optional<Case> take_large() {
    const Large large = large_.front();
    large_.pop_front();
    std::optional<Case> made = if_new(streams_[large.rung], large.recipe);
    if (made) large_due_ = count_ + large.gap;
    return made;
  }

  std::optional<Case> next_small(Stream& stream) {
    const input::SmallInputs* small = parts_.small_inputs;
    const auto next_listed = [&]() -> std::optional<Case> {
      while (small != nullptr && listed_ < small->count()) {
        if (Case test = small_case(*small, listed_++); claim(test.input)) return test;
      }
      return std::nullopt;
    };
    if (auto listed = count_ % 3 == 2 ? next_listed() : std::nullopt) return listed;
    for (int repeats = 0; !stream.retired && repeats < kRepeatsToRetire; ++repeats) {
      const uint64_t index = stream.drawn++;
      input::Recipe recipe =
          search_recipe(search_size(*stream.maker, seed_, index, INT64_MAX), seed_, index);
      // The smallest sizes run out long before the rung does.
      recipe.size += repeats / 4;
      if (!stream.opening.empty()) {
        recipe = stream.opening.front();
        stream.opening.pop_front();
      }
      if (auto made = if_new(stream, recipe)) return made;
    }
    if (auto listed = next_listed()) return listed;
    stream.retired = true;
    return std::nullopt;
  }

  std::optional<Case> if_new(Stream& stream, const input::Recipe& recipe) {
    throw_if_interrupted();
    if (stream.rejected) return std::nullopt;
    try {
      std::optional<Case> made = stream.maker->make(recipe, generator_seed(seed_, ++number_));
      stream.dead_ends = 0;
      if (made && claim(made->input)) return made;
    } catch (const TooFewValid&) {
      stream.retired = stream.rejected = true;
    } catch (const UsageError&) {
      // Guessed rules may leave the generator no input of this size.
      if (recipe.reach == 0) stream.retired |= ++stream.dead_ends >= kDeadEndsToRetire;
    }
    return std::nullopt;
  }

  SearchParts parts_;
  uint64_t seed_;
  std::vector<Stream> streams_;
  std::deque<size_t> turns_;
  std::deque<Large> large_;
  std::unordered_set<size_t> seen_;  // The inputs' hashes.
  uint64_t count_ = 0;
  uint64_t number_ = 0;
  uint64_t listed_ = 0;
  uint64_t large_due_ = kCasesBeforeLarge;
};

}  // namespace

std::unique_ptr<CaseSource> ladder_search(const Guess& guess, const Validation& validation,
                                          SearchParts parts, const std::vector<std::string>& known,
                                          uint64_t seed) {
  return std::make_unique<LadderSearch>(guess, validation, std::move(parts), known, seed);
}

}  // namespace grader::inputs
