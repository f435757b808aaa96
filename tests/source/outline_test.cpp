#include "grader/source/outline.h"

#include <gmock/gmock.h>

namespace grader::source {
namespace {

using testing::ElementsAre;

std::vector<std::string_view> spellings(std::string_view text, Dialect dialect) {
  std::vector<std::string_view> words;
  for (const Token& token : tokenise(text, dialect)) words.push_back(token.text);
  return words;
}

// A letter for each statement's kind, with its body in brackets and `+` before a further clause.
std::string shape_of(const Outline& outline, const std::vector<size_t>& statements) {
  std::string shape;
  for (const size_t index : statements) {
    const Statement& statement = outline.statements()[index];
    if (statement.continues) shape += '+';
    shape += "sdilbftc#"[static_cast<size_t>(statement.kind)];
    if (statement.children.empty()) continue;
    shape.append("(").append(shape_of(outline, statement.children)).append(")");
  }
  return shape;
}

std::string shape_of(const std::string& text, Dialect dialect) {
  const Outline outline(text, dialect);
  return shape_of(outline, outline.siblings(0));
}

TEST(Tokens, CommentsGoAndLiteralsStayWhole) {
  EXPECT_THAT(spellings("a/*;*/>>=1e-9//x\n'\\''\"//\"", Dialect::kC),
              ElementsAre("a", ">>=", "1e-9", "'\\''", "\"//\""));
  EXPECT_THAT(spellings("1'000 R\"x()\")x\" 0xE+1", Dialect::kCpp),
              ElementsAre("1'000", "R\"x()\")x\"", "0xE", "+", "1"));
  EXPECT_THAT(spellings("a//=f'{b}' # c\n'''\n'\n'''", Dialect::kPython),
              ElementsAre("a", "//=", "f'{b}'", "'''\n'\n'''"));
}

TEST(Tokens, KnowTheirLinesAndPartners) {
  const std::vector<Token> tokens = tokenise("f(a,\\\n b)\n]", Dialect::kPython);
  ASSERT_EQ(tokens.size(), 7);
  EXPECT_EQ(tokens[1].partner, 5);
  EXPECT_EQ(tokens[4].line, 2);
  EXPECT_FALSE(tokens[4].starts_line);
  EXPECT_TRUE(tokens[6].starts_line);
  EXPECT_EQ(tokens[6].partner, kNone);
}

TEST(Outline, NestsByIndentation) {
  EXPECT_EQ(shape_of("def f(a):\n  if a: b; c\n  else:\n    d = [\n1]\nwhile x:\n  y\nz\n",
                     Dialect::kPython),
            "f(i(ss)+i(s))l(s)s");
}

TEST(Outline, NestsByBraces) {
  EXPECT_EQ(shape_of("#include <stdio.h>\nint a[] = {1};\n"
                     "int main() { int b; if (b) b++; else if (a) { b--; } do b = 1; while (b); }",
                     Dialect::kC),
            "#df(di(s)+i(s)l(s)+l)");
  EXPECT_EQ(shape_of("struct P { int x; };\n"
                     "int main() { vector<P> v; rep(i, 3) f(i); auto g = [&] { h(); }; }",
                     Dialect::kCpp),
            "t(d)f(dl(s)d(s))");
  EXPECT_EQ(shape_of("class M { int n; void f() { try { g(); } catch (E e) { } "
                     "switch (n) { case 1: break; } } }",
                     Dialect::kJava),
            "t(df(b(s)+bb(cs)))");
  EXPECT_EQ(shape_of("@Quiet({1}) class M { @Override void f() { g(); } }", Dialect::kJava),
            "ct(cf(s))");
}

}  // namespace
}  // namespace grader::source
