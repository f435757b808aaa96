#include "grader/source/schema_support.h"

#include <algorithm>

#include "grader/base/resources.h"
#include "grader/base/text.h"
#include "grader/source/edit.h"
#include "grader/source/outline.h"

namespace grader::source {
namespace {

class JavaGuards {
 public:
  explicit JavaGuards(const Outline& outline) : outline_(outline), tokens_(outline.tokens()) {}

  std::string guarded() {
    for (const Statement& statement : outline_.statements()) {
      if (statement.kind == Statement::Kind::kFunction) guard_method(statement);
      if (statement.kind == Statement::Kind::kLoop && statement.header_end < statement.last)
        insert(tokens_[statement.header_end].begin, "if (GraderEdit.tick()) {} else ");
      if (statement.kind == Statement::Kind::kDeclaration && statement.executable)
        initialise(statement);
      if (ends_value_lambda(statement)) guard_body(tokens_[statement.last].partner, true);
    }
    std::ranges::stable_sort(parts_, {}, &Replacement::begin);
    return applied(outline_.text(), parts_);
  }

 private:
  void insert(size_t place, std::string text) { parts_.push_back({place, place, std::move(text)}); }

  void guard_method(const Statement& method) {
    size_t opener = method.first;
    while (opener < method.header_end && !tokens_[opener].is("(")) ++opener;
    if (opener == method.header_end || opener < method.first + 2) return;
    if (tokens_[method.header_end - 1].is("static")) return;
    const std::string result(tokens_[opener - 2].text);
    if (contains({"public", "private", "protected"}, result)) return;  // A constructor.
    guard_body(method.header_end, result != "void");
  }

  bool ends_value_lambda(const Statement& statement) const {
    if (!tokens_[statement.first].is("return") || statement.last < statement.first + 3 ||
        statement.last == tokens_.size() || !tokens_[statement.last].is("}"))
      return false;
    const size_t brace = tokens_[statement.last].partner;
    return brace != kNone && brace > 0 && tokens_[brace - 1].is("->") &&
           outline_.statements()[outline_.owner(brace - 1)].kind != Statement::Kind::kLabel;
  }

  void guard_body(size_t brace, bool gives_value) {
    insert(tokens_[brace].end(), "if (!GraderEdit.tick()) {");
    insert(tokens_[tokens_[brace].partner].begin, gives_value ? "} throw new Error();" : "}");
  }

  // A lambda can use only a variable that is given one value.
  bool is_captured(size_t name, const Statement& declaration) const {
    if (declaration.parent == kNone) return false;
    size_t lambda_end = 0;
    for (size_t at = declaration.last; at < outline_.statements()[declaration.parent].last; ++at) {
      if (tokens_[at].is("->"))
        lambda_end = std::max(lambda_end, outline_.statements()[outline_.owner(at)].last);
      if (at < lambda_end && tokens_[at].is(tokens_[name].text)) return true;
    }
    return false;
  }

  void initialise(const Statement& declaration) {
    const std::string type(tokens_[declaration.first].text);
    if (type == "final") return;
    const bool number = contains({"int", "long", "double", "float", "char", "short", "byte"}, type);
    const bool array =
        declaration.last > declaration.first + 1 && tokens_[declaration.first + 1].is("[");
    const char* value = array || !(number || type == "boolean") ? "=null"
                        : number                                ? "=0"
                                                                : "=false";
    int angles = 0;
    bool has_value = false;
    for (size_t at = declaration.first + 1; at < declaration.last; ++at) {
      const Token& token = tokens_[at];
      if (token.partner < declaration.last) at = std::max(at, token.partner);
      has_value = has_value || token.is("=");
      if (!(has_value && number))
        angles += static_cast<int>(std::ranges::count(token.text, '<') -
                                   std::ranges::count(token.text, '>'));
      if (angles != 0 || !(token.is(",") || token.is(";"))) continue;
      if (!has_value && !is_captured(at - 1, declaration))
        insert(token.begin, tokens_[at - 1].is("]") ? "=null" : value);
      has_value = false;
    }
  }

  const Outline& outline_;
  const std::vector<Token>& tokens_;
  std::vector<Replacement> parts_;
};

}  // namespace

std::string after_headers(const std::string& text, Dialect dialect, std::string_view code) {
  const Outline outline(text, dialect);
  size_t place = 0;
  for (const Statement& statement : outline.statements()) {
    if (statement.kind != Statement::Kind::kDirective || statement.last < statement.first + 2)
      break;
    const Token& word = outline.tokens()[statement.first + 1];
    if (!word.is("include") && !word.is("pragma")) break;
    place = outline.tokens()[statement.last - 1].end();
  }
  return applied(outline.text(), {{place, place, "\n" + std::string(code)}});
}

SupportNames support_names(Dialect dialect) {
  if (dialect == Dialect::kJava) return {"GraderEdit.CHOSEN", "GraderEdit.probe"};
  return {"grader_chosen", "grader_probe"};
}

std::string with_support(const std::string& text, Dialect dialect) {
  if (dialect != Dialect::kJava)
    return after_headers(text, dialect, resource("grader/source/assets/schema_support.c"));
  const Outline outline(text, dialect);
  return JavaGuards(outline).guarded() + "\n" +
         std::string(resource("grader/source/assets/GraderEdit.java"));
}

}  // namespace grader::source
