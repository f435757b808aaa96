#include "grader/infer/wording.h"

#include <algorithm>

#include "grader/base/text.h"

namespace grader::infer {
namespace {

Phrase in_symbols(const std::string& text) { return {text, text}; }

// The digits of a numeral, or of one such as 2*10^5.
std::string written_out(const std::string& term) {
  const size_t power = term.find("*10^");
  const auto zeros =
      power == std::string::npos ? std::nullopt : parse_integer(term.substr(power + 4));
  const bool is_short = zeros && *zeros >= 0 && *zeros <= 6 && parse_integer(term.substr(0, power));
  return is_short ? term.substr(0, power) + std::string(*zeros, '0') : term;
}

// A long numeral gets commas, or becomes a power of ten.
std::string readable(std::string term) {
  const size_t sign = term.starts_with('-') ? 1 : 0;
  const std::string digits = written_out(term.substr(sign));
  if (const auto number = parse_integer(digits); number && *number >= 0) {
    const bool is_power = digits.size() > 6 && digits == "1" + std::string(digits.size() - 1, '0');
    return term.substr(0, sign) +
           (is_power ? fmt::format("10^{}", digits.size() - 1) : with_commas(*number));
  }
  for (const auto& [plain, symbol] : {std::pair{"<=", "≤"}, {">=", "≥"}, {"!=", "≠"}, {"==", "="}})
    term = with_replaced(term, plain, symbol);
  return term;
}

// What bounds one value, or its length. Each end has its sign.
struct Chain {
  std::string middle;
  Source source = Source::kSamples;
  std::vector<std::string> lows;
  std::vector<std::string> highs;

  void add(const Rule& rule) {
    if (std::ranges::all_of(rule.terms, &std::string::empty)) return;
    source = std::max(source, rule.source);
    const bool has_two_ends = rule.kind == Rule::kRange || rule.kind == Rule::kLength;
    const bool is_low = rule.kind == Rule::kAtLeast || rule.kind == Rule::kMoreThan;
    const std::string sign =
        rule.kind == Rule::kMoreThan || rule.kind == Rule::kLessThan ? " < " : " ≤ ";
    if ((has_two_ends || is_low) && !rule.terms.front().empty())
      lows.push_back(readable(rule.terms.front()) + sign);
    if (!is_low && !rule.terms.back().empty()) highs.push_back(sign + readable(rule.terms.back()));
  }

  // One line, unless there are several bounds on one side.
  void write(std::vector<Wording>& into) const {
    for (size_t i = 0; i < std::max(lows.size(), highs.size()); ++i) {
      const std::string low = i < lows.size() ? lows[i] : "";
      const std::string high = i < highs.size() ? highs[i] : "";
      const bool is_fixed = low.ends_with(" ≤ ") && " ≤ " + low == high + " ≤ ";
      const std::string text = is_fixed ? fmt::format("{}{}", middle, with_replaced(high, "≤", "="))
                                        : fmt::format("{}{}{}", low, middle, high);
      into.push_back({in_symbols(text), source});
    }
  }
};

bool is_link(const Rule& rule) {
  return rule.kind == Rule::kRange || rule.kind == Rule::kLength ||
         (rule.kind >= Rule::kAtLeast && rule.kind <= Rule::kLessThan);
}

// What is guessed from the samples and what is widened from that share a chain.
bool share_a_chain(const Rule& one, const Rule& other) {
  return is_link(other) && one.subject == other.subject &&
         (one.kind == Rule::kLength) == (other.kind == Rule::kLength) &&
         std::max(one.source, Source::kConvention) == std::max(other.source, Source::kConvention);
}

Phrase sentence_of(const Rule& rule) {
  const std::string& name = rule.subject;
  const std::string first = rule.terms.empty() ? "" : rule.terms.front();
  const std::string last = rule.terms.empty() ? "" : rule.terms.back();
  switch (rule.kind) {
    case Rule::kWords:
      return phrase("{} is one of {}", name, join(rule.terms, ", "));
    case Rule::kAlphabet:
      return phrase("{} is made of {}", name, first);
    case Rule::kEquals:
      return in_symbols(name + " = " + readable(first));
    case Rule::kMultiple:
      return phrase("{} is a multiple of {}", name, readable(first));
    case Rule::kEven:
      return phrase("{} is even", name);
    case Rule::kOdd:
      return phrase("{} is odd", name);
    case Rule::kTerminator:
      return phrase("{} ends with {}", name, first);
    case Rule::kSorted:
      return phrase("{} is sorted", name);
    case Rule::kRowsSorted:
      return phrase("{} is sorted", first);
    case Rule::kDescending:
      return phrase("{} is in descending order", name);
    case Rule::kRowsDescending:
      return phrase("{} is in descending order", first);
    case Rule::kDistinct:
      return phrase("{} has no value twice", name);
    case Rule::kRowsDistinct: {
      std::vector<std::string> keys;
      for (const std::string& key : rule.terms)
        keys.push_back(
            key.find(' ') == std::string::npos ? key : "(" + with_replaced(key, " ", ", ") + ")");
      return phrase("no two rows have the same {}", join(keys, " / "));
    }
    case Rule::kPermutation:
      return phrase("{} is a permutation", name);
    case Rule::kParents:
      return phrase("each of {} is an earlier node", name);
    case Rule::kTree:
      return phrase("{} is a tree", name);
    case Rule::kGraph:
      return phrase("{} is a graph", name);
    case Rule::kLoops:
      return phrase("{} may have loops", name);
    case Rule::kParallel:
      return phrase("{} may have parallel edges", name);
    case Rule::kConnected:
      return phrase("{} is connected", name);
    case Rule::kAcyclic:
      return phrase("{} has no cycle", name);
    case Rule::kSmallerFirst:
      return phrase("each edge of {} has its smaller node first", name);
    case Rule::kSymmetric:
      return phrase("{} is symmetric", name);
    case Rule::kBalanced:
      return phrase("the brackets of {} are balanced", name);
    case Rule::kBorder:
      return phrase("the border of {} is all {}", name, first);
    case Rule::kDiagonal:
      return phrase("the diagonal of {} is all {}", name, first);
    case Rule::kCellCount:
      return phrase("{} has exactly {} of {}", name, readable(last), first);
    case Rule::kCellRange:
      return phrase("{} has from 1 to {} of {}", name, readable(last), first);
    case Rule::kPrime:
    case Rule::kEachPrime:
      return phrase("{} is prime", first);
    case Rule::kPowerOfTwo:
    case Rule::kEachPowerOfTwo:
      return phrase("{} is a power of two", first);
    case Rule::kDiffer:
      return in_symbols(first + " ≠ " + last);
    case Rule::kWithinLength:
      return in_symbols(first + " ≤ " + last);
    case Rule::kTotal:
      return phrase("the sum of {} is {}", first, readable(last));
    case Rule::kRowsTotal:
      return phrase("the sum of {} is at most {}", first, readable(last));
    case Rule::kCondition:
      return in_symbols(readable(first));
    default:
      return {};
  }
}

}  // namespace

std::vector<Wording> wordings_of(const std::vector<Rule>& rules) {
  std::vector<Wording> wordings;
  for (auto rule = rules.begin(); rule != rules.end(); ++rule) {
    if (!is_link(*rule)) {
      if (Phrase text = sentence_of(*rule); !text.empty())
        wordings.push_back({std::move(text), rule->source});
      continue;
    }
    const auto is_fellow = [&](const Rule& other) { return share_a_chain(*rule, other); };
    if (std::any_of(rules.begin(), rule, is_fellow)) continue;
    Chain chain{rule->kind == Rule::kLength ? "|" + rule->subject + "|" : rule->subject};
    for (const Rule& link : rules) {
      if (is_fellow(link)) chain.add(link);
    }
    chain.write(wordings);
  }
  return wordings;
}

}  // namespace grader::infer
