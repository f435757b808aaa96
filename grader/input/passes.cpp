#include "grader/input/passes.h"

#include <algorithm>
#include <bit>
#include <set>
#include <utility>

namespace grader::input {
namespace {

// A proposal starts short, since candidates after a success are wasted, and grows while none works.
constexpr size_t kShortestProposal = 1;
constexpr size_t kLongestProposal = 16;
// Bounds a proposal's memory, and the time between the caller's looks at the clock.
constexpr size_t kBytesPerProposal = 2 << 20;
// Up to this many things, runs of every length are tried at every offset.
constexpr size_t kFewThings = 10;
// Lowering tries each distance below this before it bisects.
constexpr uint64_t kNearDistances = 10;
// A pass over more things than this is held to the grain of the round.
constexpr size_t kManyThings = 100;
constexpr size_t kBulk = 2000;
constexpr size_t kFirstGrain = 8;
constexpr size_t kShortestPrefix = 16;
constexpr size_t kMostPairedThings = 20;

// Where a runner stands within its passes.
struct Cursor {
  size_t pass = 0;
  size_t thing = 0;
  // The length of runs; 0 before the first.
  uint64_t length = 0;
  // For lowering: the least distance not ruled out, and how many last steps down have been tried.
  uint64_t floor = 0;
  uint64_t steps = 0;
  // How many things the next cut to a prefix keeps.
  size_t prefix = kShortestPrefix;
  // Whether an edit of this pass, or in lowering of this thing, has worked.
  bool paid = false;
};

class PassRunner : public Reduction {
 public:
  PassRunner(std::string input, Planner planner)
      : current_(std::move(input)), planner_(std::move(planner)) {
    plan();
  }

  std::vector<std::string> propose() override {
    proposal_.clear();
    resume_at_.clear();
    size_t bytes = 0;
    while (proposal_.size() < proposal_length_ && bytes < kBytesPerProposal) {
      if (cursor_.pass >= passes_.size()) {
        if ((!changed_ && !held_back_) || !proposal_.empty()) break;
        if (!changed_) grain_ *= 4;
        cursor_ = {};
        changed_ = held_back_ = false;
        continue;
      }
      const Cursor before = cursor_;
      Candidate candidate = step(passes_[cursor_.pass]);
      bytes += current_.size();
      if (!candidate || *candidate == current_) continue;
      proposal_.push_back(std::move(*candidate));
      resume_at_.push_back(before);
    }
    proposal_length_ = std::min(proposal_length_ + 1, kLongestProposal);
    // An empty proposal would mean the end. The caller skips this one as no smaller.
    if (proposal_.empty() && bytes >= kBytesPerProposal) return {current_};
    return proposal_;
  }

  void adopt(size_t index) override {
    current_ = std::move(proposal_.at(index));
    cursor_ = resume_at_.at(index);
    cursor_.steps = 0;
    cursor_.paid = true;
    plan();
    changed_ = true;
    proposal_length_ = kShortestProposal;
  }

 private:
  void plan() {
    passes_ = planner_(current_);
    // Fine steps in a short part would each pay for the bulk of a long one.
    std::stable_partition(passes_.begin(), passes_.end(), [](const Pass& pass) {
      return pass.style == Pass::Style::kRuns && pass.count > kBulk;
    });
    std::stable_partition(passes_.begin(), passes_.end(),
                          [](const Pass& pass) { return !pass.last_resort; });
  }

  // The candidate at the cursor, which moves on as if it did not work.
  Candidate step(const Pass& pass) {
    if (pass.last_resort && changed_ && !cursor_.paid) return next_pass();
    if (pass.style == Pass::Style::kRuns) return step_through_runs(pass);
    if (cursor_.thing >= pass.count) return next_pass();
    if (!pass.last_resort && too_fine(pass, 1)) return hold_back();
    if (pass.style == Pass::Style::kSlide) return step_slide(pass);
    if (pass.style == Pass::Style::kLower) return step_lower(pass);
    return pass.edit(cursor_.thing++, 0);
  }

  Candidate next_pass() {
    cursor_ = {.pass = cursor_.pass + 1};
    return std::nullopt;
  }

  Candidate next_thing() {
    cursor_ = {.pass = cursor_.pass, .thing = cursor_.thing + 1};
    return std::nullopt;
  }

  bool too_fine(const Pass& pass, size_t length) const {
    return pass.count > kManyThings && length < pass.count / grain_;
  }

  Candidate hold_back() {
    held_back_ = true;
    return next_pass();
  }

  Candidate step_through_runs(const Pass& pass) {
    if (pass.count == 0) return next_pass();
    // Short prefixes cost next to nothing, and most failures of large inputs show in one.
    if (cursor_.length == 0 && pass.count > kManyThings && cursor_.prefix < pass.count / 2) {
      const size_t kept = std::exchange(cursor_.prefix, cursor_.prefix * 4);
      return pass.edit(kept, pass.count - kept);
    }
    const bool few = pass.count <= kFewThings;
    if (cursor_.length == 0 || cursor_.length > pass.count) cursor_.length = pass.count;
    if (cursor_.thing >= pass.count) {
      if (cursor_.length == 1) return next_pass();
      cursor_.length = few ? cursor_.length - 1 : std::bit_floor(cursor_.length - 1);
      cursor_.thing = 0;
      if (too_fine(pass, cursor_.length)) return hold_back();
    }
    const size_t first = cursor_.thing;
    cursor_.thing += few ? 1 : cursor_.length;
    return pass.edit(first, std::min(cursor_.length, pass.count - first));
  }

  // Small distances, then bisection, then two steps down for when only every other value fails.
  Candidate step_lower(const Pass& pass) {
    const uint64_t distance = pass.distance(cursor_.thing);
    const std::pair place(cursor_.thing, distance);
    const bool near = cursor_.floor < kNearDistances;
    if (cursor_.floor < distance && (near || !bisected_.contains(place))) {
      const uint64_t tried = cursor_.floor + (near ? 0 : (distance - 1 - cursor_.floor) / 2);
      cursor_.floor = tried + 1;
      return pass.edit(cursor_.thing, tried);
    }
    if (++cursor_.steps <= 2 && distance > kNearDistances)
      return pass.edit(cursor_.thing, distance - cursor_.steps);
    bisected_.insert(place);
    return next_thing();
  }

  Candidate step_slide(const Pass& pass) {
    if (cursor_.paid) return step_lower(pass);
    const uint64_t distance = pass.distance(cursor_.thing);
    if (++cursor_.steps > std::min<uint64_t>(distance, 2)) return next_thing();
    return pass.edit(cursor_.thing, distance - cursor_.steps);
  }

  std::string current_;
  Planner planner_;
  std::vector<Pass> passes_;
  Cursor cursor_;
  bool changed_ = false;
  // An edit of many things takes at least one part in this many, until such edits stop working.
  size_t grain_ = kFirstGrain;
  bool held_back_ = false;
  // Things that came to rest at a distance. Bisecting them again each round would rarely pay.
  std::set<std::pair<size_t, uint64_t>> bisected_;

  std::vector<std::string> proposal_;
  std::vector<Cursor> resume_at_;
  size_t proposal_length_ = kShortestProposal;
};

}  // namespace

Pass pair_deletions(size_t count, const std::function<Candidate(size_t, size_t)>& erase) {
  return {.count = count <= kMostPairedThings ? count * count : 0,
          .edit =
              [count, erase](size_t pair, uint64_t) {
                const size_t early = pair / count;
                const size_t late = pair % count;
                return early + 1 < late ? erase(early, late) : std::nullopt;
              },
          .last_resort = true};
}

std::unique_ptr<Reduction> run_passes(std::string input, Planner planner) {
  return std::make_unique<PassRunner>(std::move(input), std::move(planner));
}

}  // namespace grader::input
