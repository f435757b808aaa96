// Any text, however broken, has a sound outline and sound edits.

#include <gtest/gtest.h>

#include <cmath>
#include <random>
#include <set>

#include "grader/source/edits.h"
#include "grader/source/schema.h"
#include "tests/source/sample_programs.h"

namespace grader::source {
namespace {

void expect_well_nested(const Outline& outline) {
  const std::vector<Statement>& statements = outline.statements();
  for (size_t index = 0; index < statements.size(); ++index) {
    const Statement& statement = statements[index];
    ASSERT_LT(statement.first, statement.last);
    ASSERT_LE(statement.first, statement.header_end);
    ASSERT_LE(statement.header_end, statement.last);
    ASSERT_LE(statement.last, outline.tokens().size());
    ASSERT_TRUE(statement.parent == kNone || statement.parent < index);
    size_t done = statement.first;
    for (const size_t child : statement.children) {
      ASSERT_EQ(statements[child].parent, index);
      ASSERT_LE(done, statements[child].first);
      done = statements[child].last;
    }
    ASSERT_LE(done, statement.last);
  }
}

void expect_sound(const std::string& text, Dialect dialect) {
  SCOPED_TRACE(text.substr(0, 1000));
  const Outline outline(text, dialect);
  ASSERT_NO_FATAL_FAILURE(expect_well_nested(outline));
  const std::vector<Symptom> symptoms{
      {"ab 1\n", "Yes 1.0 \n", "yes 01\n"}, {"", "1 ", "1"}, {.crashed = true}};
  std::set<std::string> results{text};
  double cost = -HUGE_VAL;
  for (const Edit& edit : small_edits(outline, symptoms)) {
    size_t done = 0;
    for (const Replacement& part : edit.parts) {
      ASSERT_TRUE(done <= part.begin && part.begin <= part.end && part.end <= text.size());
      done = part.end;
    }
    ASSERT_TRUE(std::isfinite(edit.cost) && cost <= edit.cost);
    ASSERT_TRUE(results.insert(applied(text, edit.parts)).second);
    cost = edit.cost;
  }
}

TEST(AnyText, WholeProgramsInEveryDialect) {
  for (const Dialect dialect : kDialects) {
    for (const char* text : {"", "; a = 1\nb"}) expect_sound(text, dialect);
    for (const std::string_view program : kPrograms) expect_sound(std::string(program), dialect);
  }
}

TEST(AnyText, AJavaBlockWithNothingBeforeItIsNoMethod) {
  const Outline outline("{ f(); }", Dialect::kJava);
  EXPECT_TRUE(Schema(outline, {}).text().starts_with("{ f(); }\n"));
}

TEST(AnyText, GarbledPrograms) {
  constexpr size_t kRounds = 400;
  std::mt19937 random(1);
  for (size_t round = 0; round < kRounds && !HasFailure(); ++round)
    expect_sound(garbled(std::string(kPrograms[round % 4]), random), kDialects[round % 4]);
}

TEST(AnyText, DeepAndLongRepetitions) {
  constexpr int kTimes = 300;
  for (const auto& [opener, closer] :
       {std::pair{"(", ")"}, {"{", "}"}, {"-", ""}, {"if (a) ", ""}, {"a + ", ""}, {"a<", ">"}}) {
    std::string text = "a";
    for (int i = 0; i < kTimes; ++i) text.insert(0, opener).append(closer);
    expect_sound(text, Dialect::kPython);
    expect_sound(text.insert(0, "int main() { ").append("; }"), Dialect::kCpp);
  }
}

}  // namespace
}  // namespace grader::source
