#include "grader/inputs/reference_reads.h"

#include <map>
#include <set>

namespace grader::inputs {
namespace {

using source::Code;
using source::kNone;
using statement::Formula;
using Clause = source::Statement;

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

}  // namespace

std::vector<ReadVariable> variables_read(const Code& code) { return ReadFinder(code).found(); }

}  // namespace grader::inputs
