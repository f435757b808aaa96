// Any text, however broken, has a sound outline and sound edits.

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <random>
#include <set>

#include "grader/source/edits.h"

namespace grader::source {
namespace {

constexpr std::array kDialects{Dialect::kC, Dialect::kCpp, Dialect::kPython, Dialect::kJava};

constexpr std::array<std::string_view, 4> kPrograms{
    R"(#define N 100
typedef long long ll;
int main() {
  int i, a[N], *p; float s; scanf("%d", &i);
  for (i = 0; i < N; i++) if (a[i] > 1e9) printf("%d ", (int)s / 2); else break;
  do { switch (i) { case 1: putchar('a'); } } while (--i);
})",
    R"(using ll = long long; const ll MOD = 998244353;
struct P { int x; bool operator<(const P& o) const { return x < o.x; } };
int main() { vector<pair<int, P>> v(3); ll s = 0;
  auto f = [&](int k) { return k ? s * k % MOD : -1; };
  rep(i, 3) s += f(i);
  cout << s << "\n"; })",
    R"(def f(a, b=2):
    if a and not b: return f(a - 1); pass
    elif a in [x for x in range(b)]:
        print(f"{a} yes", end='')
    return a[1:] if b else lambda y: y
n, m = map(int, input().split())
while n < 10**9:
    n += f(n) // 2
)",
    R"(class Main { static int[] d = {1, -1};
  public static void main(String[] args) {
    int n = in.nextInt(); List<Long> all = new ArrayList<>(); int[] a = new int[n];
    for (int x : a) { if (x == n || x < 0) continue; n = Math.max(n, x * x); }
    try { System.out.println(n > 0 ? "Yes" : "No"); } catch (E e) { } } })"};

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

// Cuts, overwrites or repeats a few stretches.
std::string garbled(std::string text, std::mt19937& random) {
  constexpr std::string_view kSymbols = "(){}[]<>;:,=\"'\\\n #%*/.-0\xff";
  for (size_t changes = 1 + random() % 6; changes > 0 && !text.empty(); --changes) {
    const size_t at = random() % text.size();
    const std::string stretch = text.substr(random() % text.size(), random() % 20);
    switch (random() % 4) {
      case 0:
        text.erase(at, random() % 4 == 0 ? text.size() : stretch.size());
        break;
      case 1:
        text.insert(at, stretch);
        break;
      case 2:
        text.erase(at, 1);
        break;
      default:
        text[at] = kSymbols[random() % kSymbols.size()];
    }
  }
  return text;
}

TEST(AnyText, WholeProgramsInEveryDialect) {
  for (const Dialect dialect : kDialects) {
    for (const char* text : {"", "; a = 1\nb"}) expect_sound(text, dialect);
    for (const std::string_view program : kPrograms) expect_sound(std::string(program), dialect);
  }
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
