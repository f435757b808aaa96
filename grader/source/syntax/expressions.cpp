#include "grader/source/syntax/expressions.h"

#include <array>
#include <utility>

namespace grader::source {
namespace {

class ExpressionReader {
 public:
  ExpressionReader(const Words& words, const Declarations& declarations)
      : words_(words), declarations_(declarations) {}

  std::vector<Expression> read() {
    read_all(words_.tokens.size());
    return std::move(found_);
  }

 private:
  // Deeper brackets are read as if they stood alone, which bounds the recursion.
  static constexpr int kDeepest = 100;

  // Reads up to `end`, skipping what is no expression, and returns the outermost ones.
  std::vector<size_t> read_all(size_t end) {
    const size_t outer_end = std::exchange(end_, end);
    std::vector<size_t> outermost;
    while (at_ < end_) {
      const size_t start = at_;
      if (!words_.python() && words_.is(at_, "if while for switch catch")) {
        at_ += 2;
      } else if (words_.is(at_, "for")) {
        at_ = words_.find("in", at_, std::min(end_, words_.statement_at(at_).header_end)) + 1;
      } else if (const size_t expression = read_binary(kOr); expression != kNone) {
        outermost.push_back(expression);
      }
      at_ = std::max(at_, start + 1);
    }
    at_ = end;
    end_ = outer_end;
    return outermost;
  }

  bool goes_on() const { return at_ < end_ && !words_.starts_statement(at_); }

  size_t add(Expression::Form form, size_t first, size_t pivot, Binding binding,
             std::vector<size_t> operands) {
    for (const size_t operand : operands) found_[operand].parent = found_.size();
    found_.push_back({form, first, at_, pivot, binding, std::move(operands)});
    return found_.size() - 1;
  }

  Binding binding_here() const {
    constexpr std::array<std::pair<std::string_view, Binding>, 11> kBindings{
        {{"+ -", kSum},
         {"* / // %", kProduct},
         {"== !=", kEquality},
         {"< <= > >=", kOrder},
         {"&& and", kAnd},
         {"|| or", kOr},
         {"<< >> >>>", kShift},
         {"&", kBitAnd},
         {"|", kBitOr},
         {"^", kBitXor},
         {"**", kPower}}};
    if (!goes_on() || declarations_.in_type[at_]) return kLoose;
    if (words_.python() && words_.is(at_, "< <= > >= == != in is not")) return kPythonComparison;
    for (const auto& [list, binding] : kBindings) {
      if (words_.is(at_, list)) return binding;
    }
    return kLoose;
  }

  size_t read_binary(int loosest) {
    if (depth_ >= kDeepest) return kNone;
    ++depth_;
    size_t left = read_prefixed();
    while (left != kNone && binding_here() >= loosest) {
      const Binding binding = binding_here();
      const size_t pivot = at_++;
      if (words_.is(pivot, "not is") && words_.is(at_, "in not")) ++at_;
      const size_t right =
          goes_on() ? read_binary(binding == kPower ? kPrefix : binding + 1) : kNone;
      if (right == kNone) break;
      at_ = found_[right].last;
      left = add(Expression::kBinary, found_[left].first, pivot, binding, {left, right});
    }
    --depth_;
    return left;
  }

  bool at_cast() const {
    if (words_.python() || !words_.opens(at_, "(")) return false;
    return declarations_.aliases.contains(words_.word(at_ + 1))
               ? words_.is(at_ + 2, ")")
               : words_.is(at_ + 1, "int long double float char unsigned short byte") &&
                     words_.after(at_) <= at_ + 5 && !words_.is_name(words_.after(at_) - 2);
  }

  size_t read_prefixed() {
    if (at_ >= end_ || declarations_.in_type[at_]) return kNone;
    const size_t first = at_;
    const bool cast = at_cast();
    if (!cast && !words_.is(at_, "- + ! ~ not ++ -- * & new")) return read_suffixed();
    const Binding binding = words_.python() && words_.is(at_, "not") ? kNot : kPrefix;
    at_ = words_.after(at_);
    const size_t operand = goes_on() ? read_binary(binding) : kNone;
    if (operand == kNone) return kNone;
    at_ = found_[operand].last;
    return add(cast ? Expression::kCast : Expression::kUnary, first, first, binding, {operand});
  }

  std::vector<size_t> read_bracketed() {
    std::vector<size_t> inside = read_all(words_.tokens[at_++].partner);
    ++at_;
    return inside;
  }

  size_t read_primary() {
    const size_t first = at_;
    if (words_.opens(at_, words_.python() ? "( [ {" : "(")) {
      std::vector<size_t> inside = read_bracketed();
      const bool group = words_.is(first, "(") && words_.find(", for", first + 1, at_) == at_;
      return add(group ? Expression::kGroup : Expression::kList, first, first, kTight, inside);
    }
    const bool value =
        words_.is(at_, "true false True False None null this sizeof") || words_.is(at_ - 1, "new");
    if (words_.is(at_, Token::Kind::kOperator) || (words_.is(at_, Token::Kind::kKeyword) && !value))
      return kNone;
    ++at_;
    if (words_.is(at_, "<")) {
      while (at_ < end_ && declarations_.in_type[at_] && !words_.is(at_, "[ ]")) ++at_;
    }
    return add(Expression::kAtom, first, first, kTight, {});
  }

  size_t read_suffixed() {
    const size_t first = at_;
    size_t base = read_primary();
    while (base != kNone && goes_on()) {
      const size_t pivot = at_;
      if (words_.opens(at_, "( [")) {
        std::vector<size_t> operands = read_bracketed();
        operands.insert(operands.begin(), base);
        base = add(words_.is(pivot, "(") ? Expression::kCall : Expression::kIndex, first, pivot,
                   kTight, std::move(operands));
      } else if (words_.is(at_, words_.java() ? "." : ". -> ::") && words_.is_name(at_ + 1)) {
        at_ += 2;
        base = add(Expression::kMember, first, pivot + 1, kTight, {base});
      } else if (words_.is(at_, "++ --")) {
        ++at_;
        base = add(Expression::kUnary, first, pivot, kTight, {base});
      } else {
        break;
      }
    }
    return base;
  }

  const Words& words_;
  const Declarations& declarations_;
  std::vector<Expression> found_;
  size_t at_ = 0;
  size_t end_ = 0;
  int depth_ = 0;
};

}  // namespace

std::vector<Expression> read_expressions(const Words& words, const Declarations& declarations) {
  return ExpressionReader(words, declarations).read();
}

}  // namespace grader::source
