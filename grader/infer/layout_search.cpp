// A beam search that grows layouts a step at a time. The costs are the conventions of contests.
#include <algorithm>
#include <cmath>

#include "grader/base/interrupt.h"
#include "grader/base/text.h"
#include "grader/infer/layout.h"

namespace grader::infer {
namespace {

constexpr size_t kMostSteps = 20;
constexpr size_t kDeepestRepeat = 3;
constexpr int kMostSingles = 12;
constexpr size_t kMostCounters = 10;
constexpr size_t kMostLayouts = 24;
// A layout that costs this much more than the best is not worth keeping.
constexpr double kCostMargin = 3;
constexpr double kLineCost = 1;
constexpr double kSingleCost = 0.4;

// The first steps of a layout.
struct Prefix {
  Layout layout;
  Reading reading;
  // The repeats that have not ended, and the values that can be named at this point.
  std::vector<size_t> open;
  std::vector<int> visible;
  double rank = 0;

  double cost() const { return layout.cost + reading.surprise; }
};

struct Move {
  Step step;
  double cost;
};

bool looks_like_terminator(const Line& line, bool last) {
  const Token& first = line.tokens[0];
  if (!first.numeric) {
    static const std::vector<std::string> words = {"#",   "*",    ".",    "$",
                                                   "***", "stop", "quit", "eoi"};
    const std::string word = lower_case(first.text);
    return contains(words, word) || word.starts_with("end") || (last && word.ends_with("end"));
  }
  return std::ranges::all_of(line.tokens, [](const Token& token) {
    const double value = parse_number(token.text).value_or(1);
    return value == 0 || value == -1;
  });
}

// The counts that can be made from `values`, each with its cost.
std::vector<std::pair<Count, double>> counts_from(std::vector<int> values, const Prefix& prefix) {
  if (values.size() > kMostCounters) values.erase(values.begin() + 4, values.end() - 6);
  std::vector<std::pair<Count, double>> counts;
  const auto& steps = prefix.layout.steps;
  for (const int value : values) {
    // Counts come early on their line, and seldom measure both a block and what is in it.
    double cost = prefix.layout.counts_with(value) ? 0.25 : 0;
    for (const Step& step : steps) {
      if (value >= step.first_value && value < step.first_value + step.singles)
        cost += 0.04 * (value - step.first_value) + (step.singles > 4 ? 0.5 : 0);
    }
    for (const size_t index : prefix.open) cost += steps[index].count.uses(value) ? 0.6 : 0;
    counts.push_back({{Count::kValue, value}, cost});
    counts.push_back({{Count::kOneLess, value}, cost + 0.7});
    counts.push_back({{Count::kOneMore, value}, cost + 1.5});
    counts.push_back({{Count::kTwice, value}, cost + 1.4});
    counts.push_back({{Count::kPowerOfTwo, value}, cost + 2});
    counts.push_back({{Count::kProduct, value, value}, cost + 2.2});
    if (std::ranges::count(values, value + 1) == 0) continue;
    counts.push_back({{Count::kProduct, value, value + 1}, cost + 1.8});
    counts.push_back({{Count::kSum, value, value + 1}, cost + 1.8});
  }
  return counts;
}

void add_line_moves(const Prefix& prefix, const Reading::Stop& stop, std::vector<Move>& moves) {
  const auto& tokens = (*stop.sample)[stop.line].tokens;
  const int width = static_cast<int>(tokens.size());
  const int first = prefix.layout.values;
  const auto add = [&](int singles, Count count, double cost) {
    moves.push_back(
        {{Step::kLine, count, first, singles}, kLineCost + kSingleCost * singles + cost});
  };
  if (width <= kMostSingles) add(width, {}, 0);
  const bool has_words = std::ranges::any_of(
      tokens, [](const Token& token) { return !token.numeric && token.text.size() > 1; });
  if (width > kMostSingles || (width >= 5 && !has_words))
    add(0, {.form = Count::kConstant, .constant = width}, 2.3);
  add(0, {Count::kFree}, 3);
  Known known = stop.known;
  std::vector<int> values = prefix.visible;
  for (int singles = 0; singles <= std::min(width, 4); ++singles) {
    for (const auto& [count, cost] : counts_from(values, prefix)) {
      // After single values, an array is usually counted by one of them.
      const double foreign = singles == 0 || count.first >= first ? 0 : has_words ? 3 : 1;
      if (has_words && count.form != Count::kValue) continue;
      if (count.in(known) == width - singles) add(singles, count, 0.5 + cost + foreign);
    }
    if (singles == width) break;
    known.push_back(&tokens[singles]);
    values.push_back(first + singles);
  }
  if (!std::ranges::all_of(tokens, &Token::numeric)) moves.push_back({{Step::kText}, 3});
  if (!prefix.open.empty()) moves.push_back({{Step::kForms}, 2.2});
}

void add_repeat_moves(const Prefix& prefix, const Reading::Stop& stop, std::vector<Move>& moves) {
  const Sample& sample = *stop.sample;
  const auto& steps = prefix.layout.steps;
  const double base = !steps.empty() && steps.back().kind == Step::kRepeat ? 1.6 : 0.6;
  for (const auto& [count, cost] : counts_from(prefix.visible, prefix)) {
    const auto repetitions = count.in(stop.known);
    if (repetitions && *repetitions <= static_cast<int64_t>(sample.size() - stop.line))
      moves.push_back({{Step::kRepeat, count}, base + cost});
  }
  size_t alike = stop.line;
  while (alike < sample.size() && sample[alike].tokens.size() == sample[stop.line].tokens.size())
    ++alike;
  if (const auto lines = static_cast<int64_t>(alike - stop.line); lines >= 3) {
    // A few short lines of numbers may as well each have a meaning of their own.
    const auto& tokens = sample[stop.line].tokens;
    const bool few = lines <= 5 && tokens.size() < 4 && tokens[0].numeric;
    moves.push_back(
        {{Step::kRepeat, {.form = Count::kConstant, .constant = lines}}, base + (few ? 6.5 : 3.2)});
  }
  if (prefix.open.empty()) {
    const auto& stops = prefix.reading.stops;
    const bool equally_long =
        stops.size() > 1 && std::ranges::all_of(stops, [&](const auto& other) {
          return other.sample->size() - other.line == sample.size() - stop.line;
        });
    moves.push_back({{Step::kRepeat, {Count::kFree}}, base + (equally_long ? 7.5 : 3.6)});
  }
  const auto until = [&](const Line& line, double cost) {
    moves.push_back(
        {{.kind = Step::kRepeat, .count = {Count::kFree}, .until = &line}, base + cost});
  };
  const bool ends_input = prefix.open.empty() && looks_like_terminator(sample.back(), true);
  if (ends_input) until(sample.back(), steps.empty() ? 0.5 : 1.5);
  for (size_t i = stop.line + 1; i < sample.size(); ++i) {
    if (!looks_like_terminator(sample[i], false)) continue;
    if (!ends_input || sample[i].text != sample.back().text) until(sample[i], 2.5);
    break;
  }
}

std::vector<Move> moves_after(const Prefix& prefix) {
  std::vector<Move> moves;

  const auto stop = std::ranges::find_if(
      prefix.reading.stops, [](const auto& at) { return at.line < at.sample->size(); });
  if (stop == prefix.reading.stops.end()) return moves;
  add_line_moves(prefix, *stop, moves);
  if (prefix.open.size() < kDeepestRepeat) add_repeat_moves(prefix, *stop, moves);
  return moves;
}

std::optional<Prefix> extended(const Prefix& prefix, const Move& move,
                               const std::vector<Sample>& samples) {
  Layout layout = prefix.layout;
  if (move.step.kind == Step::kEnd) layout.steps[prefix.open.back()].end = layout.steps.size();
  layout.steps.push_back(move.step);
  layout.steps.back().first_value = layout.values;
  layout.values += move.step.singles;
  layout.cost += move.cost;
  auto reading = read_samples(layout, samples, false);
  if (!reading || reading->stops.empty()) return std::nullopt;

  Prefix next{std::move(layout), std::move(*reading), prefix.open, prefix.visible};
  if (move.step.kind == Step::kRepeat) next.open.push_back(prefix.layout.steps.size());
  if (move.step.kind == Step::kEnd) {
    const int inner = next.layout.steps[next.open.back()].first_value;
    std::erase_if(next.visible, [&](int value) { return value >= inner; });
    next.open.pop_back();
  }
  for (int value = prefix.layout.values; value < next.layout.values; ++value)
    next.visible.push_back(value);
  const Reading::Stop& stop = next.reading.stops[0];
  next.rank = next.cost() + 0.3 * static_cast<double>(next.open.size()) +
              0.5 * std::log2(1 + stop.sample->size() - stop.line);
  return next;
}

bool is_finished(const Prefix& prefix) {
  return prefix.open.empty() && std::ranges::all_of(prefix.reading.stops, [](const auto& stop) {
           return stop.line == stop.sample->size();
         });
}

// A number alone on its line, with more lines after it, usually counts something.
double idle_count_cost(const Prefix& prefix) {
  const auto& steps = prefix.layout.steps;
  double cost = 0;
  for (size_t i = 0; i + 1 < steps.size(); ++i) {
    if (steps[i].singles == 1 && steps[i + 1].kind != Step::kEnd &&
        !prefix.layout.counts_with(steps[i].first_value))
      cost += i == 0 ? 0.9 : 0.4;
  }
  return cost;
}

}  // namespace

std::vector<Layout> find_layouts(const std::vector<Sample>& samples) {
  size_t tokens = 1;
  for (const Sample& sample : samples) {
    for (const Line& line : sample) tokens += line.tokens.size();
  }
  const size_t beam_width = std::clamp<size_t>(200'000 / tokens, 8, 120);
  std::vector<Layout> found;
  double limit = HUGE_VAL;
  std::vector<Prefix> beam = {{.reading = *read_samples({}, samples, false)}};
  for (size_t length = 0; length < kMostSteps && !beam.empty(); ++length) {
    std::vector<Prefix> grown;
    for (const Prefix& prefix : beam) {
      throw_if_interrupted();
      for (const Move& move : moves_after(prefix)) {
        if (prefix.cost() + move.cost > limit) continue;
        auto next = extended(prefix, move, samples);
        // Ending a block is what tests it, so that is tried before the prefix has to compete.
        while (next && !is_finished(*next)) {
          grown.push_back(std::move(*next));
          const bool can_end = !grown.back().open.empty() && move.step.kind != Step::kRepeat;
          next = can_end ? extended(grown.back(), {{Step::kEnd}, 0}, samples) : std::nullopt;
        }
        if (!next) continue;
        next->layout.cost = next->cost() + idle_count_cost(*next);
        limit = std::min(limit, next->layout.cost + kCostMargin);
        found.push_back(std::move(next->layout));
      }
    }
    std::ranges::stable_sort(grown, {}, &Prefix::rank);
    grown.resize(std::min(grown.size(), beam_width));
    beam = std::move(grown);
  }
  std::erase_if(found, [&](const Layout& layout) { return layout.cost > limit; });
  std::ranges::stable_sort(found, {}, &Layout::cost);
  found.resize(std::min(found.size(), kMostLayouts));
  return found;
}

}  // namespace grader::infer
