#include "grader/infer/ladder.h"

#include <algorithm>
#include <set>

#include "grader/infer/chance.h"
#include "grader/input/generate.h"
#include "grader/input/record.h"

namespace grader::infer {
namespace {

bool without_coincidences(const Rule& rule) {
  return within_samples(rule) && !is_coincidence(rule);
}
bool with_wider_extents(const Rule& rule) {
  return without_coincidences(rule) && beyond_samples(rule);
}
bool with_reference_limits(const Rule& rule) {
  return !is_coincidence(rule) && beyond_samples(rule);
}

// A coincidence about a value whose range is stated would keep it from its limits. But that values
// differ is the commonest thing for an unread sentence to say.
Choice first_choice(const Hypothesis& hypothesis) {
  std::set<std::string> stated;
  for (const Rule& rule : hypothesis.tightest.rules) {
    if (rule.source >= Source::kStatement && rule.kind != Rule::kAtLeast)
      stated.insert(rule.subject);
  }
  return [stated, has_unread = !hypothesis.unread.empty()](const Rule& rule) {
    const bool differs = rule.kind == Rule::kDistinct || rule.kind == Rule::kRowsDistinct ||
                         rule.kind == Rule::kDiffer;
    if (has_unread && differs) return true;
    const auto is_stated = [&](const std::string& name) { return stated.contains(name); };
    const bool is_about_stated =
        is_stated(rule.subject) ||
        (tier_of(rule.kind) >= Tier::kRows && std::ranges::any_of(rule.terms, is_stated));
    return is_about_stated ? without_coincidences(rule) : within_samples(rule);
  };
}

// The terms of these change with the other rules that are chosen.
bool is_same_claim(const Rule& one, const Rule& other) {
  return one.kind == other.kind && one.subject == other.subject && one.source == other.source &&
         (one.kind == Rule::kRange || one.kind == Rule::kRowsDistinct || one.terms == other.terms);
}

}  // namespace

Ladder::Ladder(Hypothesis hypothesis) : hypothesis_(std::move(hypothesis)) {
  const auto add = [&](const Choice& choice) {
    std::optional<Inferred> made = hypothesis_.describe(choice, {});
    if (made && std::ranges::count(rungs_, made->text, &Rung::text) == 0)
      rungs_.push_back({std::move(*made), choice});
  };
  if (!hypothesis_.is_stated) add(first_choice(hypothesis_));
  if (rungs_.empty()) rungs_.push_back({hypothesis_.tightest, every_rule});
  if (hypothesis_.is_stated) return;
  add(without_coincidences);
  // What a statement leaves open is mostly said in words that were not understood.
  const auto is_stated = [](const Rule& rule) { return rule.source == Source::kStatement; };
  likeliest_ = std::ranges::any_of(rungs_[0].rules, is_stated) ? 0 : rungs_.size() - 1;
  add(with_wider_extents);
  add(with_reference_limits);
}

std::vector<Rule> Ladder::broken_by(const std::string& input, size_t rung) const {
  const Rung& own = rungs_.at(rung);
  // The reference's limits would replace an extent, so a reach beyond them stands in for them.
  const Reach reach = std::ranges::all_of(own.rules, within_samples)
                          ? Reach()
                          : Reach{input::kMostGeneratedValues, 1'000'000'000'000'000'000};
  std::vector<Rule> broken;
  for (const Rule& rule : rungs_[0].rules) {
    if (rule.source != Source::kSamples || std::ranges::count(own.rules, rule) > 0) continue;
    const auto is_it = [&](const Rule& other) { return is_same_claim(rule, other); };
    const auto with_it = [&](const Rule& other) {
      return is_it(other) || (within_samples(other) && own.choice(other));
    };
    const std::optional<Inferred> tighter = hypothesis_.describe(with_it, reach);
    if (!tighter || describes(tighter->description, input)) continue;
    const auto as_kept = std::ranges::find_if(tighter->rules, is_it);
    broken.push_back(as_kept == tighter->rules.end() ? rule : *as_kept);
  }
  return broken;
}

std::optional<Inferred> Ladder::stretched(Reach reach) const {
  return hypothesis_.describe(with_reference_limits, reach);
}

std::optional<Inferred> Ladder::without_doubts() const {
  return hypothesis_.describe(
      [](const Rule& rule) { return with_reference_limits(rule) && !is_doubtful(rule); }, {});
}

bool describes(const input::Description& description, const std::string& input) {
  try {
    input::read_record(description, input, "");
    return true;
  } catch (const UsageError&) {
    return false;
  }
}

}  // namespace grader::infer
