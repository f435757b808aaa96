#include "reference/mistake_forms.h"

#include <algorithm>

#include "reference/mistake_words.h"

namespace grader::marble {
namespace {

using enum Form::Part;
using enum Form::Pairing;

class FormList {
 public:
  explicit FormList(const Variant& variant)
      : variant_(variant),
        limited_(variant.limit == kTiltLimit),
        counts_(variant.asks != Variant::Asks::kWhether) {}

  std::vector<Form> build() {
    add_tilt_forms();
    add_limit_forms();
    add_output_forms();
    add_search_forms();
    return std::move(forms_);
  }

 private:
  void add(std::string_view id, Form::Part part, std::function<void(Flaws&)> apply,
           Form::Pairing pairing = kOrdinary) {
    forms_.push_back({&mistake_named(id), part, pairing, std::move(apply)});
  }

  // One form for each value of a field.
  template <typename Value>
  void add_values(std::string_view id, Form::Part part, Value Flaws::*field,
                  std::initializer_list<Value> values, Form::Pairing pairing = kOrdinary) {
    for (const Value value : values) {
      add(
          id, part, [=](Flaws& flaws) { flaws.*field = value; }, pairing);
    }
  }

  // One form for each value of a field and each order of directions.
  template <typename Value>
  void add_orders(std::string_view id, Form::Part part, Value Flaws::*field,
                  std::initializer_list<Value> values, Form::Pairing pairing) {
    for (const Value value : values) {
      for (const DirectionOrder& order : direction_orders()) {
        add(
            id, part,
            [=](Flaws& flaws) {
              flaws.*field = value;
              flaws.order = order;
            },
            pairing);
      }
    }
  }

  void add_tilt_forms() {
    using Skip = Flaws::Skip;
    using Meeting = Flaws::Meeting;
    using BothFall = Flaws::BothFall;
    add_values("red-must-move", kSkipping, &Flaws::skip, {Skip::kRedAtWall, Skip::kRedStill},
               kFrequent);
    add_values("both-must-move", kSkipping, &Flaws::skip,
               {Skip::kEitherAtWall, Skip::kEitherStill, Skip::kEitherStillUnlessWon});
    add_values("both-fall-wins", kBothFall, &Flaws::both_fall, {BothFall::kWins});
    add_values("both-fall-stops-short", kBothFall, &Flaws::both_fall, {BothFall::kStopShort});
    add_values("fallen-marble-blocks", kBothFall, &Flaws::both_fall, {BothFall::kFirstBlocks});
    add_values("continues-after-blue-falls", kBlueFalls, &Flaws::blue_falls,
               {Flaws::BlueFalls::kVanishes, Flaws::BlueFalls::kRollsOut});
    add_values("fixed-move-order", kMeeting, &Flaws::meeting,
               {Meeting::kRedFirst, Meeting::kBlueFirst});
    add_values("collision-reversed", kMeeting, &Flaws::meeting,
               {Meeting::kReversed, Meeting::kRedBehind, Meeting::kBlueBehind});
    add_values("marbles-overlap", kMeeting, &Flaws::meeting, {Meeting::kOverlap});
    add_values("ignores-blue", kMeeting, &Flaws::meeting, {Meeting::kNoBlue});
    add("start-cells-block", kObstacles,
        [](Flaws& flaws) { flaws.red_start_blocks = flaws.blue_start_blocks = true; });
    add_values("start-cells-block", kObstacles, &Flaws::red_start_blocks, {true});
    add_values("start-cells-block", kObstacles, &Flaws::blue_start_blocks, {true});
  }

  void add_late_limit(std::string_view id, int limit) {
    using enum Flaws::Grace;
    for (const Flaws::Grace grace : {kFirstQueued, kFirstQueuedWithLosses, kFirstExpanded}) {
      for (const DirectionOrder& order : direction_orders()) {
        const auto apply = [=](Flaws& flaws) {
          flaws.limit = limit;
          flaws.grace = grace;
          flaws.order = order;
        };
        add(id, kLimit, apply, kAlone);
      }
    }
  }

  void add_limit_forms() {
    using Grace = Flaws::Grace;
    if (limited_) {
      add_values("allows-11-tilts", kLimit, &Flaws::limit, {kTiltLimit + 1}, kFrequent);
      add_orders("allows-11-tilts", kLimit, &Flaws::grace,
                 {Grace::kFirstQueued, Grace::kFirstQueuedWithLosses, Grace::kFirstExpanded},
                 kOneOfMany);
      add_values("allows-11-tilts", kLimit, &Flaws::grace, {Grace::kSometimes});
      add_values("stops-at-9-tilts", kLimit, &Flaws::limit, {kTiltLimit - 1});
      // The search ends at the first position that is too deep, and that depth is one off too.
      add_late_limit("allows-11-tilts", kTiltLimit + 1);
      add_late_limit("stops-at-9-tilts", kTiltLimit - 1);
    }
    // The stored boards go at least one tilt deeper than this.
    constexpr int kDeepestCap = 83;
    for (int cap = kTiltLimit + 1; !limited_ && cap <= kDeepestCap; ++cap) {
      add_values("guessed-depth-cap", kLimit, &Flaws::limit, {cap}, kOneOfMany);
    }
    for (const Variant& sibling : kVariants) {
      if (sibling.id == variant_.id) continue;
      add("sibling-problem", kLimit, [sibling](Flaws& flaws) {
        flaws.asks = sibling.asks;
        flaws.limit = sibling.limit;
      });
    }
    for (const int shift : {-1, 1}) {
      if (counts_) add_values("count-off-by-one", kLimit, &Flaws::count_shift, {shift});
      if (!counts_ || !limited_) continue;
      // The limit is tested on the wrong count too.
      add("count-off-by-one", kLimit, [shift](Flaws& flaws) {
        flaws.count_shift = shift;
        flaws.limit -= shift;
      });
    }
  }

  void add_output_forms() {
    using NoAnswer = Flaws::NoAnswer;
    add_values("debug-output", kExtra, &Flaws::extra, {Flaws::Extra::kBefore}, kFrequent);
    add_values("extra-output", kExtra, &Flaws::extra, {Flaws::Extra::kAfter});
    add_values("silent-when-unsolvable", kNoAnswer, &Flaws::no_answer, {NoAnswer::kSilent});
    if (counts_) {
      add_values("zero-for-unsolvable", kNoAnswer, &Flaws::no_answer, {NoAnswer::kZero});
      add_values("sentinel-for-unsolvable", kNoAnswer, &Flaws::no_answer, {NoAnswer::kSentinel});
    } else {
      add_values("minus-one-for-unsolvable", kNoAnswer, &Flaws::no_answer, {NoAnswer::kMinusOne});
    }
  }

  void add_search_forms() {
    using enum Flaws::Search;
    add_orders("visited-red-only", kSearch, &Flaws::search,
               {kVisitedByRed, kVisitedByRedAfterStart}, kOneOfMany);
    add_orders("board-not-restored", kSearch, &Flaws::search, {kTiltsCarryOver}, kAlone);
    if (limited_)
      add_orders("board-not-restored", kSearch, &Flaws::search, {kStaleMarbles}, kAlone);
    // Where no count is printed, a way that is not the shortest is no fault in itself.
    add_orders(counts_ ? "first-answer-dfs" : "dfs-never-revisits", kSearch, &Flaws::search,
               {kDepthFirstVisited}, kAlone);
    if (limited_ && counts_) {
      add_orders("first-answer-dfs", kSearch, &Flaws::search,
                 {kDepthFirst, kDepthFirstIfMoved, kDepthFirstTurning, kDepthFirstByDepth}, kAlone);
    }
  }

  const Variant& variant_;
  const bool limited_;
  const bool counts_;
  std::vector<Form> forms_;
};

}  // namespace

Flaws right_program(const Variant& variant) {
  return {.asks = variant.asks, .limit = variant.limit};
}

std::vector<Form> mistake_forms(const Variant& variant) { return FormList(variant).build(); }

bool can_pair(const Form& a, const Form& b) {
  const auto [commoner, rarer] = std::minmax(a.pairing, b.pairing);
  return a.part != b.part && (rarer <= kOrdinary || (rarer == kOneOfMany && commoner == kFrequent));
}

}  // namespace grader::marble
