#include "grader/repair/synthesis.h"

#include <fmt/core.h>

#include <algorithm>
#include <bitset>
#include <cmath>
#include <functional>
#include <set>
#include <unordered_set>

#include "grader/base/text.h"

namespace grader::repair {
namespace {

constexpr size_t kMostRows = 256;
constexpr size_t kMostOffered = 5;
using Rows = std::bitset<kMostRows>;
using Number = std::optional<int64_t>;

// An expression, with its value in each observation.
struct Amount {
  std::string text;
  std::vector<Number> values;
  double cost = 0;
  bool is_tight = true;

  std::string bound() const { return is_tight ? text : "(" + text + ")"; }
};

// A condition or an answer, with the observations in which it holds or is right.
struct Claim {
  std::string text;
  Rows rows;
  double cost = 0;
  bool is_text = false;
};

struct Operation {
  std::string pattern;
  bool commutes;
  double cost;
  Number (*apply)(__int128_t, __int128_t);
};

Number if_it_fits(__int128_t value) {
  return value > -INT64_MAX && value < INT64_MAX ? Number(value) : std::nullopt;
}

std::vector<Operation> operations_of(const source::Language& language) {
  // Languages round a negative quotient differently.
  std::vector<Operation> all{
      {"{} + {}", true, 1, [](auto a, auto b) { return if_it_fits(a + b); }},
      {"{} - {}", false, 1, [](auto a, auto b) { return if_it_fits(a - b); }},
      {"{} * {}", true, 1.5, [](auto a, auto b) { return if_it_fits(a * b); }},
      {fmt::format("{{}} {} {{}}", language.whole_division), false, 2,
       [](auto a, auto b) { return a >= 0 && b > 0 ? if_it_fits(a / b) : std::nullopt; }},
      {"{} % {}", false, 2.5,
       [](auto a, auto b) { return a >= 0 && b > 0 ? if_it_fits(a % b) : std::nullopt; }}};
  if (language.min_max == source::Language::kNoMinMax) return all;
  const char* type = language.min_max == source::Language::kOfOneType ? "<long long>" : "";
  all.push_back({fmt::format("{}min{}({{}}, {{}})", language.library, type), true, 1.5,
                 [](auto a, auto b) { return Number(std::min(a, b)); }});
  all.push_back({fmt::format("{}max{}({{}}, {{}})", language.library, type), true, 1.5,
                 [](auto a, auto b) { return Number(std::max(a, b)); }});
  return all;
}

class Synthesiser {
 public:
  Synthesiser(const std::vector<std::string>& terms, const std::vector<Observation>& observations,
              const source::Language& language)
      : rows_(observations.begin(),
              observations.begin() + std::min(observations.size(), kMostRows)),
        language_(language),
        operations_(operations_of(language)) {
    for (size_t row = 0; row < rows_.size(); ++row) {
      all_.set(row);
      failed_[row] = rows_[row].failed;
      wanted_.push_back(parse_integer(rows_[row].answer));
    }
    constexpr double kPerNearerTerm = 0.1;
    for (size_t i = 0; i < terms.size(); ++i) {
      Amount term{terms[i], {}, 1 + kPerNearerTerm * static_cast<double>(i)};
      for (const Observation& row : rows_) term.values.push_back(row.values[i]);
      if (rows_where([&](size_t row) { return term.values[row].has_value(); }).any() &&
          std::ranges::count(terms_, term.values, &Amount::values) == 0)
        terms_.push_back(std::move(term));
    }
  }

  std::vector<SpecialCase> run() const {
    constexpr double kCostOfAnAnswer = 9;
    constexpr double kCostOfATest = 2;
    std::vector<SpecialCase> found;
    if (failed_.none()) return found;
    const std::vector<Claim> conditions = tests();
    for (const Claim& answer : answers()) {
      if (answer.rows == all_) {
        found.push_back({"", answer.text, answer.is_text, kCostOfAnAnswer + answer.cost});
        continue;
      }
      size_t taken = 0;
      for (const Claim& test : conditions) {
        if ((test.rows & ~answer.rows).any() || ++taken > kMostOffered) continue;
        found.push_back({test.text, answer.text, answer.is_text,
                         kCostOfAnAnswer + kCostOfATest + answer.cost + test.cost});
      }
    }
    std::ranges::stable_sort(found, {}, &SpecialCase::cost);
    found.resize(std::min(found.size(), kMostOffered));
    return found;
  }

 private:
  Rows rows_where(const auto& holds) const {
    Rows rows;
    for (size_t row = 0; row < rows_.size(); ++row) rows[row] = holds(row);
    return rows;
  }

  Amount constant(int64_t value) const {
    return {std::to_string(value), std::vector<Number>(rows_.size(), value),
            0.6 + 0.2 * std::abs(value)};
  }

  static Number applied(const Operation& operation, const Amount& left, const Amount& right,
                        size_t row) {
    const Number a = left.values[row];
    const Number b = right.values[row];
    return a && b ? operation.apply(*a, *b) : std::nullopt;
  }

  Amount combined(const Operation& operation, const Amount& left, const Amount& right) const {
    const bool is_call = operation.pattern.ends_with(')');
    Amount made{fmt::format(fmt::runtime(operation.pattern), is_call ? left.text : left.bound(),
                            is_call ? right.text : right.bound()),
                {},
                left.cost + right.cost + operation.cost,
                is_call};
    for (size_t row = 0; row < rows_.size(); ++row)
      made.values.push_back(applied(operation, left, right, row));
    return made;
  }

  // Those of up to two operations that are right wherever the program fails, the simplest first.
  std::vector<Claim> answers() const {
    constexpr size_t kMostAnswers = 12;
    std::vector<size_t> failures;
    std::set<std::string> different;
    for (size_t row = 0; row < rows_.size(); ++row) {
      if (failed_[row]) failures.push_back(row);
      if (failed_[row]) different.insert(rows_[row].answer);
    }
    std::vector<Claim> found;
    const std::string& first = rows_[failures[0]].answer;
    const bool is_word = !first.empty() && first.find_first_of("0123456789\"\\") == first.npos;
    if (different.size() == 1 && (is_word || source::one_of(first, "-1 0 1 2")))
      found.push_back({first, rows_where([&](size_t row) { return rows_[row].answer == first; }),
                       0.5, is_word});
    const auto offer = [&](const Amount& amount) {
      const Rows right = rows_where(
          [&](size_t row) { return wanted_[row] && amount.values[row] == wanted_[row]; });
      // A few small numbers are matched by chance, unless the passing answers are matched too.
      const bool is_shown =
          right == all_ || amount.cost <= 2 * static_cast<double>(different.size());
      if (is_shown && (failed_ & ~right).none()) found.push_back({amount.text, right, amount.cost});
    };
    std::vector<Amount> atoms = terms_;
    std::ranges::for_each(atoms, offer);
    for (const int64_t value : {0, 1, 2}) atoms.push_back(constant(value));
    const auto offer_if_right = [&](const Operation& operation, const Amount& left,
                                    const Amount& right) {
      if (std::ranges::all_of(failures,
                              [&](size_t row) {
                                return wanted_[row] &&
                                       applied(operation, left, right, row) == wanted_[row];
                              }) &&
          found.size() < 100 * kMostAnswers)
        offer(combined(operation, left, right));
    };
    std::vector<Amount> pairs;
    for (const Operation& operation : operations_) {
      for (size_t i = 0; i < atoms.size(); ++i) {
        for (size_t j = operation.commutes ? i : 0; j < atoms.size(); ++j) {
          if (std::min(i, j) < terms_.size())
            offer(pairs.emplace_back(combined(operation, atoms[i], atoms[j])));
        }
      }
    }
    for (const Operation& operation : operations_) {
      for (const Amount& pair : pairs) {
        for (const Amount& atom : atoms) {
          offer_if_right(operation, pair, atom);
          if (!operation.commutes) offer_if_right(operation, atom, pair);
        }
      }
    }
    return simplest(std::move(found), kMostAnswers);
  }

  // Of those that hold in the same observations, only the simplest.
  static std::vector<Claim> simplest(std::vector<Claim> claims, size_t most) {
    std::ranges::stable_sort(claims, {}, &Claim::cost);
    std::unordered_set<Rows> seen;
    std::erase_if(claims, [&](const Claim& claim) { return !seen.insert(claim.rows).second; });
    claims.resize(std::min(claims.size(), most));
    return claims;
  }

  void compare(const Amount& left, const Amount& right, std::vector<Claim>& into) const {
    const auto add = [&](const char* sign, double cost, auto holds) {
      // Where a value is missing, the test itself would fail the program.
      if (std::ranges::count(left.values, Number()) + std::ranges::count(right.values, Number()) >
          0)
        return;
      into.push_back(
          {fmt::format("{} {} {}", left.text, sign, right.text),
           rows_where([&](size_t row) { return holds(left.values[row], right.values[row]); }),
           left.cost + right.cost + cost});
    };
    add("==", 0, std::equal_to());
    add("<", 0.3, std::less());
    add(">", 0.3, std::greater());
    add("<=", 0.5, std::less_equal());
    add(">=", 0.5, std::greater_equal());
    add("!=", 1, std::not_equal_to());
  }

  // The greatest power of ten under all the failing values, if those are like an infinity.
  std::optional<Amount> infinity_below(const Amount& term) const {
    constexpr int kFewestDigits = 8;
    int64_t least = INT64_MAX;
    for (size_t row = 0; row < rows_.size(); ++row)
      least = failed_[row] ? std::min(least, term.values[row].value_or(0)) : least;
    const std::string digits = "1" + std::string(std::to_string(least).size() - 1, '0');
    if (least < 0 || digits.size() <= kFewestDigits) return std::nullopt;
    Amount bound = constant(parse_integer(digits).value_or(0));
    bound.text = language_.overflows ? digits + std::string(language_.wide_suffix)
                                     : fmt::format("10**{}", digits.size() - 1);
    bound.cost = 1.5;
    return bound;
  }

  // Those of one or two comparisons that hold wherever the program fails, the simplest first.
  std::vector<Claim> tests() const {
    constexpr size_t kMostJoined = 150;
    std::vector<Claim> plain;
    const Operation& remainder = operations_[4];
    // An infinity exceeds every ordinary value, so the failures are no evidence for one of those as
    // its threshold.
    std::vector<Amount> ordinary;
    std::vector<Amount> infinite;
    for (const Amount& term : terms_) {
      const std::optional<Amount> bound = infinity_below(term);
      if (!bound) {
        ordinary.push_back(term);
        continue;
      }
      compare(term, *bound, plain);
      for (const Amount& other : infinite) compare(other, term, plain);
      infinite.push_back(term);
    }
    for (size_t i = 0; i < ordinary.size(); ++i) {
      for (const int64_t value : {0, 1, 2, -1, 3}) compare(ordinary[i], constant(value), plain);
      compare(combined(remainder, ordinary[i], constant(2)), constant(0), plain);
      for (size_t j = 0; j < ordinary.size(); ++j) {
        if (j > i) compare(ordinary[i], ordinary[j], plain);
        if (j != i) compare(combined(remainder, ordinary[i], ordinary[j]), constant(0), plain);
      }
    }
    std::erase_if(plain, [&](const Claim& test) {
      return (failed_ & ~test.rows).any() || test.rows == all_;
    });
    plain = simplest(std::move(plain), kMostJoined);
    std::vector<Claim> all = plain;
    for (size_t i = 0; i < plain.size(); ++i) {
      for (size_t j = 0; j < i; ++j) {
        all.push_back({fmt::format("{} {} {}", plain[j].text, language_.both, plain[i].text),
                       plain[i].rows & plain[j].rows, plain[i].cost + plain[j].cost + 1});
      }
    }
    return simplest(std::move(all), SIZE_MAX);
  }

  const std::vector<Observation> rows_;
  const source::Language& language_;
  const std::vector<Operation> operations_;
  Rows all_;
  Rows failed_;
  std::vector<Number> wanted_;
  std::vector<Amount> terms_;
};

}  // namespace

std::vector<SpecialCase> special_cases(const std::vector<std::string>& terms,
                                       const std::vector<Observation>& observations,
                                       const source::Language& language) {
  return Synthesiser(terms, observations, language).run();
}

}  // namespace grader::repair
