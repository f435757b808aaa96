#include "grader/inputs/reference_source.h"

#include <cmath>
#include <map>
#include <set>

#include "grader/base/files.h"
#include "grader/source/syntax/code.h"

namespace grader::inputs {
namespace {

using source::Code;
using source::Expression;
using source::kNone;
using statement::Formula;
using statement::Mention;
using Clause = source::Statement;

// One variable that takes a part of the input.
struct ReadVariable {
  // Its place in the source, or kNone if the value is used at once.
  size_t token = kNone;
  Formula name;
  // The loops that it is read in, outermost first.
  std::vector<size_t> loops;
  // The token that says how many items it has, if it is read as a whole.
  size_t count = kNone;
};

// Follows a program from its start, into each function once, and lists what it reads.
class ReadFinder {
 public:
  explicit ReadFinder(const Code& code) : code_(code) {
    for (size_t index = 0; index < code.statements.size(); ++index) learn_definition(index);
    for (size_t index = 0; index < code.statements.size(); ++index) {
      if (code.statements[index].parent == kNone) follow(index, 0);
    }
    enter("main", 0);
    enter("run", 0);
  }

  const std::vector<ReadVariable>& found() const { return found_; }

 private:
  bool calls(const std::set<std::string_view>& names, size_t first, size_t last) const {
    for (size_t at = first; at < last; ++at) {
      if (names.contains(code_.word(at)) && code_.is(at + 1, "(")) return true;
    }
    return false;
  }

  bool gives_list(size_t first, size_t last) const {
    return code_.mentions("split for", first, last) || calls(list_readers_, first, last);
  }

  // A short function or macro that only passes input on is one more way to read.
  void learn_definition(size_t index) {
    constexpr size_t kLongestHelper = 130;
    const Clause& clause = code_.statements[index];
    const std::string_view name = defined_name(code_, clause);
    if (name.empty() || clause.kind == Clause::Kind::kType) return;
    const size_t first = clause.first;
    const size_t last = clause.last;
    const bool has_body = clause.kind == Clause::Kind::kFunction;
    const size_t body = has_body ? clause.header_end : first + 2;
    const bool reads = code_.mentions("cin getchar getchar_unlocked stdin", body, last) ||
                       calls(value_readers_, body, last) || calls(argument_readers_, body, last);
    const bool is_helper = reads && last - first <= kLongestHelper &&
                           !source::one_of(name, "main solve solution run") &&
                           !code_.mentions(code_.language.printers, body, last);
    const bool returns = code_.python() ? code_.is(body, "return lambda")
                                        : has_body && !code_.mentions("void", first, body);
    if (is_helper && returns) {
      value_readers_.insert(name);
      if (code_.python() ? gives_list(body, last) : code_.mentions("[ vector", first, body))
        list_readers_.insert(name);
    } else if (is_helper && (!has_body || code_.mentions("& ...", first, body))) {
      argument_readers_.insert(name);
    } else if (has_body) {
      functions_.emplace(name, index);
    }
  }

  void enter(std::string_view function, int depth) {
    const auto entry = functions_.extract(function);
    if (entry.empty()) return;
    for (const size_t child : code_.statements[entry.mapped()].children) follow(child, depth + 1);
  }

  // Templates keep a loop over the tests, with a count of 1 that is read only if need be.
  bool runs_once(const Clause& loop) const {
    for (size_t at = loop.first; at < loop.header_end; ++at) {
      const source::Variable* count = code_.variable_at(at);
      if (count == nullptr || !(code_.is(at + 1, "--") || code_.is(at - 1, "< <="))) continue;
      const bool is_read = std::ranges::any_of(
          found_, [&](const ReadVariable& read) { return read.name.text == count->name; });
      if (!is_read && code_.is(count->token + 1, "=") && code_.is(count->token + 2, "1") &&
          code_.is(count->token + 3, ";"))
        return true;
    }
    return false;
  }

  void follow(size_t index, int depth) {
    constexpr int kDeepest = 40;
    constexpr size_t kMostReads = 100;
    const Clause& clause = code_.statements[index];
    if (depth > kDeepest || found_.size() > kMostReads || !defined_name(code_, clause).empty() ||
        clause.kind == Clause::Kind::kFunction || clause.kind == Clause::Kind::kDirective)
      return;
    if (code_.python() || code_.java() || !code_.mentions("cin", clause.first, clause.header_end))
      read_values(clause);
    const bool repeats = clause.kind == Clause::Kind::kLoop && !runs_once(clause);
    if (repeats) loops_.push_back(index);
    // The statements of a lambda have their own turn.
    const size_t end =
        clause.children.empty()
            ? clause.header_end
            : std::min(clause.header_end, code_.statements[clause.children[0]].first);
    for (size_t at = clause.first; at < end && found_.size() <= kMostReads; ++at) {
      if (code_.is(at, "cin")) read_stream(at + 1, end);
      if (!code_.opens(at + 1, "(")) continue;
      if (argument_readers_.contains(code_.word(at))) read_arguments(at + 1);
      enter(code_.word(at), depth);
    }
    for (const size_t child : clause.children) follow(child, depth + 1);
    if (repeats) loops_.pop_back();
  }

  void read_stream(size_t at, size_t last) {
    while (at < last && code_.is(at, ">>")) {
      if (!code_.is(at + 1, "ws")) add(at + 1, false);
      at = code_.find(">> ; , ) &&", at + 1, last);
    }
  }

  void read_arguments(size_t open) {
    const size_t close = code_.tokens[open].partner;
    for (size_t at = open + 1; at < close; at = code_.find(",", at, close) + 1) {
      const size_t name = code_.is(at, "&") ? at + 1 : at;
      if (code_.is(name, "cin stdin sizeof") ||
          code_.declarations().aliases.contains(code_.word(name)))
        continue;
      add(name, false);
      if (code_.is(open - 1, "fgets")) return;
    }
  }

  // Whether it converts a word of a line that was read before. That line is then no value.
  bool takes_word(size_t first, size_t last) {
    for (size_t at = first; at < last; ++at) {
      if (!code_.is(at, "int parseInt parseLong") || !code_.is(at + 1, "(") ||
          !split_lines_.contains(code_.word(at + 2)))
        continue;
      std::erase_if(found_,
                    [&](const ReadVariable& read) { return read.name.text == code_.word(at + 2); });
      return true;
    }
    return false;
  }

  // As in `n, m = map(int, input().split())` and `int n = in.nextInt(), m = in.nextInt();`.
  void read_values(const Clause& clause) {
    const size_t last = clause.header_end;
    if (code_.find("=", clause.first, last) == last) {
      if (!calls(value_readers_, clause.first, last)) return;
      if (code_.is(clause.first + 2, "append add push_back emplace_back")) {
        add(clause.first, true);
      } else if (code_.python() && clause.kind == Clause::Kind::kLoop) {
        found_.push_back({kNone, Formula::name("?" + std::to_string(found_.size() + 1)), loops_});
      }
      return;
    }
    for (size_t first = clause.first; first < last;) {
      const size_t sign = code_.find("=", first, last);
      const size_t end = code_.python() ? last : code_.find(",", sign, last);
      if (sign < last && !code_.mentions("new", sign, end) &&
          (calls(value_readers_, sign, end) || takes_word(sign, end)))
        read_targets(first, sign, end);
      first = end + 1;
    }
  }

  void read_targets(size_t first, size_t sign, size_t last) {
    std::vector<size_t> targets;
    if (code_.is(first, "( [")) ++first;
    for (size_t at = first; at < sign; at = code_.after(at)) {
      if (!code_.is_name(at) || (at > first && code_.is(at - 1, ". -> :")) ||
          code_.declarations().in_type[at])
        continue;
      if (!code_.python()) targets.clear();
      targets.push_back(at);
    }
    const bool is_list =
        targets.size() == 1 && code_.find(",", first, sign) == sign && gives_list(sign, last);
    for (const size_t target : targets) {
      if (!add(target, is_list || code_.is(target - 1, "*")) || !is_list) continue;
      if (!code_.mentions("int", sign, last)) split_lines_.insert(code_.word(target));
      if (code_.is(last - 5, "range") && code_.is(last - 2, ")")) found_.back().count = last - 3;
    }
  }

  bool add(size_t token, bool is_list) {
    if (!code_.is_name(token)) return false;
    size_t count = kNone;
    // In `for (auto& x : a)`, what is read is a.
    for (auto loop = loops_.rbegin(); loop != loops_.rend() && !code_.python(); ++loop) {
      const size_t end = code_.statements[*loop].header_end;
      if (!code_.is(end - 3, ":") || code_.word(end - 4) != code_.word(token) ||
          code_.is(token + 1, "."))
        continue;
      token = end - 2;
      const source::Variable* list = code_.variable_at(token);
      if (list != nullptr && code_.is(list->token + 1, "(") && code_.is(list->token + 3, ")"))
        count = list->token + 2;
    }
    size_t named = token;
    for (size_t at = token + 1; code_.opens(at, "[") || code_.is(at, ". ->");
         at = code_.after(at)) {
      if (code_.is(at, ". ->") && code_.is_name(at + 1) && !code_.is(at + 2, "(")) named = ++at;
    }
    Formula name = Formula::name(std::string(code_.word(named)));
    if (std::ranges::any_of(found_, [&](const ReadVariable& read) {
          return read.name.text == name.text && read.loops == loops_ && !code_.is(token + 1, "[");
        }))
      return false;
    if (is_list || !loops_.empty()) {
      name.operands.push_back(Formula::name("i"));
    } else if (code_.is(named + 1, "[") && code_.is(named + 2, source::Token::Kind::kNumber)) {
      name.text += code_.word(named + 2);
    }
    found_.push_back({token, std::move(name), loops_, count});
    return true;
  }

  const Code& code_;
  std::set<std::string_view> value_readers_{
      "input", "raw_input", "readline",  "readlines", "read",     "open",       "readLine",
      "next",  "nextLine",  "nextToken", "nextInt",   "nextLong", "nextDouble", "nextBigInteger"};
  std::set<std::string_view> list_readers_{"readlines"};
  std::set<std::string_view> argument_readers_{"scanf", "scanf_s", "getline", "gets", "fgets"};
  std::set<std::string_view> split_lines_;
  // Those that have not been entered yet.
  std::map<std::string_view, size_t> functions_;
  std::vector<size_t> loops_;
  std::vector<ReadVariable> found_;
};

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
  explicit SourceSpecifier(const Code& code) : code_(code), reads_(ReadFinder(code).found()) {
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
