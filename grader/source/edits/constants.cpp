// Another number: a neighbour, a greater limit, or the modulus that was meant.

#include <fmt/format.h>

#include <cmath>
#include <set>

#include "grader/base/text.h"
#include "grader/source/edits/offers.h"

namespace grader::source::editing {
namespace {

// The size of an array where it is made.
bool is_size(const Code& code, const Expression& e) {
  const Expression& outer = code.parent(e);
  if (code.python())
    return code.is_binary(outer, "*") && code.is(outer.first, "[") && outer.first != e.first;
  if (code.is_base(e) || (outer.form != Expression::kIndex && outer.form != Expression::kCall))
    return false;
  if (outer.form == Expression::kIndex && code.is(outer.first - 1, "new")) return true;
  const Variable* variable = code.variable_at(outer.first);
  return variable != nullptr && variable->token == outer.first && !variable->function &&
         variable->type.rank > 0 && e.first == outer.pivot + 1;
}

void enlarge_array(const Code& code, const Expression& e, Offers& offers) {
  if (const auto value = constant_value(code, e); value && std::abs(*value) < 1e8) {
    const auto size = static_cast<int64_t>(*value);
    offers.rewrite(e, std::to_string(size + 1), kTight, {kArraySize, weight::kSizePlusOne});
    offers.rewrite(e, std::to_string(size * 2), kTight, {kArraySize, weight::kSizeDoubled});
    offers.rewrite(e, std::to_string(size * 10), kTight, {kArraySize, weight::kSizeTenfold});
    if (size <= 10'000)
      offers.rewrite(e, std::to_string(size * 100), kTight, {kArraySize, weight::kSizeHundredfold});
    return;
  }
  if (!code.is_binary(code.without_brackets(e), "+ -"))
    offers.extend(e, "+", "1", {kArraySize, weight::kLengthPlusOne});
  offers.rewrite(e, code.joined("2", "*", code.bound(e, kProduct)), kProduct,
                 {kArraySize, weight::kLengthDoubled});
}

void change_small_number(const Code& code, const Expression& e, int64_t value,
                         const std::set<int64_t>& others, Offers& offers) {
  const Expression& outer = code.parent(e);
  const bool term = code.is_binary(outer, "+ -") && outer.last == e.last;
  const bool factor = code.is_binary(outer, "* / // % **");
  const bool negated = outer.form == Expression::kUnary && code.is(outer.pivot, "-");
  const bool unsigned_place =
      term || negated || is_size(code, e) || (outer.form == Expression::kIndex && !code.python());
  const std::string_view text = code.text(e);
  const std::string_view suffix = text.substr(text.find_last_of("0123456789") + 1);
  const double extra = outer.form == Expression::kList ? weight::kIfInList : 0;
  const auto offer = [&](int64_t other, double cost) {
    // `x + 0` and `x * 1` are written by leaving the operand out.
    if ((other < 0 && unsigned_place) ||
        (other > INT32_MAX && suffix.empty() && code.language.overflows) ||
        (other == 0 && (term || factor || negated)) ||
        (other == 1 && factor && outer.last == e.last))
      return;
    offers.rewrite(e, fmt::format("{}{}", other, suffix), other < 0 ? kPrefix : kTight,
                   {kConstant, cost + extra + (value >= 1000 ? weight::kIfThousands : 0)});
  };
  offer(value + 1, weight::kNext);
  offer(value - 1, value == 0   ? weight::kZeroToMinusOne
                   : value == 1 ? weight::kOneToZero
                                : weight::kPrevious);
  offer(value + 2, weight::kTwoAway);
  offer(value - 2, value < 2 ? weight::kTwoAwayNegative : weight::kTwoAway);
  offer(0, weight::kToZero);
  offer(1, weight::kToOne);
  if (negated) offers.rewrite(outer, "0", kTight, {kConstant, weight::kNegativeToZero});
  if (value >= 2) {
    offer(value * 2, value < 10 ? weight::kDoubleDigit : weight::kMultiple);
    offer(value * 10, value < 10 ? weight::kTenfoldDigit : weight::kMultiple);
    offer(value + 3, weight::kThreeMore);
    offer(value / 2, weight::kHalf);
  }
  if (value >= 10) {
    offer(value + 10, weight::kTenMore);
    offer(value / 10, weight::kTenth);
    if (value <= 100'000) offer(value * 1000, weight::kThousandfold);
  }
  for (const int64_t other : others)
    offer(other, value < 2 ? weight::kBitToPeer : weight::kNumberToPeer);
}

// Written as the number `e` is, where that has an exponent.
std::string power_of_ten(const Code& code, const Expression& e, int exponent) {
  if (code.is_literal(e) && code.text(e).starts_with("1e")) return fmt::format("1e{}", exponent);
  if (!code.language.overflows) return fmt::format("10**{}", exponent);
  return fmt::format("1{}{}", std::string(exponent, '0'),
                     exponent > 9 ? code.language.wide_suffix : "");
}

// Whether Java would refuse a long here.
bool must_be_int(const Code& code, const Expression& e) {
  const Expression* outer = &e;
  while (outer->parent != kNone && outer->last == code.parent(*outer).last)
    outer = &code.parent(*outer);
  const Variable* target =
      code.is(outer->first - 1, "=") ? code.variable_at(outer->first - 2) : nullptr;
  return code.language.overflows && ((target != nullptr && target->type.is(Type::kInt)) ||
                                     is_size(code, e) || code.is(e.first - 2, "int"));
}

bool is_divided_by(const Code& code, const Expression& e) {
  if (!code.is(e.first - 1, "=") || !code.is_name(e.first - 2)) return true;
  return std::ranges::any_of(code.mentions_of(code.word(e.first - 2)), [&](size_t at) {
    return code.is(at - 1, "% %=") || code.is(at + 1, ") >");
  });
}

// An infinity, a bound of a search or a modulus.
void change_large_number(const Code& code, const Expression& e, double value, Offers& offers) {
  const Binding power = code.language.overflows ? kTight : kPower;
  const bool nearly_modulus = value > 9e8 && value < 1.1e9 && value != 1e9;
  const bool known_modulus = value == 998'244'353 || value == 1'000'000'007;
  if (nearly_modulus || (value > 9e7 && value < 1.1e10 && code.text(e).starts_with("99"))) {
    if (value != 998'244'353)
      offers.rewrite(
          e, "998244353", kTight,
          {kConstant, known_modulus ? weight::kOther998Modulus : weight::kMisspelt998Modulus});
    if (value != 1'000'000'007)
      offers.rewrite(e, "1000000007", kTight, {kConstant, weight::kBillionModulus});
    // In a source that takes no remainder by it, it stands for infinity.
    if (known_modulus && is_divided_by(code, e)) return;
  }
  const int digits = static_cast<int>(std::log10(value) + 1e-9);
  const int most = !code.language.overflows ? 100 : must_be_int(code, e) ? 9 : 18;
  for (const auto& [exponent, cost] : {std::pair{18, weight::kPower18},
                                       {digits + 1, weight::kNextPower},
                                       {digits + 2, weight::kPowerAfterNext},
                                       {9, weight::kPower9},
                                       {30, weight::kPower30},
                                       {100, weight::kPower100}}) {
    if (digits < exponent && exponent <= most)
      offers.rewrite(e, power_of_ten(code, e, exponent), power,
                     {kConstant, cost + (digits < 6 ? weight::kIfBelowMillion : 0)});
  }
  if (digits <= most && !code.is_binary(e, "+ -"))
    offers.rewrite(e, power_of_ten(code, e, digits - 1), power,
                   {kConstant, weight::kPreviousPower});
  if (e.form == Expression::kAtom && !e.type.is(Type::kReal) && value < 1e9) return;
  if (!code.language.overflows || value < (most == 9 ? 1e9 : 4e18))
    offers.rewrite(e, code.joined("2", "*", code.bound(e, kProduct)), kProduct,
                   {kConstant, weight::kDoubleLimit});
  if (!code.is_binary(e, "+ -")) offers.extend(e, "+", "1", {kOffByOne, weight::kLimitPlusOne});
}

// The first value of a running minimum or maximum.
void start_at_extreme(const Code& code, const Expression& e, Offers& offers) {
  if (!code.is(e.first - 1, "=") || code.is(code.statement_at(e.first).first, "for")) return;
  const Variable* target = code.variable_at(e.first - 2);
  if (target == nullptr) return;
  const bool compared = std::ranges::any_of(code.mentions_of(target->name), [&](size_t at) {
    return code.is(at - 1, "< > <= >=") || code.is(at + 1, "< > <= >=") ||
           code.is(at - 2, "min max") || (code.is(at + 2, "min max Math") && code.is(at + 1, "="));
  });
  if (!compared && lower_case(target->name) != "inf") return;
  const std::string huge = power_of_ten(code, e, must_be_int(code, e) ? 9 : 18);
  offers.rewrite(e, "-" + huge, kPrefix, {kConstant, weight::kStartLowest});
  offers.rewrite(e, huge, kPrefix, {kConstant, weight::kStartHighest});
}

void change_fraction(const Code& code, const Expression& e, double value, Offers& offers) {
  if (value > 0 && value < 0.01) {
    for (const double factor : {1e-3, 1e-6, 1e3})
      offers.rewrite(e, fmt::format("{:g}", value * factor), kTight,
                     {kConstant, weight::kOtherEpsilon});
  } else if (code.is_literal(e)) {
    for (const double other : {value + 1, value - 1, value * 10, value / 10})
      offers.rewrite(e, fmt::format("{:#}", other), kPrefix, {kConstant, weight::kOtherFraction});
  }
}

}  // namespace

void offer_constants(const Code& code, Offers& offers) {
  std::set<int64_t> others;
  for (const Expression& e : code.editable()) {
    const auto value = parse_integer(code.text(e));
    if (value && *value > 2 && *value < 1'000'000'000 && others.size() < 6) others.insert(*value);
  }
  for (const Expression& e : code.editable()) {
    if (is_size(code, e)) enlarge_array(code, e, offers);
    if (code.java() && code.text(e) == "Integer.MAX_VALUE" && !must_be_int(code, e))
      offers.replace(e.first, "Long", {kConstant, weight::kLongMaximum});
    if (code.text(e).ends_with("MAX_VALUE") || one_of(code.text(e), "INT_MAX LLONG_MAX"))
      offers.rewrite(e, code.joined(code.text(e), "/", "2"), kProduct,
                     {kConstant, weight::kHalfMaximum});
    const std::optional<double> value = constant_value(code, e);
    if (!value) continue;
    const bool whole = !constant_value(code, code.parent(e));
    if (code.is_literal(e) && !e.type.is(Type::kReal) && *value <= 1e9) {
      change_small_number(code, e, static_cast<int64_t>(*value), others, offers);
    } else if (*value < 1000 && *value != std::floor(*value)) {
      change_fraction(code, e, *value, offers);
    }
    // An infinity that is far too small must not be mended by a slightly larger one.
    const bool may_be_infinity = *value >= (code.is(e.first - 1, "=") ? 50 : 1000);
    if (whole && may_be_infinity) change_large_number(code, e, *value, offers);
    if (whole && *value < -1000 && e.form == Expression::kUnary)
      change_large_number(code, code.operand(e, 0), -*value, offers);
    if (whole && std::abs(*value) <= 1000) start_at_extreme(code, e, offers);
  }
}

}  // namespace grader::source::editing
