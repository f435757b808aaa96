#include "grader/input/expression.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "grader/base/error.h"
#include "grader/base/text.h"

namespace grader::input {
namespace {

using Wide = __int128_t;

// Far beyond 64 bits, so that 2^63 - 1 is exact, and small enough to add without overflow.
constexpr Wide kWidest = Wide{1} << 120;
constexpr size_t kMostSteps = 64;

Wide saturated_product(Wide a, Wide b) {
  Wide product = 0;
  if (__builtin_mul_overflow(a, b, &product)) return (a < 0) == (b < 0) ? kWidest : -kWidest;
  return std::clamp(product, -kWidest, kWidest);
}

Wide saturated_power(Wide base, Wide exponent) {
  if (exponent < 0) return 0;
  // By then any base but -1, 0 and 1 has saturated, and only the parity matters.
  if (exponent > 128) exponent = 128 + exponent % 2;
  Wide power = 1;
  while (exponent-- > 0) power = saturated_product(power, base);
  return power;
}

Wide calculate(char operation, Wide a, Wide b) {
  switch (operation) {
    case '+':
      return std::clamp(a + b, -kWidest, kWidest);
    case '-':
      return std::clamp(a - b, -kWidest, kWidest);
    case '*':
      return saturated_product(a, b);
    case '/':
      return b == 0 ? 0 : a / b - static_cast<int>(a % b != 0 && (a < 0) != (b < 0));
    case '^':
      return saturated_power(a, b);
    case '<':
      return std::min(a, b);
    default:
      return std::max(a, b);
  }
}

}  // namespace

class ExpressionParser {
 public:
  ExpressionParser(std::string_view text, const Names& names)
      : whole_(text), rest_(text), names_(names) {}

  std::vector<Expression::Step> parse() {
    sum();
    if (take(',')) fail("write numbers without commas, as 100000 or 10^5");
    if (!rest_.empty()) fail(fmt::format("expected + - * / or ^ before '{}'", clip(rest_, 20)));
    return steps_;
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const {
    throw UsageError(fmt::format("in '{}': {}", clip(trim(whole_), 60), cause));
  }

  bool take(char symbol) {
    rest_ = trim(rest_);
    if (!rest_.starts_with(symbol)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  void expect(char symbol) {
    if (take(symbol)) return;
    fail(fmt::format("'{}' is missing; between {{ and }}, quote a value that has a comma", symbol));
  }

  void emit(char operation, int64_t operand = 0) {
    if (steps_.size() == kMostSteps) fail("the expression is too long");
    steps_.push_back({operation, operand});
  }

  void sum() {
    product();
    for (char sign = 0; take(sign = '+') || take(sign = '-'); emit(sign)) product();
  }

  void product() {
    power();
    for (char sign = 0; take(sign = '*') || take(sign = '/'); emit(sign)) power();
  }

  void power() {
    if (++terms_ > kMostSteps) fail("the expression is too long");
    if (take('-')) {
      emit('#', 0);
      power();
      emit('-');
      return;
    }
    term();
    if (take('^')) {
      power();
      emit('^');
    }
  }

  void term() {
    if (take('(')) {
      sum();
      expect(')');
      return;
    }
    const auto end = std::find_if_not(rest_.begin(), rest_.end(), is_name_character);
    const std::string word(rest_.begin(), end);
    rest_.remove_prefix(word.size());
    if (word.empty()) fail("expected a number or a name");
    if (std::isdigit(static_cast<unsigned char>(word[0])) != 0) {
      number(word);
    } else if ((word == "min" || word == "max") && take('(')) {
      extreme(word == "min" ? '<' : '>');
    } else {
      name(word);
    }
  }

  void extreme(char operation) {
    sum();
    expect(',');
    do {
      sum();
      emit(operation);
    } while (take(','));
    expect(')');
  }

  // 100000, 100_000 or 1e5.
  void number(std::string word) {
    std::erase(word, '_');
    const size_t mark = word.find_first_of("eE");
    const auto digits = parse_integer(word.substr(0, mark));
    const auto exponent = mark == std::string::npos ? 0 : parse_integer(word.substr(mark + 1));
    if (!digits || !exponent) {
      fail(fmt::format("'{}' is not a 64-bit whole number; a product needs a *", clip(word, 30)));
    }
    emit('#', *digits);
    if (*exponent == 0) return;
    emit('#', 10);
    emit('#', *exponent);
    emit('^');
    emit('*');
  }

  void name(const std::string& word) {
    if (const auto found = names_.find(word); found != names_.end()) {
      emit('$', static_cast<int64_t>(found->second));
      return;
    }
    std::vector<std::string> known;
    for (const auto& entry : names_) known.push_back(entry.first);
    fail(fmt::format("no whole number named '{}' comes before this{}", clip(word, 30),
                     suggestion(word, known)));
  }

  std::string_view whole_;
  std::string_view rest_;
  const Names& names_;
  std::vector<Expression::Step> steps_;
  size_t terms_ = 0;
};

Expression Expression::parse(std::string_view text, const Names& names) {
  Expression expression;
  expression.steps_ = ExpressionParser(text, names).parse();
  if (!expression.slots().empty()) return expression;
  const Wide value = expression.evaluate_widely({});
  if (value < INT64_MIN || value > INT64_MAX) {
    throw UsageError(fmt::format("'{}' does not fit in 64 bits; describe it as a string of digits",
                                 clip(trim(text), 60)));
  }
  return Expression(static_cast<int64_t>(value));
}

Wide Expression::evaluate_widely(const std::vector<int64_t>& values) const {
  std::array<Wide, kMostSteps> stack;
  size_t depth = 0;
  for (const Step& step : steps_) {
    if (step.operation == '#') {
      stack[depth++] = step.operand;
    } else if (step.operation == '$') {
      stack[depth++] = values[step.operand];
    } else {
      --depth;
      stack[depth - 1] = calculate(step.operation, stack[depth - 1], stack[depth]);
    }
  }
  return depth == 0 ? 0 : stack[0];
}

int64_t Expression::evaluate(const std::vector<int64_t>& values) const {
  return static_cast<int64_t>(std::clamp<Wide>(evaluate_widely(values), INT64_MIN, INT64_MAX));
}

std::vector<size_t> Expression::slots() const {
  std::vector<size_t> named;
  for (const Step& step : steps_) {
    if (step.operation == '$') named.push_back(step.operand);
  }
  return named;
}

std::optional<size_t> Expression::sole_slot() const {
  if (steps_.size() != 1 || steps_[0].operation != '$') return std::nullopt;
  return steps_[0].operand;
}

std::optional<int64_t> Expression::constant() const {
  if (steps_.size() != 1 || steps_[0].operation != '#') return std::nullopt;
  return steps_[0].operand;
}

}  // namespace grader::input
