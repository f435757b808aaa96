#include "grader/source/syntax/variables.h"

namespace grader::source {
namespace {

constexpr std::string_view kTypeWords =
    "int long short char double float bool boolean byte void unsigned signed auto var";
constexpr std::string_view kQualifiers =
    "const static final constexpr struct public private protected inline register volatile";

class DeclarationReader {
 public:
  explicit DeclarationReader(const Words& words) : words_(words) {
    found_.in_type.resize(words.tokens.size());
    found_.declares.resize(words.tokens.size());
  }

  Declarations read() {
    for (size_t at = 0; at < words_.tokens.size(); ++at) mark_type_arguments(at);
    for (const Statement& statement : words_.statements) read_special(statement);
    for (size_t at = 0; at < words_.tokens.size(); ++at) {
      if (words_.starts_statement(at) || (words_.is(at - 1, "( ,") && !found_.in_type[at]))
        read_declaration(at);
    }
    return std::move(found_);
  }

 private:
  bool in_type(size_t at) const { return at < found_.in_type.size() && found_.in_type[at]; }
  void mark(size_t first, size_t last) {
    for (size_t at = first; at < last; ++at) found_.in_type[at] = true;
  }

  void mark_type_arguments(size_t open) {
    constexpr size_t kLongest = 60;
    if (words_.plain_c() || !words_.is(open, "<") || !words_.is_name(open - 1)) return;
    int depth = 0;
    for (size_t at = open; at < std::min(words_.tokens.size(), open + kLongest); ++at) {
      if (words_.is(at, "<")) {
        ++depth;
      } else if (words_.is(at, "> >> >>>")) {
        depth -= static_cast<int>(words_.word(at).size());
        if (depth == 0) mark(open, at + 1);
        if (depth <= 0) return;
      } else if (words_.is(at, "and or") ||
                 (words_.is(at, Token::Kind::kOperator) && !words_.is(at, ", :: . [ ] * ?"))) {
        return;
      }
    }
  }

  // Aliases, constants that macros define, and the counters of loop macros.
  void read_special(const Statement& statement) {
    const size_t first = statement.first;
    const size_t last = statement.last;
    const bool macro = words_.is(first, "#") && words_.is(first + 1, "define") && first + 3 < last;
    const auto alias = [&](size_t name, size_t from, size_t to) {
      found_.aliases[words_.word(name)] = type_spelled(words_, found_, from, to);
      mark(first, last);
    };
    if (words_.is(first, "typedef") && first + 3 < last) {
      alias(last - 2, first + 1, last - 2);
    } else if (words_.is(first, "using") && words_.is(first + 2, "=")) {
      alias(first + 1, first + 3, last - 1);
    } else if (macro && words_.is(first + 3, kTypeWords)) {
      alias(first + 2, first + 3, last);
    } else if (macro && words_.is(first + 3, Token::Kind::kNumber)) {
      declare({.type = {Type::kInt}, .token = first + 2, .scope_first = last, .scope_last = kNone});
    } else if (statement.kind == Statement::Kind::kLoop && words_.is_name(first) &&
               words_.is_name(first + 2) && words_.is(first + 3, ",")) {
      declare({.type = {Type::kInt},
               .token = first + 2,
               .scope_first = statement.header_end,
               .scope_last = last});
    }
  }

  // Where a type that starts here would end.
  size_t type_end(size_t at) const {
    if (words_.is(at, kTypeWords)) {
      while (words_.is(at, kTypeWords) || words_.is(at, "const")) ++at;
    } else if (words_.is_name(at)) {
      for (++at; words_.is(at, ":: .") && words_.is_name(at + 1);) at += 2;
      if (words_.is(at, "<")) {
        while (in_type(at)) ++at;
      }
    }
    while (words_.is(at, "[") && words_.is(at + 1, "]")) at += 2;
    return at;
  }

  void read_declaration(size_t start) {
    const Statement& statement = words_.statement_at(start);
    size_t first = start;
    while (words_.is(first, kQualifiers)) ++first;
    const size_t last = type_end(first);
    if (last == first || in_type(first)) return;
    const bool listed =
        (statement.kind == Statement::Kind::kDeclaration && start == statement.first) ||
        words_.is(start - 2, "for");
    // Elsewhere `a * b` is a product.
    const bool may_point = listed || statement.kind == Statement::Kind::kFunction ||
                           words_.is(first, kTypeWords) || in_type(last - 1);
    const Type type = type_spelled(words_, found_, first, last);
    for (size_t at = last;; ++at) {
      Variable variable{.type = type, .type_first = first, .type_last = last};
      const size_t marks = at;
      for (; may_point && words_.is(at, "* & &&"); ++at) variable.type.rank += words_.is(at, "*");
      if (!words_.is_name(at) || !words_.is(at + 1, "= ; , ) [ : ( {")) return;
      mark(start, last);
      mark(marks, at);
      variable.token = at;
      for (++at; words_.opens(at, "["); at = words_.after(at)) ++variable.type.rank;
      set_scope(variable, statement, start == statement.first);
      declare(variable);
      if (!listed) return;
      while (at < statement.header_end && (in_type(at) || !words_.is(at, ", ; )")))
        at = words_.after(at);
      if (!words_.is(at, ",")) return;
    }
  }

  void set_scope(Variable& variable, const Statement& statement, bool leads) const {
    variable.function = leads && statement.kind == Statement::Kind::kFunction;
    variable.scope_first = variable.token;
    variable.scope_last = statement.last;
    if (!leads) return;
    variable.scope_last = kNone;
    if (statement.parent == kNone) return;
    const Statement& parent = words_.statements[statement.parent];
    variable.scope_last = parent.last;
    if (parent.kind == Statement::Kind::kType) variable.scope_first = parent.first;
  }

  void declare(Variable variable) {
    variable.name = words_.word(variable.token);
    found_.declares[variable.token] = true;
    found_.variables.push_back(variable);
  }

  const Words& words_;
  Declarations found_;
};

}  // namespace

Type type_spelled(const Words& words, const Declarations& known, size_t first, size_t last) {
  int rank = 0;
  while (first < last && words.is(first, "std :: vector <")) rank += words.is(first++, "vector");
  Type type{Type::kObject, 0, words.text(first, last)};
  if (const auto alias = known.aliases.find(words.word(first)); alias != known.aliases.end()) {
    type = alias->second;
  } else if (words.is(first, "auto var")) {
    type = {};
  } else if (words.is(first, "double float Double") || words.is(first + 1, "double")) {
    type = {Type::kReal};
  } else if (words.is(first, "long Long int64_t uint64_t size_t") || words.is(first + 1, "long")) {
    type = {Type::kLong};
  } else if (words.is(first, "int short byte unsigned signed Integer")) {
    type = {Type::kInt};
  } else if (words.is(first, "char Character")) {
    type = {Type::kChar};
  } else if (words.is(first, "bool boolean Boolean")) {
    type = {Type::kBool};
  } else if (words.is(first, "string String")) {
    type = {Type::kText};
  }
  for (; last > first + 2 && words.is(last - 1, "]"); last -= 2) ++rank;
  type.rank += rank;
  return type;
}

Declarations read_declarations(const Words& words) { return DeclarationReader(words).read(); }

}  // namespace grader::source
