#include "grader/explain/value_causes.h"

#include <cmath>
#include <numeric>
#include <set>

#include "grader/base/text.h"

namespace grader::explain {
namespace {

struct Difference {
  std::string_view wanted;
  std::string_view printed;
};
using Fault = std::function<bool(const Difference&)>;

// Empty unless the output has as many tokens as the answer.
std::vector<Difference> differences(const WrongAnswer& failure) {
  const auto wanted = split_tokens(failure.answer);
  const auto printed = split_tokens(failure.output);
  std::vector<Difference> found;
  for (size_t i = 0; wanted.size() == printed.size() && i < wanted.size(); ++i) {
    if (wanted[i] != printed[i]) found.push_back({wanted[i], printed[i]});
  }
  return found;
}

// The tokens with the fault, if the checker accepts the output once they are the answer's.
std::vector<Difference> mended(const CauseEvidence& evidence, const WrongAnswer& failure,
                               const Fault& fault) {
  std::vector<Difference> faulty = differences(failure);
  std::erase_if(faulty, std::not_fn(fault));
  if (faulty.empty()) return {};
  std::string output;
  const char* from = failure.output.data();
  for (const Difference& token : faulty) {
    output.append(from, token.printed.data()).append(token.wanted);
    from = token.printed.data() + token.printed.size();
  }
  output.append(from);
  return evidence.accepts(failure, output) ? faulty : std::vector<Difference>();
}

bool mends_all(const CauseEvidence& evidence, const Fault& fault) {
  return std::ranges::none_of(evidence.wrong, [&](const WrongAnswer& failure) {
    return mended(evidence, failure, fault).empty();
  });
}

Phrase cases_compared(const CauseEvidence& evidence) {
  if (evidence.wrong.size() == 1) return phrase("on this case");
  return phrase("on all {} failing cases compared", evidence.wrong.size());
}

std::optional<Note> letter_case(const CauseEvidence& evidence) {
  const auto found = mended(evidence, evidence.own(), [](const Difference& token) {
    return lower_case(token.wanted) == lower_case(token.printed);
  });
  if (found.empty()) return std::nullopt;
  return Note{"letter-case",
              phrase("Only capital and small letters differ, as in '{0}' for '{1}'. The checker "
                     "accepts this output once they match the answer's.",
                     clip(found[0].printed, 40), clip(found[0].wanted, 40))};
}

// The power of ten of a number's last digit.
int64_t last_place(std::string_view number) {
  const size_t end = std::min(number.find_first_of("eE"), number.size());
  const size_t point = number.find('.');
  std::string_view exponent = number.substr(std::min(end + 1, number.size()));
  if (exponent.starts_with('+')) exponent.remove_prefix(1);
  return parse_integer(exponent).value_or(0) -
         static_cast<int64_t>(point < end ? end - point - 1 : 0);
}

bool is_rounded(const Difference& token) {
  const auto wanted = parse_number(token.wanted);
  const auto printed = parse_number(token.printed);
  const int64_t place = last_place(token.printed);
  return wanted && printed && token.wanted.find('.') != std::string_view::npos &&
         place > last_place(token.wanted) &&
         std::abs(*wanted - *printed) <= 0.500001 * std::pow(10.0, place);
}

std::optional<Note> too_few_decimals(const CauseEvidence& evidence) {
  constexpr size_t kEnoughCases = 5;
  const auto found = mended(evidence, evidence.own(), is_rounded);
  if (found.empty() || !mends_all(evidence, is_rounded)) return std::nullopt;
  // On a few cases, whole division looks the same as rounding to a whole number.
  const Difference& first = found[0];
  if (last_place(first.printed) > -2 && evidence.wrong.size() < kEnoughCases &&
      parse_number(first.wanted) != parse_number(first.printed))
    return std::nullopt;
  return Note{"too-few-decimals",
              phrase("The output is the answer rounded to fewer digits {0}, as in {1} for {2}. "
                     "Print more decimals.",
                     cases_compared(evidence), clip(first.printed, 40), clip(first.wanted, 40))};
}

// Of a whole number of any length.
std::optional<int64_t> remainder_of(std::string_view number, int64_t modulus) {
  const bool negative = number.starts_with('-');
  number.remove_prefix(negative ? 1 : 0);
  if (number.empty() || number.find_first_not_of("0123456789") != std::string_view::npos)
    return std::nullopt;
  int64_t rest = 0;
  for (const char digit : number) rest = (rest * 10 + (digit - '0')) % modulus;
  return negative ? (modulus - rest) % modulus : rest;
}

constexpr int64_t kLargestModulus = int64_t{1} << 56;
using Modulus = std::function<int64_t(const std::string& input)>;

// Whether the remainder is the answer on every case, and on enough of them to rule out chance.
bool lacks_remainder(const CauseEvidence& evidence, const Modulus& modulus_of) {
  constexpr double kLongOdds = 9e8;
  double odds = 1;
  std::set<std::pair<std::string_view, int64_t>> seen;
  bool all_zero = true;
  for (const WrongAnswer& failure : evidence.wrong) {
    const int64_t modulus = modulus_of(failure.test.input);
    if (modulus < 1 || modulus > kLargestModulus) return false;
    const auto found = mended(evidence, failure, [&](const Difference& token) {
      const auto rest = remainder_of(token.printed, modulus);
      return rest && rest == parse_integer(token.wanted) && rest != parse_integer(token.printed);
    });
    if (found.empty()) return false;
    if (seen.emplace(found[0].printed, modulus).second) odds *= static_cast<double>(modulus);
    all_zero &= found[0].wanted == "0";
  }
  // A right answer that is not below the modulus shows that the problem takes no such remainder.
  const auto exceeds = [&](const search::LoggedRun* pass) {
    return parse_integer(trim(pass->output)) >= modulus_of(pass->test.value().input);
  };
  // One round number in place of 0 is more likely a stand-in for infinity.
  return odds >= kLongOdds && !(all_zero && seen.size() == 1) &&
         std::ranges::none_of(evidence.passes, exceeds);
}

// The usual ones, largest first, after the one that the differences have in common.
std::vector<int64_t> likely_moduli(const CauseEvidence& evidence) {
  constexpr size_t kEnoughGaps = 5;
  std::vector<int64_t> moduli{1'000'000'009, 1'000'000'007, 1'000'000'000, 998'244'353,
                              100'000'007,   1'000'003,     1'000'000,     10'007};
  std::set<int64_t> gaps;
  int64_t common = 0;
  for (const WrongAnswer& failure : evidence.wrong) {
    for (const Difference& token : differences(failure)) {
      const auto wanted = parse_integer(token.wanted);
      const auto printed = parse_integer(token.printed);
      if (!printed || wanted < 0 || printed < -kLargestModulus || wanted > kLargestModulus)
        continue;
      if (*printed > kLargestModulus) continue;
      gaps.insert(*printed - *wanted);
      common = std::gcd(common, *printed - *wanted);
    }
  }
  // Multiples of 2^32 are the mark of an overflow.
  if (gaps.size() >= kEnoughGaps && common >= 100 && common % (int64_t{1} << 32) != 0)
    moduli.push_back(common);
  return moduli;
}

std::optional<Note> missing_remainder(const CauseEvidence& evidence) {
  constexpr const char* kId = "missing-remainder";
  constexpr size_t kInputNumbersTried = 4;
  for (const int64_t modulus : likely_moduli(evidence)) {
    if (!lacks_remainder(evidence, [=](const std::string&) { return modulus; })) continue;
    return Note{kId, phrase("The output taken modulo {0} is the answer {1}. Take the remainder "
                            "after the last step too, and keep it from going negative.",
                            with_commas(modulus), cases_compared(evidence))};
  }
  for (size_t place = 0; place < kInputNumbersTried; ++place) {
    const auto given = [=](const std::string& input) {
      const auto tokens = split_tokens(std::string_view(input).substr(0, 200));
      return place < tokens.size() ? parse_integer(tokens[place]).value_or(0) : 0;
    };
    if (!lacks_remainder(evidence, given)) continue;
    return Note{kId,
                phrase("The output taken modulo value {0} of the input is the answer {1}. Take "
                       "the remainder after the last step too, and keep it from going "
                       "negative.",
                       place + 1, cases_compared(evidence))};
  }
  return std::nullopt;
}

bool is_wrapped(const Difference& token) {
  const auto wanted = parse_integer(token.wanted);
  const auto printed = parse_integer(token.printed);
  return wanted && printed && *wanted != *printed &&
         static_cast<uint32_t>(*wanted) == static_cast<uint32_t>(*printed);
}

std::optional<Note> overflow(const CauseEvidence& evidence) {
  const auto found = mended(evidence, evidence.own(), is_wrapped);
  // 0 for 2^40, or 2^63 - 1 for -1, comes about in many other ways.
  const auto telling = [](const Difference& token) {
    const auto low = static_cast<int32_t>(parse_integer(token.printed).value());
    return low < -2 || low > 2;
  };
  const auto bears_out = [&](const WrongAnswer& failure) {
    return std::ranges::any_of(mended(evidence, failure, is_wrapped), telling);
  };
  if (found.empty() || std::ranges::none_of(evidence.wrong, bears_out)) return std::nullopt;
  return Note{kOverflowCause,
              phrase("{0} and the answer, {1}, differ by a multiple of 2^32: a value did not fit "
                     "in 32 bits. Use a 64-bit type, such as long long in C and C++ or long in "
                     "Java, for it and for the steps that lead to it.",
                     found[0].printed, found[0].wanted)};
}

// A wrapped value that was then compared, as in a maximum, leaves no multiple of 2^32 behind.
std::optional<Note> stops_at_32_bits(const CauseEvidence& evidence) {
  constexpr size_t kEnoughCases = 3;
  constexpr int64_t kJustBelow = INT32_MAX - INT32_MAX / 100;
  const auto falls_short = [](const Difference& token) {
    const auto printed = parse_integer(token.printed);
    return parse_integer(token.wanted) > INT32_MAX && printed >= INT32_MIN && printed <= INT32_MAX;
  };
  if (evidence.largest_passed < kJustBelow || evidence.largest_passed > INT32_MAX ||
      evidence.wrong.size() < kEnoughCases || !mends_all(evidence, falls_short))
    return std::nullopt;
  return Note{kOverflowCause,
              phrase("The program is right with answers up to {0}, but {1} the answer needs more "
                     "than 32 bits and the output fits in 32. Use a 64-bit type.",
                     with_commas(evidence.largest_passed), cases_compared(evidence))};
}

}  // namespace

std::optional<Note> value_cause(const CauseEvidence& evidence) {
  for (const auto test :
       {letter_case, too_few_decimals, missing_remainder, overflow, stops_at_32_bits}) {
    if (std::optional<Note> cause = test(evidence)) return cause;
  }
  return std::nullopt;
}

}  // namespace grader::explain
