#include <algorithm>

#include "grader/base/text.h"
#include "grader/statement/formula.h"
#include "grader/statement/pattern.h"

namespace grader::statement {
namespace {

using Maybe = std::optional<Formula>;
using Formulas = std::vector<Formula>;

constexpr int kMostSteps = 1500;
constexpr size_t kLongestList = 16;

Formula binary(std::string sign, Formula left, Formula right) {
  return Formula::call(std::move(sign), {std::move(left), std::move(right)});
}

// A text without markup shows A_1 as A1, and A_N as AN.
Formula with_lost_subscript(Formula name) {
  static const Pattern joined(R"(([A-Za-z])(\d|[A-Za-z]))");
  if (!name.is_bare_name() || !joined.matches_whole(name.text)) return name;
  const bool digit = std::isdigit(static_cast<unsigned char>(name.text[1])) != 0;
  return Formula::name(name.text.substr(0, 1),
                       {{digit ? Formula::kNumber : Formula::kName, name.text.substr(1)}});
}

// Each function leaves the place as it was if it reads nothing.
class FormulaParser {
 public:
  explicit FormulaParser(std::span<const Lexeme> lexemes) : all_(lexemes) {}

  size_t place() const { return place_; }

  Maybe sum() {
    Maybe left = product();
    while (left && (sees("+") || sees("-"))) {
      const std::string& sign = all_[place_++].text;
      Maybe right = product();
      if (!right) return --place_, left;
      left = binary(sign, std::move(*left), std::move(*right));
    }
    return left;
  }

  Maybe name() {
    if (!sees(Lexeme::kName)) return std::nullopt;
    static const Pattern item("[A-Za-z][ij]|[A-Za-z]ij");
    Formula found = Formula::name(all_[place_++].text);
    // A text without markup shows A_i as Ai.
    if (item.matches_whole(found.text) && !sees("_")) {
      for (const char index : found.text.substr(1))
        found.operands.push_back(Formula::name({index}));
      found.text.resize(1);
    }
    for (;;) {
      const size_t start = place_;
      if (sees("'") && !all_[place_].spaced && take("'")) {
        found.text += "p";
        continue;
      }
      const bool square = sees("[") && !all_[place_].spaced;
      const Formulas more = square ? enclosed("[", "]") : take("_") ? script() : Formulas();
      if (more.empty()) return place_ = start, found;
      static const Pattern two_indices("[ijk][ijk]");
      if (more.size() == 1 && more[0].is_bare_name() && two_indices.matches_whole(more[0].text)) {
        for (const char index : more[0].text) found.operands.push_back(Formula::name({index}));
      } else {
        found.operands.insert(found.operands.end(), more.begin(), more.end());
      }
    }
  }

  Maybe chain() {
    std::vector<Formulas> groups{list()};
    std::vector<std::string> signs;
    const auto is_constant = [](const Formula& item) { return constant_of(item).has_value(); };
    if (groups[0].size() > 1 && std::ranges::any_of(groups[0], is_constant)) return std::nullopt;
    while (!groups[0].empty() && sees_relation() && signs.size() < kLongestList) {
      const size_t start = place_++;
      Maybe first = sum();
      if (!first) {
        place_ = start;
        break;
      }
      signs.push_back(all_[start].text);
      groups.push_back({std::move(*first)});
      const size_t end = place_;
      if (is_constant(groups.back()[0]) || !take(",")) continue;
      const Formulas more = list();
      if (!more.empty() && std::ranges::none_of(more, is_constant) && goes_on(groups, signs)) {
        groups.back().insert(groups.back().end(), more.begin(), more.end());
      } else {
        place_ = end;
      }
    }
    if (signs.empty()) return std::nullopt;
    return comparisons(groups, signs);
  }

 private:
  bool sees(std::string_view sign) const { return place_ < all_.size() && all_[place_].is(sign); }
  bool sees(Lexeme::Kind kind) const { return place_ < all_.size() && all_[place_].kind == kind; }
  bool sees_relation() const { return place_ < all_.size() && is_relation(all_[place_]); }
  bool take(std::string_view sign) { return sees(sign) && ++place_ > 0; }

  // Whether the list just read belongs to the chain so far, and does not start another.
  bool goes_on(const std::vector<Formulas>& groups, const std::vector<std::string>& signs) {
    const bool opened_by_constant = constant_of(groups[0][0]).has_value();
    if (!sees_relation()) return opened_by_constant && signs.size() == 1;
    if (all_[place_].text[0] != signs.back()[0] || signs.back() == "!=" || signs.back() == "=")
      return false;
    if (opened_by_constant && signs.size() == 1) return true;
    const size_t start = place_++;
    const Maybe next = sum();
    const bool closes = next && !sees_relation() && (opened_by_constant && constant_of(*next));
    place_ = start;
    return closes;
  }

  static Formula comparisons(const std::vector<Formulas>& groups,
                             const std::vector<std::string>& signs) {
    Formula all = Formula::call("and", {});
    for (size_t from = 0; from < signs.size(); ++from) {
      std::string sign = signs[from];
      for (size_t to = from + 1; to < groups.size(); ++to) {
        if (to > from + 1 && (signs[to - 1][0] != sign[0] || (sign[0] != '<' && sign[0] != '>')))
          break;
        if (signs[to - 1].size() == 1) sign = signs[to - 1];
        // The ends of a chain bound all that stands between them.
        if (to > from + 1 && (from == 0) == (to + 1 == groups.size())) continue;
        for (const Formula& left : groups[from]) {
          for (const Formula& right : groups[to]) add_comparison(left, sign, right, all.operands);
        }
      }
    }
    return all;
  }

  static void add_comparison(const Formula& left, const std::string& sign, const Formula& right,
                             Formulas& all) {
    if (constant_of(left) && constant_of(right)) return;
    const auto item_of = [&](const Formula& side) {
      if (!side.is("ordered")) return side;
      if (std::ranges::count(all, side.operands[1]) == 0) all.push_back(side.operands[1]);
      return side.operands[0];
    };
    if (sign == "=" && right.is("ordered")) {
      const Formula list = Formula::name(right.operands[0].text);
      all.push_back(binary("=", binary("item", list, Formula::number(1)), left));
      return add_comparison(left, "<=", right, all);
    }
    all.push_back(sign[0] == '>' ? binary("<" + sign.substr(1), item_of(right), item_of(left))
                                 : binary(sign, item_of(left), item_of(right)));
  }

  Formulas list() {
    Formulas items;
    for (size_t end = place_; items.size() < kLongestList; end = place_) {
      Maybe item = items.empty() || take(",") ? sum() : std::nullopt;
      if (!item) return place_ = end, items;
      items.push_back(std::move(*item));
    }
    return items;
  }

  Formulas enclosed(std::string_view open, std::string_view close) {
    const size_t start = place_;
    Formulas items = take(open) ? list() : Formulas();
    if (!items.empty() && take(close)) return items;
    place_ = start;
    return {};
  }

  Formulas script() {
    if (sees("{")) return enclosed("{", "}");
    if (sees("(")) return enclosed("(", ")");
    if (sees(Lexeme::kNumber)) return {{Formula::kNumber, all_[place_++].text}};
    if (sees(Lexeme::kName)) return {Formula::name(all_[place_++].text)};
    return {};
  }

  Maybe product() {
    Maybe left = power();
    while (left && place_ < all_.size()) {
      const size_t start = place_;
      const Lexeme& next = all_[place_];
      const bool written = take("*") || take("/") || take("%");
      const bool implied = left->kind != Formula::kText && !next.spaced &&
                           (next.kind == Lexeme::kName || next.is("(") || next.is("frac"));
      Maybe right = written || implied ? power() : std::nullopt;
      if (!right || right->is("tuple")) return place_ = start, left;
      left = binary(written ? next.text : "*", std::move(*left), std::move(*right));
    }
    return left;
  }

  Maybe power() {
    const size_t start = place_;
    if (++steps_ > kMostSteps) return std::nullopt;
    if (take("-")) {
      if (Maybe inner = power()) return binary("-", Formula::number(0), std::move(*inner));
      return place_ = start, std::nullopt;
    }
    Maybe base = atom();
    const size_t end = place_;
    if (!base || !take("^")) return base;
    Maybe exponent = sees("{") ? atom() : sees("-") ? power() : std::nullopt;
    if (Formulas plain = exponent ? Formulas() : script(); plain.size() == 1) exponent = plain[0];
    if (!exponent) return place_ = end, base;
    return binary("^", std::move(*base), std::move(*exponent));
  }

  Maybe atom() {
    const size_t start = place_;
    Maybe found = series();
    if (!found) place_ = start, found = single();
    if (!found) place_ = start;
    return found;
  }

  Maybe single() {
    if (sees(Lexeme::kNumber)) return Formula{Formula::kNumber, all_[place_++].text};
    if (sees(Lexeme::kLiteral)) return Formula{Formula::kText, all_[place_++].text};
    if (sees(Lexeme::kName) && is_function(all_[place_].text)) {
      const std::string& function = all_[place_++].text;
      Formulas arguments = sees("(") ? enclosed("(", ")") : enclosed("\\{", "\\}");
      if (!arguments.empty()) return Formula::call(function, std::move(arguments));
      --place_;
    }
    if (sees(Lexeme::kName)) return name();
    if (take("frac")) {
      const Maybe above = single();
      const Maybe below = above ? single() : std::nullopt;
      return below ? Maybe(binary("/", *above, *below)) : std::nullopt;
    }
    if (take("sum")) {
      while (take("_") || take("^")) skip_script();
      const Maybe inner = product();
      return inner ? Maybe(Formula::call("sum", {*inner})) : std::nullopt;
    }
    return bracketed();
  }

  Maybe bracketed() {
    if (const Formulas inner = enclosed("|", "|"); inner.size() == 1)
      return Formula::call("abs", inner);
    if (const Formulas inner = enclosed("floor", ")"); inner.size() == 1)
      return Formula::call("floor", inner);
    if (const Formulas inner = enclosed("\\{", "\\}"); !inner.empty())
      return Formula::call("set", inner);
    const bool round = sees("(");
    const Formulas inner = round ? enclosed("(", ")") : enclosed("{", "}");
    if (inner.size() == 1) return inner[0];
    return inner.empty() ? std::nullopt : Maybe(Formula::call(round ? "tuple" : "set", inner));
  }

  void skip_script() {
    int depth = 0;
    do {
      depth += sees("{") ? 1 : sees("}") ? -1 : 0;
    } while (place_ < all_.size() && ++place_ > 0 && depth > 0);
  }

  // Items with dots among them: a list, a sum, or a chain that says how they are ordered.
  Maybe series() {
    const auto item = [&]() -> Maybe {
      if (sees(Lexeme::kNumber)) return single();
      const Maybe found = name();
      return found ? Maybe(with_lost_subscript(*found)) : std::nullopt;
    };
    // In prose, "1...1000" is a range, which the phrases read.
    if (place_ + 2 < all_.size() && all_[place_ + 1].is("...") &&
        all_[place_ + 2].kind == Lexeme::kNumber && sees(Lexeme::kNumber) &&
        (place_ == 0 || all_[place_ - 1].kind == Lexeme::kWord || all_[place_ - 1].is("(")))
      return std::nullopt;
    const Maybe first = item();
    if (!first || first->is_bare_name() || place_ == all_.size()) return std::nullopt;
    const std::string sign = sees(",") || sees("+") || sees_relation() ? all_[place_].text : ",";
    const bool counts = first->kind == Formula::kNumber;
    for (int more = 0; take(sign), !take("..."); ++more) {
      const Maybe next = item();
      if (more > 4 || !next || next->kind != first->kind || (!counts && next->text != first->text))
        return std::nullopt;
    }
    take(sign);
    if (counts) {
      const Maybe last = sign == "," ? sum() : std::nullopt;
      return last ? Maybe(binary("span", *first, *last)) : std::nullopt;
    }
    Maybe last = item();
    for (size_t end = place_; last; end = place_) {
      const Maybe next = take(sign) ? item() : std::nullopt;
      if (next && next->text == first->text && !next->is_bare_name()) {
        last = next;
        continue;
      }
      place_ = end;
      break;
    }
    return last ? series_of(*first, sign, *last) : std::nullopt;
  }

  static Maybe series_of(const Formula& first, const std::string& sign, const Formula& last) {
    if (last.text != first.text || last.operands.size() != first.operands.size()) return {};
    const auto [from, to] = std::ranges::mismatch(first.operands, last.operands);
    if (from == first.operands.end()) return std::nullopt;
    Formula item = first;
    const size_t varying = from - first.operands.begin();
    item.operands[varying] = Formula::name(varying == 0 ? "i" : "j");
    if (sign == ",") return Formula::call("series", {item, *from, *to});
    if (sign == "+") return Formula::call("sum", {item});
    if (sign[0] != '<' && sign[0] != '>') return std::nullopt;
    const std::string order = sign == "<"    ? "increasing"
                              : sign == "<=" ? "sorted"
                              : sign == ">"  ? "decreasing"
                                             : "descending";
    return binary("ordered", item, Formula::call(order, {item}));
  }

  std::span<const Lexeme> all_;
  size_t place_ = 0;
  // It bounds the depth as well as the time.
  int steps_ = 0;
};

Maybe take_by(Maybe (FormulaParser::*read)(), std::span<const Lexeme>& rest) {
  FormulaParser parser(rest);
  Maybe found = (parser.*read)();
  if (found) rest = rest.subspan(parser.place());
  return found;
}

}  // namespace

Maybe take_expression(std::span<const Lexeme>& rest) { return take_by(&FormulaParser::sum, rest); }
Maybe take_name(std::span<const Lexeme>& rest) { return take_by(&FormulaParser::name, rest); }

Maybe take_chain(std::span<const Lexeme>& rest) {
  if (Maybe found = take_by(&FormulaParser::chain, rest)) return found;
  std::span<const Lexeme> after = rest;
  const Maybe alone = take_expression(after);
  if (!alone || !(alone->is("ordered") || alone->is("distinct") || alone->is("prime"))) return {};
  rest = after;
  return Formula::call("and", {alone->is("ordered") ? alone->operands[1] : *alone});
}

}  // namespace grader::statement
