#include "grader/infer/stated/bounds.h"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/text.h"

namespace grader::infer {
namespace {

constexpr size_t kMostBounds = 8;
constexpr auto kLargestWhole = static_cast<long double>(INT64_MAX);

Rule* extent_of(Part& part, Rule::Kind kind) {
  const auto found = std::ranges::find(part.rules, kind, &Rule::kind);
  return found == part.rules.end() ? nullptr : &*found;
}

int places_in(Part& number) {
  const Rule* range = extent_of(number, Rule::kRange);
  const size_t point = range == nullptr ? std::string::npos : range->terms[0].find('.');
  return point == std::string::npos ? 0 : static_cast<int>(range->terms[0].size() - point - 1);
}

// The nearest whole number on the allowed side. `sign` is 1 for an upper end, and -1 for a lower.
std::string bound_text(const Linear& limit, int sign) {
  if (limit.terms.empty()) {
    const long double whole = sign > 0 ? std::floor(limit.constant) : std::ceil(limit.constant);
    return numeral(std::clamp(whole, -kLargestWhole, kLargestWhole));
  }
  Linear listed{.constant = limit.constant};
  for (auto [term, factor] : limit.terms) {
    Atom atom = term;
    if (!atom.list.empty()) atom.text = (factor * sign > 0 ? "min(" : "max(") + atom.list + ")";
    listed.terms[atom] = factor;
  }
  Linear whole = listed.whole().value_or(listed);
  const long double divisor =
      std::round(whole.terms.begin()->second / listed.terms.begin()->second);
  whole.constant = sign > 0 ? std::floor(whole.constant) : std::ceil(whole.constant) + divisor - 1;
  if (divisor == 1) return whole.text();
  const bool is_sum = whole.terms.size() > 1 || whole.constant != 0;
  return fmt::format(fmt::runtime(is_sum ? "({})/{}" : "{}/{}"), whole.text(), numeral(divisor));
}

// The description language takes only digits or a power for these.
std::string big_text(long double number, bool strict) {
  const long double exponent = std::floor(std::log10(std::abs(number)) + 1e-9L);
  const long double lead = std::floor(std::abs(number) / std::pow(10.0L, exponent) + 1e-9L);
  if (exponent < 19) return fmt::format("{:.0f}", number + (strict ? (number > 1 ? -1 : 1) : 0));
  return fmt::format("{}{:.0f}*10^{:.0f}{}", number < 0 ? "-" : "", lead, exponent,
                     strict && number > 0 ? "-1" : "");
}

}  // namespace

bool Bounds::add(const Linear& excess, bool strict, Weight weight) {
  return add(excess, {.weight = weight, .strict = strict});
}

bool Bounds::add(const Linear& excess, Bound bound) {
  std::optional<Linear> whole = excess.whole();
  if (!whole || whole->terms.empty()) return false;
  const auto [atom, factor] = *whole->terms.rbegin();
  whole->terms.erase(atom);
  if (atom.kind == Atom::kOpaque) return false;
  const Value& value = values_.all()[atom.latest];
  Part& item = value.item();
  const bool exact = places_in(item) > 0 || item.shape == Part::kBig ||
                     std::abs(whole->constant) > kLargestWhole + 1;
  for (const auto& [other, unused] : whole->terms) {
    const bool is_plain =
        other.kind != Atom::kValue ||
        (values_.all()[other.latest].item().shape != Part::kBig &&
         values_.all()[other.latest].end < 0 && places_in(values_.all()[other.latest].item()) == 0);
    if (exact || other.latest == atom.latest || !is_plain) return false;
  }
  if (atom.kind == Atom::kValue && item.shape != Part::kNumber && item.shape != Part::kBig)
    return false;
  if (!exact && std::exchange(bound.strict, false))
    whole->constant = std::floor(whole->constant) + 1;
  bound.limit = whole->times(-1 / factor);
  Atom key = atom;
  key.list.clear();
  std::vector<Bound>& bounds = factor > 0 ? ends_[key].upper : ends_[key].lower;
  if (bounds.size() < kMostBounds || !bound.derived) bounds.push_back(std::move(bound));
  return true;
}

void Bounds::add_step(const Value& value, int64_t step, int64_t remainder) {
  steps_[&value] = {step, remainder};
  ends_[{values_.place_of(value), value.name, Atom::kValue}];
}

// A block may be repeated no times, so its values limit an outer one only if nothing else does.
void Bounds::leave_room(const Atom& atom, const Ends& ends) {
  const Value& value = values_.all()[atom.latest];
  for (const Bound& lower : ends.lower) {
    for (const Bound& upper : ends.upper) {
      const Linear excess = lower.limit.plus(upper.limit, -1);
      if (excess.terms.empty() || excess.terms.rbegin()->first.latest < 0) continue;
      const auto& [other, factor] = *excess.terms.rbegin();
      const auto known = ends_.find(other);
      const bool is_bounded =
          known != ends_.end() && !(factor > 0 ? known->second.upper : known->second.lower).empty();
      if (is_bounded && value.path.size() > values_.all()[other.latest].path.size()) continue;
      add(excess, {.weight = std::min(lower.weight, upper.weight), .derived = true});
    }
  }
}

long double Bounds::greatest(const Linear& sum) const {
  long double most = sum.constant;
  for (const auto& [atom, factor] : sum.terms) {
    const auto known = ends_.find(atom);
    if (known == ends_.end()) return HUGE_VALL;
    most += factor * (factor > 0 ? known->second.most : known->second.least);
  }
  return most;
}

void Bounds::drop_needless(std::vector<Bound>& bounds, int sign) const {
  for (size_t i = bounds.size(); i-- > 0;) {
    const auto is_as_tight = [&](const Bound& other) {
      return &other != &bounds[i] && other.strict >= bounds[i].strict &&
             greatest(other.limit.plus(bounds[i].limit, -1).times(sign)) <= 0;
    };
    if (std::ranges::any_of(bounds, is_as_tight)) bounds.erase(bounds.begin() + i);
  }
}

void Bounds::write() {
  const auto keep_weightiest = [](std::vector<Bound>& bounds) {
    const std::vector<Bound> all = bounds;
    std::erase_if(bounds, [&](const Bound& bound) {
      return std::ranges::any_of(all, [&](const Bound& other) {
        const bool both_constant = bound.limit.terms.empty() && other.limit.terms.empty();
        return other.weight > bound.weight &&
               (!other.derived || bound.weight < Weight::kStatement) &&
               (both_constant || bound.weight < Weight::kStatement) &&
               (!bound.derived || other.weight == Weight::kUser);
      });
    });
  };
  for (auto next = ends_.rbegin(); next != ends_.rend(); ++next) {
    keep_weightiest(next->second.lower);
    keep_weightiest(next->second.upper);
    leave_room(next->first, next->second);
  }
  for (auto& [atom, ends] : ends_) {
    drop_needless(ends.lower, -1);
    drop_needless(ends.upper, 1);
    for (const Bound& bound : ends.lower)
      ends.least = std::max(ends.least, -greatest(bound.limit.times(-1)));
    for (const Bound& bound : ends.upper) ends.most = std::min(ends.most, greatest(bound.limit));
    const Value& value = values_.all()[atom.latest];
    if (!ends.upper.empty() && ends.upper[0].weight > Weight::kReference) limited_.insert(&value);
    if (atom.kind == Atom::kLength) {
      write_length(value, ends);
    } else {
      write_number(value, ends);
    }
  }
}

void Bounds::write_length(const Value& value, const Ends& ends) const {
  Part& text = value.item();
  // The samples' strings were all as long by chance.
  if (text.shape == Part::kGrid || ends.upper.empty()) return;
  text.size.clear();
  const auto joined = [](const std::vector<Bound>& bounds, int sign) {
    std::vector<std::string> texts;
    texts.reserve(bounds.size());
    for (const Bound& bound : bounds) texts.push_back(bound_text(bound.limit, sign));
    if (texts.size() <= 1) return texts.empty() ? "1" : texts[0];
    return (sign > 0 ? "min(" : "max(") + join(texts, ", ") + ")";
  };
  const std::string least = joined(ends.lower, -1);
  // An empty line cannot be part of an input.
  add_stated(text, {Rule::kLength,
                    {least == "0" ? "1" : least, joined(ends.upper, 1)},
                    0,
                    value.name,
                    source_of(ends.upper[0].weight)});
}

// A statement would not give a limit that another value keeps out of reach.
void Bounds::drop_guessed_ceilings(Part& number, const Ends& ends) const {
  if (ends.upper.empty() || ends.upper[0].weight < Weight::kStatement) return;
  if (extent_of(number, Rule::kEquals) != nullptr && !ends.lower.empty())
    number.rules = {{Rule::kRange, {"", ""}}};
  std::erase_if(number.rules, [&](const Rule& rule) {
    if (rule.source != Source::kSamples ||
        (rule.kind != Rule::kAtMost && rule.kind != Rule::kLessThan))
      return false;
    const Value* other = values_.find(rule.terms[0]);
    const auto known =
        other == nullptr ? ends_.end() : ends_.find({values_.place_of(*other), other->name});
    if (known == ends_.end()) return true;
    return rule.kind == Rule::kAtMost ? known->second.most < ends.most
                                      : known->second.most <= ends.most;
  });
}

void Bounds::write_number(const Value& value, const Ends& ends) const {
  Part& number = value.item();
  drop_guessed_ceilings(number, ends);
  Rule* range = extent_of(number, Rule::kRange);
  if (range == nullptr) return;
  const int places = places_.contains(&value) ? places_.at(&value) : places_in(number);
  if (value.dimensions() == 0 && std::isfinite(ends.most) && ends.most > kLargestWhole + 1 &&
      places == 0)
    number.shape = Part::kBig;
  std::vector<std::string> guessed = range->terms;
  std::vector<Rule> stated;
  for (const int sign : {-1, 1}) {
    for (const Bound& bound : sign > 0 ? ends.upper : ends.lower) {
      const long double unit = bound.strict ? sign * std::pow(10.0L, -places) : 0;
      const std::string text =
          number.shape == Part::kBig ? big_text(bound.limit.constant, bound.strict)
          : places > 0               ? fmt::format("{:.{}f}", bound.limit.constant - unit, places)
                                     : bound_text(bound.limit, sign);
      stated.push_back({sign > 0 ? Rule::kAtMost : Rule::kAtLeast,
                        {text},
                        0,
                        value.name,
                        source_of(bound.weight)});
      guessed[sign > 0 ? 1 : 0].clear();
    }
  }
  // A guessed end gives way to a stated one at the other side.
  for (const Rule& rule : stated) {
    const bool upper = rule.kind == Rule::kAtMost;
    std::string& other = guessed[upper ? 0 : 1];
    if (!other.empty() &&
        !parse_number(with_replaced(with_replaced(rule.terms[0], "*10^", "e"), "10^", "1e")))
      other = fmt::format("{}({}, {})", upper ? "min" : "max", other, rule.terms[0]);
  }
  range->terms = guessed;
  std::erase_if(number.rules, [&](const Rule& rule) {
    const bool steps =
        rule.kind == Rule::kMultiple || rule.kind == Rule::kEven || rule.kind == Rule::kOdd;
    return (rule.kind == Rule::kRange && rule.terms == std::vector<std::string>(2)) ||
           (steps && (!ends.lower.empty() || steps_.contains(&value)));
  });
  if (const auto step = steps_.find(&value); step != steps_.end()) {
    // A step counts from the lower end.
    const auto [size, remainder] = step->second;
    const auto aligned = [&, size = size, remainder = remainder](const std::string& least) {
      const auto known = parse_integer(least);
      return known ? std::to_string(*known + ((remainder - *known) % size + size) % size)
                   : fmt::format("{0}+({1}-({0}))%{2}", least, remainder, size);
    };
    for (Rule& rule : stated)
      rule.terms[0] = rule.kind == Rule::kAtLeast ? aligned(rule.terms[0]) : rule.terms[0];
    if (Rule* left = extent_of(number, Rule::kRange); left != nullptr && !left->terms[0].empty())
      left->terms[0] = aligned(left->terms[0]);
    stated.push_back({size > 2         ? Rule::kMultiple
                      : remainder == 0 ? Rule::kEven
                                       : Rule::kOdd,
                      {std::to_string(size)},
                      0,
                      value.name,
                      Source::kStatement});
  }
  for (Rule& rule : stated) {
    if (digits_.contains(&value))
      rule.terms[0] = with_replaced(rule.terms[0], fmt::format("^{}", kMostDigits),
                                    fmt::format("^{}", digits_.at(&value)));
    add_stated(number, std::move(rule));
  }
}

}  // namespace grader::infer
