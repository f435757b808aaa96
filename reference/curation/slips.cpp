#include "reference/curation/slips.h"

#include "reference/flaws.h"
#include "reference/frontier.h"

namespace grader::marble {
namespace {

// One tilt in the middle of a search.
struct Moment {
  const Board& board;
  const Frontier& frontier;
  int index = 0;
  Direction direction = kLeft;
  Tilt next;

  Marbles from() const { return frontier[index].at; }
  Marbles before() const { return index == 0 ? Marbles{} : frontier[frontier[index].parent].at; }
};

enum class Effect {
  kSkip,
  kAbandonPosition,
  kSwapMarbles,
  kOverlap,
  kOverlookBlue,
  kRedStopsShort,
  kBlueStopsShort
};
using Trigger = std::function<bool(const Moment&)>;
using Key = std::function<int(const Board&, Marbles)>;

struct Mishandling {
  Trigger trigger = [](const Moment&) { return false; };
  Effect effect = Effect::kSkip;
  Key key = [](const Board&, Marbles at) { return state_key(at); };
  DirectionOrder order = kDirections;
};

void spoil(Tilt& next, Effect effect, Direction direction) {
  if (effect == Effect::kSwapMarbles) std::swap(next.red, next.blue);
  if (effect == Effect::kOverlap)
    next.red.end = next.blue.end = next.red_ahead ? next.red.end : next.blue.end;
  if (effect == Effect::kOverlookBlue) next.blue.fell = false;
  if (effect == Effect::kRedStopsShort && next.red.length > 0) step_back(next.red, direction);
  if (effect == Effect::kBlueStopsShort && next.blue.length > 0) step_back(next.blue, direction);
}

int search_with(const Mishandling& slip, const Board& board) {
  const auto key = [&](Marbles at) { return slip.key(board, at) % Frontier::kKeys; };
  Frontier& frontier = Frontier::start(board.start, key(board.start));
  for (int index = 0; index < frontier.size(); ++index) {
    for (const Direction direction : slip.order) {
      Moment moment{board, frontier, index, direction, tilt(board, frontier[index].at, direction)};
      if (slip.trigger(moment)) {
        if (slip.effect == Effect::kSkip) continue;
        if (slip.effect == Effect::kAbandonPosition) break;
        spoil(moment.next, slip.effect, direction);
      }
      if (moment.next.wins()) return frontier[index].depth + 1;
      if (!moment.next.loses())
        frontier.add(key(moment.next.after()), moment.next.after(), index, direction);
    }
  }
  return 0;
}

bool collide(const Moment& m) { return m.next.met && !m.next.red.fell; }

class SlipList {
 public:
  std::vector<Slip> build() {
    add_collisions_and_falls();
    add_prunings();
    add_far_cells_and_long_rolls();
    add_keys();
    add_capacities();
    return std::move(slips_);
  }

 private:
  using M = const Moment&;

  void add(const Mishandling& slip) {
    slips_.emplace_back([slip](const Board& board) { return search_with(slip, board); });
  }

  // In every direction, and in each one alone.
  void add_directed(const Trigger& trigger, std::initializer_list<Effect> effects) {
    for (const Effect effect : effects) {
      add({trigger, effect});
      for (const Direction only : kDirections) {
        add({[=](M m) { return m.direction == only && trigger(m); }, effect});
      }
    }
  }

  void add_in_orders(Mishandling slip) {
    constexpr size_t kEveryFew = 7;
    for (size_t i = 0; i < direction_orders().size(); i += kEveryFew) {
      slip.order = direction_orders()[i];
      add(slip);
    }
  }

  void add_collisions_and_falls() {
    using enum Effect;
    for (const bool red : {true, false}) {
      add_directed([=](M m) { return collide(m) && m.next.red_ahead == red; },
                   {kSkip, kSwapMarbles, kOverlap});
      add_directed([=](M m) { return collide(m) && m.next.red_ahead == red && m.from().touch(); },
                   {kSwapMarbles, kSkip});
      add_directed([=](M m) { return collide(m) && (red ? m.next.red : m.next.blue).length == 0; },
                   {kSwapMarbles});
      add_directed([=](M m) { return m.next.met && m.next.red.fell && m.next.red_ahead == red; },
                   {kOverlookBlue});
    }
    add_directed([](M m) { return m.next.met && m.next.red.fell && m.from().touch(); },
                 {kOverlookBlue});
    add_directed([](M m) { return m.next.met && m.next.red.fell && m.index > 0; }, {kOverlookBlue});
    add_directed([](M m) { return m.next.loses() && !m.next.met; },
                 {kOverlookBlue, kBlueStopsShort});
    add_in_orders({[](M m) { return m.next.loses(); }, kAbandonPosition});
    add_in_orders({[](M m) { return m.next.loses() && m.next.met; }, kAbandonPosition});
  }

  void add_prunings() {
    const std::vector<Trigger> triggers{
        [](M m) { return m.next.red.length == 0; },
        [](M m) { return m.next.blue.length == 0; },
        [](M m) { return m.index == 0; },
        [](M m) { return m.index == 0 && m.next.red.length == 0; },
        [](M m) { return m.next.red.length == 0 && m.from().red == m.before().red; },
        [](M m) { return m.next.red.length > 0 && m.next.red.end == m.before().red; },
        [](M m) { return m.next.red.length > 0 && m.next.red.end == m.board.start.red; },
        [](M m) { return m.next.blue.length > 0 && m.next.blue.end == m.board.start.blue; },
        [](M m) { return m.next.red.end == m.board.start.blue; },
        [](M m) { return m.next.blue.end == m.board.start.red; },
        [](M m) { return m.next.red.end == m.from().blue; },
        [](M m) { return m.next.blue.end == m.from().red; },
        [](M m) { return m.from().red + kStride[m.direction] == m.from().blue; },
        [](M m) { return m.from().blue + kStride[m.direction] == m.from().red; },
        [](M m) { return m.next.wins() && m.next.red.length == 1; },
        [](M m) { return m.next.wins() && m.next.blue.length == 0; },
        [](M m) { return m.next.wins() && m.frontier[m.index].depth == kTiltLimit - 1; },
        [](M m) {
          const auto line = m.direction < kUp ? row_of : column_of;
          return m.next.wins() && line(m.from().red) == line(m.from().blue);
        },
        [](M m) {
          const auto line = m.direction < kUp ? row_of : column_of;
          return !m.next.met && line(m.from().red) == line(m.from().blue);
        }};
    for (const Trigger& trigger : triggers) add_directed(trigger, {Effect::kSkip});
  }

  void add_far_cells_and_long_rolls() {
    for (const bool red : {true, false}) {
      const Effect stop_short = red ? Effect::kRedStopsShort : Effect::kBlueStopsShort;
      const auto own = [=](M m) { return red ? m.next.red : m.next.blue; };
      for (const int length : {5, 6, 7})
        add_directed([=](M m) { return own(m).length >= length; }, {stop_short});
      add_directed([=](M m) { return collide(m) && own(m).length >= 6; }, {Effect::kSwapMarbles});
      for (const auto line : {row_of, column_of}) {
        add({[=](M m) { return line(own(m).end) == kLongestSide - 2; }, stop_short});
        add({[=](M m) { return line(own(m).end) >= std::min(m.board.rows, m.board.columns); },
             stop_short});
        add({[=](M m) {
          return m.index == 0 && line(red ? m.from().red : m.from().blue) == kLongestSide - 2;
        }});
      }
      for (const int corner : {cell_at(1, 1), cell_at(1, 8), cell_at(8, 1), cell_at(8, 8)}) {
        add({[=](M m) { return own(m).end == corner; }});
      }
    }
  }

  void add_keys() {
    using B = const Board&;
    const auto packed = [](Marbles at, int width, int cells) {
      const auto number = [=](CellId cell) { return row_of(cell) * width + column_of(cell); };
      return number(at.red) * cells + number(at.blue);
    };
    std::vector<Key> keys{
        [](B, Marbles at) {
          return state_key({std::min(at.red, at.blue), std::max(at.red, at.blue)});
        },
        [](B, Marbles at) { return at.red + at.blue; },
        [](B, Marbles at) { return at.red ^ at.blue; },
        [](B, Marbles at) { return at.red * at.blue; },
        [](B, Marbles at) { return at.blue; },
        [](B, Marbles at) { return at.red * kCellCount + row_of(at.blue); },
        [](B, Marbles at) { return at.red * kCellCount + column_of(at.blue); },
        [](B, Marbles at) { return at.blue * kCellCount + row_of(at.red); },
        [](B, Marbles at) { return at.blue * kCellCount + column_of(at.red); },
        [](B, Marbles at) { return at.red * kCellCount + row_of(at.blue) + column_of(at.blue); },
        [=](B board, Marbles at) { return packed(at, board.rows, kCellCount); },
        [=](B board, Marbles at) { return packed(at, board.columns, board.rows); },
        [=](B board, Marbles at) { return packed(at, board.columns, board.columns); },
        [=](B board, Marbles at) { return packed(at, board.columns, board.rows * board.rows); },
        [=](B board, Marbles at) {
          return packed(at, board.columns, board.columns * board.columns);
        }};
    for (const int cells : {10, 16, 31, 32, 50, 64}) {
      keys.emplace_back([=](B, Marbles at) { return packed(at, kLongestSide, cells); });
      keys.emplace_back([=](B board, Marbles at) { return packed(at, board.columns, cells); });
    }
    for (const int buckets : {97, 101, 128, 256, 512, 1000, 1009, 1024}) {
      keys.emplace_back([=](B, Marbles at) { return state_key(at) % buckets; });
    }
    for (const Key& key : keys) add_in_orders({.key = key});
  }

  void add_capacities() {
    for (const int states : {16, 24, 32, 40, 50, 64, 81, 100, 128, 150, 200, 256, 300, 400, 512}) {
      add_in_orders({[=](M m) { return !m.next.wins() && m.frontier.size() >= states; }});
    }
    for (const int waiting : {4, 6, 8, 10, 12, 16, 20, 25, 32, 40, 50, 64, 100}) {
      add_in_orders({[=](M m) { return !m.next.wins() && m.frontier.size() - m.index > waiting; }});
    }
    // Red may stop on one cell only so often.
    for (const int visits : {2, 3, 4, 6, 8, 10}) {
      add_in_orders({[=](M m) {
        int seen = 0;
        for (int i = 0; i < m.frontier.size(); ++i) seen += m.frontier[i].at.red == m.next.red.end;
        return seen >= visits;
      }});
    }
  }

  std::vector<Slip> slips_;
};

}  // namespace

std::vector<Slip> synthetic_slips() { return SlipList().build(); }

}  // namespace grader::marble
