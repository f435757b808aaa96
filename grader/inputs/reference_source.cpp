#include "grader/inputs/reference_source.h"

#include <cmath>
#include <map>
#include <set>

#include "grader/base/files.h"
#include "grader/inputs/reference_reads.h"

namespace grader::inputs {
namespace {

using source::Code;
using source::Expression;
using source::kNone;
using statement::Formula;
using statement::Mention;
using Clause = source::Statement;

// Authors add a few cells for safety, or write 202020 for fun.
int64_t without_slack(int64_t cells) {
  int64_t unit = 1;
  while (cells / unit >= 10) unit *= 10;
  const int64_t round = cells / unit * unit;
  return cells - round <= round / 8 ? round : cells - cells % (unit / 10);
}

// Puts what is read, and the limits that the code sets to it, in a statement's terms.
class SourceSpecifier {
 public:
  explicit SourceSpecifier(const Code& code) : code_(code), reads_(variables_read(code)) {
    for (const Expression& e : code.editable()) outermost_[e.first] = &e;
    std::set<size_t> counted;
    for (const ReadVariable& read : reads_) {
      for (const size_t loop : read.loops) {
        if (counted.insert(loop).second) mention_count(count_of(loop));
      }
      mention_count(read.count);
      specification_.mentions.push_back({Mention::kValue, read.name});
      limit_length(read);
    }
    for (const Expression& e : code.editable()) {
      if (e.form == Expression::kIndex) limit_index(e);
    }
    for (auto& [subject, most] : limits_)
      claim(Formula::call("<=", {std::move(subject), Formula::number(most)}));
    for (size_t index = 0; index < code.statements.size(); ++index) {
      const size_t first = code.statements[index].first;
      const size_t branch = code.around(index, Clause::Kind::kBranch);
      if (!code.is(first, "assert") || branch != kNone) continue;
      if (const Expression* test = starting_at(first + 1)) claim_test(*test);
    }
  }

  statement::Specification take() { return std::move(specification_); }

 private:
  void claim(Formula rule) {
    specification_.claims.push_back(
        {.rule = std::move(rule), .position = specification_.mentions.size()});
  }

  // The brackets after a macro's name look like a call, so what they hold stands for them.
  const Expression* starting_at(size_t token) const {
    auto found = outermost_.find(token);
    if (found == outermost_.end() && code_.is(token, "(")) found = outermost_.find(token + 1);
    return found == outermost_.end() ? nullptr : found->second;
  }

  const ReadVariable* read_at(size_t token) const {
    const auto found = std::ranges::find_if(reads_, [&](const ReadVariable& read) {
      return read.name.text == code_.word(token) && read.name.text == code_.word(read.token) &&
             code_.variable_at(read.token) == code_.variable_at(token);
    });
    return found == reads_.end() ? nullptr : &*found;
  }

  // The token that says how often a loop runs, if one does.
  size_t count_of(size_t loop) const {
    const size_t first = code_.statements[loop].first;
    const size_t end = code_.statements[loop].header_end;
    if (code_.is(first, "while")) return code_.is(first + 3, "--") ? first + 2 : kNone;
    if (code_.python()) {
      if (!code_.is(first + 3, "range")) return kNone;
      if (code_.is(first + 6, ")")) return first + 5;
      return code_.is(first + 5, "1") && code_.is(first + 8, "+") && code_.is(first + 9, "1")
                 ? first + 7
                 : kNone;
    }
    if (code_.is_name(first))
      return end == first + 6 || (end == first + 8 && code_.is(first + 4, "0")) ? end - 2 : kNone;
    const size_t stop = code_.find(";", first + 2, end);
    const bool whole = code_.is(stop - 2, "=") && code_.is(stop + 4, ";") &&
                       code_.is(stop - 1, code_.is(stop + 2, "<=") ? "1" : "0") &&
                       code_.is(stop + 2, "< <=");
    return whole ? stop + 3 : kNone;
  }

  void mention_count(size_t token) {
    if (const ReadVariable* count = read_at(token))
      specification_.mentions.push_back({Mention::kItems, Formula::name(count->name.text)});
  }

  // The value of a name that is set once.
  const Expression* definition_of(size_t token) const {
    const std::vector<size_t>& uses = code_.mentions_of(code_.word(token));
    if (uses.empty()) return nullptr;
    if (code_.is(uses.front() - 1, "define")) return starting_at(uses.front() + 1);
    const auto changes = [&](size_t at) {
      return code_.is(at + 1, source::kAssignments) || code_.is(at + 1, "++ --") ||
             code_.is(at - 1, "++ -- >>");
    };
    if (std::ranges::count_if(uses, changes) != 1) return nullptr;
    const size_t set = *std::ranges::find_if(uses, changes);
    return code_.is(set + 1, "=") && !(code_.python() && code_.is(set - 1, ","))
               ? starting_at(set + 2)
               : nullptr;
  }

  // Arithmetic on constants and on what was read.
  std::optional<Formula> formula_of(const Expression& whole, int names_deep = 0) const {
    constexpr int kDeepestName = 3;
    constexpr size_t kLongest = 16;
    constexpr double kLargest = 4e18;
    const Expression& e = code_.without_brackets(whole);
    if (e.last - e.first > kLongest) return std::nullopt;
    if (const auto value = constant_value(code_, e)) {
      if (std::abs(*value) > kLargest || *value != std::floor(*value)) return std::nullopt;
      return Formula::number(static_cast<int64_t>(*value));
    }
    if (e.form == Expression::kAtom || e.form == Expression::kIndex) {
      if (const ReadVariable* read = read_at(e.first)) return read->name;
      const Expression* value = e.form == Expression::kAtom && names_deep < kDeepestName
                                    ? definition_of(e.first)
                                    : nullptr;
      return value == nullptr ? std::nullopt : formula_of(*value, names_deep + 1);
    }
    if (source::one_of(code_.callee(e), "len strlen size length") && e.last - e.first <= 5) {
      const ReadVariable* read = read_at(e.operands.size() == 2 ? e.pivot + 1 : e.first);
      if (read != nullptr) return Formula::call("len", {Formula::name(read->name.text)});
    }
    if (!code_.is_binary(e, "+ - *")) return std::nullopt;
    const auto left = formula_of(code_.operand(e, 0), names_deep);
    const auto right = left ? formula_of(code_.operand(e, 1), names_deep) : std::nullopt;
    if (!right) return std::nullopt;
    return Formula::call(std::string(code_.word(e.pivot)), {*left, *right});
  }

  // The size of one dimension of the array that a token names, if it is fixed and not tiny.
  std::optional<int64_t> cells_of(size_t token, size_t dimension) const {
    constexpr long double kFewest = 50;
    constexpr long double kMost = 1e9;
    const source::Variable* array = code_.variable_at(token);
    if (array == nullptr) return std::nullopt;
    size_t at = array->token + 1;
    if (code_.is(at + 1, "new")) at += 3;
    const Expression* size = nullptr;
    if (code_.python()) {
      const Expression* value = code_.is(at, "=") && dimension == 0 ? starting_at(at + 1) : nullptr;
      if (value != nullptr && code_.is(value->first, "[") && code_.is_binary(*value, "*") &&
          code_.operand(*value, 0).last == value->first + 3)
        size = &code_.operand(*value, 1);
    } else if (code_.is(at, "(")) {
      if (dimension == 0 && array->type.rank > 0) size = starting_at(at + 1);
    } else {
      for (; dimension > 0 && code_.opens(at, "["); --dimension) at = code_.after(at);
      if (code_.opens(at, "[")) size = starting_at(at + 1);
    }
    const auto formula = size == nullptr ? std::nullopt : formula_of(*size);
    const auto cells = formula ? constant_of(*formula) : std::nullopt;
    if (!cells || *cells < kFewest || *cells > kMost) return std::nullopt;
    return static_cast<int64_t>(*cells);
  }

  void limit(Formula subject, int64_t most) {
    const auto known = std::ranges::find(limits_, subject, &std::pair<Formula, int64_t>::first);
    if (known == limits_.end()) {
      limits_.emplace_back(std::move(subject), most);
    } else {
      known->second = std::min(known->second, most);
    }
  }

  void limit_length(const ReadVariable& read) {
    const auto cells = read.token == kNone ? std::nullopt : cells_of(read.token, 0);
    if (!cells) return;
    if (code_.variable_at(read.token)->type.rank < 2) {
      limit(Formula::call("len", {Formula::name(read.name.text)}), without_slack(*cells));
      return;
    }
    // A table's dimensions limit the counts of the loops that run along them.
    size_t dimension = 0;
    for (size_t at = read.token + 1; code_.opens(at, "["); at = code_.after(at), ++dimension) {
      const auto size = cells_of(read.token, dimension);
      for (const size_t loop : read.loops) {
        const Clause& clause = code_.statements[loop];
        const ReadVariable* count = read_at(count_of(loop));
        if (size && count != nullptr && code_.is_name(at + 1) && code_.is(at + 2, "]") &&
            code_.mentions(code_.word(at + 1), clause.first, clause.header_end))
          limit(count->name, without_slack(*size));
      }
    }
  }

  void limit_index(const Expression& e) {
    if (e.operands.size() != 2 || code_.introduces(e.first)) return;
    const Expression& index = code_.operand(e, 1);
    const ReadVariable* read = read_at(index.first);
    if (read == nullptr || (index.form != Expression::kAtom && index.form != Expression::kIndex))
      return;
    // A character's code says nothing of the text that it is from.
    if (index.type.is(source::Type::kChar)) return;
    size_t dimension = 0;
    for (size_t at = e.first + 1; at < e.pivot; at = code_.after(at), ++dimension) {
      if (!code_.is(at, "[")) return;
    }
    if (const auto cells = cells_of(e.first, dimension))
      limit(read->name, std::min(without_slack(*cells), *cells - 1));
  }

  void claim_test(const Expression& whole) {
    const Expression& e = code_.without_brackets(whole);
    if (code_.is_binary(e, "&& and")) {
      claim_test(code_.operand(e, 0));
      claim_test(code_.operand(e, 1));
    }
    if (!code_.is_binary(e, source::kComparisons)) return;
    const Expression* before = &code_.operand(e, 0);
    if (code_.python() && code_.is_binary(*before, source::kComparisons)) {
      claim_test(*before);
      before = &code_.operand(*before, 1);
    }
    auto left = formula_of(*before);
    auto right = formula_of(code_.operand(e, 1));
    if (!left || !right || (constant_of(*left) && constant_of(*right))) return;
    std::string sign(code_.is(e.pivot, "==") ? "=" : code_.word(e.pivot));
    if (sign.front() == '>') {
      sign.front() = '<';
      std::swap(left, right);
    }
    claim(Formula::call(std::move(sign), {std::move(*left), std::move(*right)}));
  }

  const Code& code_;
  const std::vector<ReadVariable> reads_;
  // By its first token.
  std::map<size_t, const Expression*> outermost_;
  // The least upper limit of each subject.
  std::vector<std::pair<Formula, int64_t>> limits_;
  statement::Specification specification_;
};

std::optional<source::Dialect> dialect_by_extension(const fs::path& file) {
  const std::string extension = file.extension();
  if (extension == ".c") return source::Dialect::kC;
  if (source::one_of(extension, ".cpp .cc .cxx .c++ .cp")) return source::Dialect::kCpp;
  if (source::one_of(extension, ".py .py3")) return source::Dialect::kPython;
  if (extension == ".java") return source::Dialect::kJava;
  return std::nullopt;
}

}  // namespace

statement::Specification read_reference_source(const program::Source& source) {
  const std::optional<source::Dialect> dialect = dialect_by_extension(source.file);
  if (!dialect) return {};
  return read_reference_source(source.text ? *source.text : read_file(source.file), *dialect);
}

statement::Specification read_reference_source(std::string text, source::Dialect dialect) {
  // Longer ones hold tables or libraries, and the bound keeps the work in hand.
  constexpr size_t kLongestSource = 100'000;
  if (text.size() > kLongestSource) return {};
  const source::Outline outline(std::move(text), dialect);
  return SourceSpecifier(Code(outline)).take();
}

}  // namespace grader::inputs
