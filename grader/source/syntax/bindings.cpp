#include <set>
#include <utility>

#include "grader/source/syntax/variables.h"

namespace grader::source {
namespace {

class BindingReader {
 public:
  explicit BindingReader(const Words& words) : words_(words) {
    found_.in_type.resize(words.tokens.size());
    found_.declares.resize(words.tokens.size());
  }

  Declarations read() {
    for (size_t at = 0; at < words_.tokens.size(); ++at) {
      const bool measured = words_.is(at - 2, "len sum sorted") && words_.is(at + 1, ")");
      const bool walked = words_.is(at - 1, "in") && !words_.is(at + 1, "(");
      if (measured || walked || words_.is(at + 1, "[ .")) collections_.insert(words_.word(at));
    }
    std::vector<size_t> open;
    for (size_t at = 0; at < words_.tokens.size(); ++at) {
      if (!open.empty() && words_.tokens[open.back()].partner == at) open.pop_back();
      if (words_.opens(at, "( [ {")) open.push_back(at);
      const Statement& statement = words_.statement_at(at);
      if (words_.is(at, "for")) {
        read_loop(at, open.empty() ? kNone : open.back());
      } else if (words_.is(at, "def lambda")) {
        read_parameters(at, statement);
      } else if (at == statement.first && statement.kind == Statement::Kind::kSimple) {
        read_assignment(statement);
      }
    }
    return std::move(found_);
  }

 private:
  void read_loop(size_t keyword, size_t bracket) {
    const size_t in = words_.find("in", keyword, words_.statement_at(keyword).header_end);
    const Type type{words_.is(in + 1, "range") ? Type::kLong : Type::kUnknown};
    for (size_t at = keyword + 1; at < in; ++at) {
      if (bracket == kNone) {
        bind_in_function(at, type);
      } else {
        bind(at, type, bracket, words_.after(bracket));
      }
    }
  }

  void read_parameters(size_t keyword, const Statement& statement) {
    const size_t end = words_.find(":", keyword, statement.header_end);
    for (size_t at = keyword + 1; at < end; ++at) {
      if (words_.is(at - 1, "def") && words_.is_name(at)) {
        bind(at, {}, 0, kNone, true);
      } else if (words_.is(at - 1, "( , * lambda")) {
        bind(at, {}, end, statement.last);
      }
    }
  }

  void read_assignment(const Statement& statement) {
    for (size_t first = statement.first;;) {
      const size_t sign = words_.find("=", first, statement.last);
      if (sign == statement.last) return;
      const bool unpacks = words_.find(",", first, sign) < sign;
      const bool numbers = words_.mentions("int", sign, statement.last);
      const Type type = !unpacks ? type_of_value(sign + 1, statement.last)
                                 : Type{numbers ? Type::kLong : Type::kUnknown};
      for (size_t at = first; at < sign; at = words_.after(at)) {
        if ((at == first || words_.is(at - 1, ", *")) && words_.is(at + 1, ", = :"))
          bind_in_function(at, type);
      }
      first = sign + 1;
    }
  }

  Type type_of_value(size_t first, size_t last) const {
    if (words_.is(first, "True False")) return {Type::kBool};
    if (words_.is(first, Token::Kind::kString) || words_.is(first, "input str"))
      return {Type::kObject};
    if (words_.is(first, "[ { list set dict sorted deque tuple defaultdict Counter map lambda"))
      return {Type::kObject};
    if (words_.find("/", first, last) < last || words_.is(first, "float")) return {Type::kReal};
    const bool whole = words_.is(first, Token::Kind::kNumber) || words_.is(first, "int len sum -");
    return {whole ? Type::kLong : Type::kUnknown};
  }

  void bind_in_function(size_t at, Type type) {
    const size_t function = words_.enclosing(words_.outline.owner(at), Statement::Kind::kFunction);
    bind(at, type, at, function == kNone ? kNone : words_.statements[function].last);
  }

  void bind(size_t at, Type type, size_t scope_first, size_t scope_last, bool function = false) {
    if (!words_.is_name(at)) return;
    const std::string_view name = words_.word(at);
    found_.declares[at] = true;
    if (!bound_.emplace(name, scope_last).second) return;
    if (!function && !type.number() && collections_.contains(name)) type = {Type::kObject};
    found_.variables.push_back({.name = name,
                                .type = type,
                                .token = at,
                                .scope_first = scope_first,
                                .scope_last = scope_last,
                                .function = function});
  }

  const Words& words_;
  Declarations found_;
  std::set<std::string_view> collections_;
  std::set<std::pair<std::string_view, size_t>> bound_;
};

}  // namespace

Declarations read_bindings(const Words& words) { return BindingReader(words).read(); }

}  // namespace grader::source
