#include "grader/source/sites.h"

#include <algorithm>

#include "grader/base/text.h"

namespace grader::source {
namespace {

bool is_balanced(const std::vector<Token>& tokens) {
  return std::ranges::none_of(tokens, [](const Token& token) {
    return token.kind == Token::Kind::kOperator && token.partner == kNone &&
           token.text.find_first_of("()[]{}") != std::string_view::npos;
  });
}

class SiteFinder {
 public:
  explicit SiteFinder(const Outline& outline)
      : outline_(outline), tokens_(outline.tokens()), statements_(outline.statements()) {}

  // The site for parts that are to share one.
  std::optional<EditedSite> find(const std::vector<Replacement>& parts) const {
    const size_t begin = parts.front().begin;
    const size_t end = parts.back().end;
    const size_t first =
        std::ranges::upper_bound(tokens_, begin, {}, &Token::end) - tokens_.begin();
    const size_t last = std::ranges::lower_bound(tokens_, end, {}, &Token::begin) - tokens_.begin();
    if (first == 0 || first >= tokens_.size() || outline_.owner(first) == kNone) return {};
    for (const Site& site : expressions_of(outline_.owner(first))) {
      if (site.first > first || last > site.last || first > site.last) continue;
      EditedSite edited = with_parts(site, parts);
      if (is_one_expression(edited.text)) return edited;
    }
    const std::optional<Site> site =
        first < last ? statements_over(first, last - 1) : statements_at(first, parts.front().text);
    if (!site) return {};
    EditedSite edited = with_parts(*site, parts);
    if (!is_balanced(tokenise(edited.text, outline_.dialect()))) return {};
    return edited;
  }

 private:
  using Kind = Statement::Kind;

  EditedSite with_parts(const Site& site, std::vector<Replacement> parts) const {
    const size_t begin = std::min(tokens_[site.first].begin, parts.front().begin);
    const size_t end = std::max(tokens_[site.last - 1].end(), parts.back().end);
    for (Replacement& part : parts) {
      part.begin -= begin;
      part.end -= begin;
    }
    return {site, applied(std::string_view(outline_.text()).substr(begin, end - begin), parts)};
  }

  bool is_one_expression(const std::string& text) const {
    const std::vector<Token> tokens = tokenise(text, outline_.dialect());
    if (tokens.empty() || !is_balanced(tokens)) return false;
    return split_at(tokens, 0, tokens.size(), ";").size() == 1 &&
           split_at(tokens, 0, tokens.size(), ",").size() == 1;
  }

  static std::vector<Site> split_at(const std::vector<Token>& tokens, size_t first, size_t last,
                                    std::string_view separator) {
    std::vector<Site> pieces{{first, last}};
    for (size_t at = first; at < last; ++at) {
      if (tokens[at].partner < last) at = std::max(at, tokens[at].partner);
      if (!tokens[at].is(separator)) continue;
      pieces.back().last = at;
      pieces.push_back({at + 1, last});
    }
    return pieces;
  }

  // A choice of conditions or of initial values saves a copy of all that they govern.
  std::vector<Site> expressions_of(size_t index) const {
    const Statement& statement = statements_[index];
    if (!can_be_preceded(outline_, outline_.first_clause(index))) return {};
    if (statement.kind == Kind::kDeclaration) return initial_values(statement);
    const size_t keyword = statement.first + (tokens_[statement.first].is("else") ? 1 : 0);
    if (keyword + 1 >= statement.header_end || !tokens_[keyword + 1].is("(") ||
        tokens_[keyword + 1].partner == kNone)
      return {};
    const std::vector<Site> pieces =
        split_at(tokens_, keyword + 2, tokens_[keyword + 1].partner, ";");
    const bool counted = tokens_[keyword].is("for") && pieces.size() == 3;
    const bool plain =
        (tokens_[keyword].is("if") || tokens_[keyword].is("while")) && pieces.size() == 1;
    if (!counted && !plain) return {};
    Site condition = pieces[counted ? 1 : 0];
    // Java treats `while (true)` apart, and C++ lets a condition declare.
    if (condition.first == condition.last || tokens_[condition.first].kind == Token::Kind::kKeyword)
      return {};
    condition.cast = "!!";
    return {condition};
  }

  std::vector<Site> initial_values(const Statement& declaration) const {
    size_t name = declaration.first;
    std::string type;
    const auto is_word = [&](size_t at) {
      return at < declaration.last &&
             (tokens_[at].kind == Token::Kind::kName || tokens_[at].kind == Token::Kind::kKeyword);
    };
    for (; is_word(name) && is_word(name + 1); ++name) {
      const std::string word(tokens_[name].text);
      if (contains({"auto", "var", "const", "static", "constexpr", "using", "typedef"}, word))
        return {};
      if (word != "final") type.append(word).push_back(' ');
    }
    std::vector<Site> values;
    if (type.empty() || !tokens_[declaration.last - 1].is(";")) return values;
    for (const Site& declarator : split_at(tokens_, name, declaration.last - 1, ",")) {
      const size_t value = declarator.first + 2;
      const auto has_angle = [](const Token& token) { return token.is("<"); };
      // A comma after one might be a template's.
      if (value >= declarator.last || !tokens_[value - 1].is("=") || tokens_[value].is("{") ||
          std::any_of(&tokens_[value], &tokens_[declarator.last], has_angle))
        continue;
      values.push_back({value, declarator.last, "(" + type + ")"});
    }
    return values;
  }

  // For text that goes in before token `next`.
  std::optional<Site> statements_at(size_t next, std::string_view text) const {
    const size_t following = outline_.owner(next);
    const Statement& holder = statements_[following];
    const bool starts = holder.first == next;
    if (starts && !holder.continues && !trim(text).starts_with("else"))
      return statements_over(next, next);
    for (const size_t child : holder.children) {
      if (statements_[child].last == next)
        return statements_over(statements_[child].first, next - 1);
    }
    return statements_over(next - 1, starts ? next - 1 : next);
  }

  // The tokens from `first` to `last`, both included.
  std::optional<Site> statements_over(size_t first, size_t last) const {
    for (size_t start = outline_.owner(first); start != kNone; start = statements_[start].parent) {
      const Statement& statement = statements_[start];
      if (statement.kind == Kind::kFunction || statement.kind == Kind::kType) break;
      const size_t head = outline_.first_clause(start);
      if (!can_be_preceded(outline_, head)) continue;
      Site site{statements_[head].first, statements_[outline_.last_clause(start)].last};
      if (statement.kind != Kind::kDeclaration && last < site.last) return site;
      // Running to the end of the block keeps a declaration in scope, and sites nested.
      if (extend_to_end(head, site) && last < site.last) return site;
    }
    return {};
  }

  bool extend_to_end(size_t head, Site& site) const {
    for (const size_t sibling : outline_.siblings(head)) {
      const Statement& later = statements_[sibling];
      if (later.first < site.last) continue;
      if (later.first > site.last) break;  // It is in another lambda.
      if (later.kind == Kind::kDirective || tokens_[later.first].is("case") ||
          tokens_[later.first].is("default"))
        return false;
      site.last = later.last;
    }
    return true;
  }

  const Outline& outline_;
  const std::vector<Token>& tokens_;
  const std::vector<Statement>& statements_;
};

}  // namespace

bool can_be_preceded(const Outline& outline, size_t index) {
  const std::vector<Token>& tokens = outline.tokens();
  const Statement& statement = outline.statements()[index];
  if (!statement.executable || statement.continues || statement.first < 2) return false;
  if (outline.dialect() == Dialect::kJava) {
    const Token& word = tokens[statement.first];
    const bool constructs = (word.is("super") || word.is("this")) &&
                            statement.first + 1 < statement.last &&
                            tokens[statement.first + 1].is("(");
    const bool is_named_loop =
        statement.kind == Statement::Kind::kLoop && tokens[statement.first - 1].is(":") &&
        !tokens[outline.statements()[outline.owner(statement.first - 1)].first].is("case");
    const size_t before = outline.owner(statement.first - 1);
    const bool annotated = before != kNone && tokens[outline.statements()[before].first].is("@");
    return !constructs && !annotated && !is_named_loop && !tokens[statement.first - 1].is("->");
  }
  for (size_t outer = statement.parent; outer != kNone;
       outer = outline.statements()[outer].parent) {
    const Statement& holder = outline.statements()[outer];
    for (size_t at = holder.first;
         holder.kind == Statement::Kind::kFunction && at < holder.header_end; ++at) {
      if (tokens[at].is("constexpr")) return false;
    }
  }
  return true;
}

std::vector<Replacement> before_each_statement(const Outline& outline,
                                               const std::function<std::string(size_t)>& code) {
  std::vector<Replacement> parts;
  for (size_t i = 0; i < outline.statements().size(); ++i) {
    if (!can_be_preceded(outline, i)) continue;
    const Statement& statement = outline.statements()[i];
    const bool bare = statement.parent != kNone &&
                      outline.statements()[statement.parent].header_end == statement.first;
    const size_t end = outline.end_of(outline.last_clause(i));
    parts.push_back({outline.begin_of(i), outline.begin_of(i), (bare ? "{" : "") + code(i)});
    if (bare) parts.push_back({end, end, "}"});
  }
  std::ranges::stable_sort(parts, {}, &Replacement::begin);
  return parts;
}

std::vector<EditedSite> edited_sites(const Outline& outline, const Edit& edit) {
  const SiteFinder finder(outline);
  std::vector<EditedSite> sites;
  std::vector<std::vector<Replacement>> shares;
  for (const Replacement& part : edit.parts) {
    std::vector<Replacement> share{part};
    std::optional<EditedSite> found = finder.find(share);
    while (found && !sites.empty() && found->site.first < sites.back().site.last) {
      share.insert(share.begin(), shares.back().begin(), shares.back().end());
      sites.pop_back();
      shares.pop_back();
      found = finder.find(share);
    }
    if (!found) {
      // Braces that one part opens may be closed by another.
      found = finder.find(edit.parts);
      return found ? std::vector{*found} : std::vector<EditedSite>();
    }
    sites.push_back(std::move(*found));
    shares.push_back(std::move(share));
  }
  return sites;
}

}  // namespace grader::source
