#include "grader/source/schema.h"

#include <gmock/gmock.h>

#include "grader/repair/screening.h"
#include "grader/source/edits.h"
#include "tests/support/workbench.h"

namespace grader::repair {
namespace {

using source::Dialect;

constexpr const char* kC = R"(#include <stdio.h>
int twice(int x) { return 2 * x; }
int main(void) {
  int n, sum = 0, k = 3;
  if (scanf("%d", &n) != 1) return 1;
  for (int i = 0; i < n; i++)
    if (i % 2) sum += twice(i); else if (i > k) sum -= 1; else { k++; continue; }
  switch (n) {
    case 7: sum++; break;
    default: sum = 0;
  }
  do k--; while (k > 2);
  printf("%d %d\n", sum, k);
}
)";

constexpr const char* kJava = R"(import java.util.*;
public class Main {
  static int sign(int x) {
    int result;
    if (x < 0) result = -1; else result = 1;
    return result;
  }
  public static void main(String[] args) {
    int n = new Scanner(System.in).nextInt();
    long sum = 0;
    outer:
    for (int i = 0; i < n; i++) {
      while (true) {
        sum += sign(i - 2);
        if (sum < 4) continue outer;
        break;
      }
    }
    if (n > 100) sum = 0;
    System.out.println(sum);
  }
}
)";

constexpr const char* kPython =
    "from math import gcd\nn = int(input())\ns = 0\nfor i in range(n):\n"
    "    if i % 2: s += gcd(i, 6)\nprint(s, sorted(k for k in globals() if len(k) < 8))\n";

class Schemas : public testing::Test {
 protected:
  program::Build build(const std::string& name, const std::string& text) const {
    return bench_.toolchain.build_for_screening({.file = bench_.save(name, "x"), .text = text});
  }

  // What it prints, or how it ends.
  static std::string outcome(const program::Build& built, const std::string& choice) {
    const sandbox::Run run = built.program->run(
        {.input = "7\n", .limits = {.cpu_seconds = 0.6}, .files = {{source::kChoiceFile, choice}}});
    return run.succeeded() ? run.output : "failed";
  }

  // Holds every `step`th of the first edits to what the edited source itself does.
  void expect_faithful(const std::string& name, const std::string& text, Dialect dialect,
                       size_t step) const {
    constexpr size_t kEdits = 120;
    const source::Outline outline(text, dialect);
    const std::vector<source::Edit> all = source::small_edits(outline, {});
    std::vector<const source::Edit*> edits;
    for (const source::Edit& edit : all) {
      if (edits.size() < kEdits && source::Schema::bytes_for(outline, edit)) edits.push_back(&edit);
    }
    program::Build built;
    for (int tries = 0; tries < 3 && !built.program; ++tries) {
      const source::Schema schema(outline, edits);
      built = build(name, schema.text());
      for (const size_t wrong : schema.blamed(built.message.english)) edits[wrong] = nullptr;
    }
    ASSERT_TRUE(built.program) << built.message.english;
    EXPECT_LT(std::ranges::count(edits, nullptr), kEdits / 4);
    const source::Schema schema(outline, edits);
    EXPECT_EQ(outcome(built, schema.choice(source::kNone, 0.5)), outcome(build(name, text), ""));
    std::set<std::string> outcomes;
    for (size_t i = 0; i < edits.size(); i += step) {
      if (edits[i] == nullptr) continue;
      const std::string edited = source::applied(text, edits[i]->parts);
      const program::Build alone = build(name, edited);
      if (!alone.program) continue;
      const std::string expected = outcome(alone, "");
      EXPECT_EQ(outcome(built, schema.choice(i, 0.5)), expected) << edited;
      outcomes.insert(expected);
    }
    EXPECT_GT(outcomes.size(), 1);
  }

 private:
  Workbench bench_;
};

TEST_F(Schemas, DoWhatTheEditedCDoes) { expect_faithful("a.c", kC, Dialect::kC, 9); }
TEST_F(Schemas, DoWhatTheEditedJavaDoes) { expect_faithful("A.java", kJava, Dialect::kJava, 30); }
TEST_F(Schemas, DoWhatTheEditedPythonDoes) {
  expect_faithful("a.py", kPython, Dialect::kPython, 15);
}

TEST_F(Schemas, BlameOnlyTheEditThatDoesNotCompile) {
  const source::Outline outline(kC, Dialect::kC);
  const size_t place = outline.text().find("twice(i)");
  const source::Edit good{{{place, place + 8, "i"}}};
  const source::Edit bad{{{place, place + 8, "unknown"}}};
  const source::Schema schema(outline, {&good, &bad, &good});
  EXPECT_THAT(schema.blamed(build("a.c", schema.text()).message.english), testing::ElementsAre(1));
}

TEST_F(Schemas, CannotHoldAnEditOfASignature) {
  const source::Outline outline(kC, Dialect::kC);
  const size_t place = outline.text().find("int twice");
  EXPECT_FALSE(source::Schema::bytes_for(outline, {{{place, place + 3, "long"}}}));
}

TEST_F(Schemas, ProbesFindTheLinesThatDidNotRun) {
  const source::Outline outline(kC, Dialect::kC);
  const program::Build probed = build("a.c", source::with_probes(outline));
  ASSERT_TRUE(probed.program) << probed.message.english;
  const sandbox::Run run = probed.program->run({.input = "0\n"});
  EXPECT_EQ(run.output, "0 2\n");
  EXPECT_THAT(source::lines_not_run(outline, run.errors), testing::ElementsAre(7));
}

TEST_F(Schemas, ProbesKeepJavasRulesOfFlow) {
  const source::Outline outline(R"(public class Main {
  static final int START;
  static { START = 1; }
  final int own;
  Main(int given) { if (given > 0) own = given; else own = 0; }
  public static void main(String[] args) {
    java.util.function.IntUnaryOperator next = x -> { if (x > 5) return 0; return x + START; };
    Runnable printer = new Runnable() {
      int shown = 2;
      public void run() { System.out.print(next.applyAsInt(shown)); }
    };
    printer.run();
  }
})",
                                Dialect::kJava);
  const program::Build probed = build("A.java", source::with_probes(outline));
  ASSERT_TRUE(probed.program) << probed.message.english;
  EXPECT_EQ(outcome(probed, "0 5000"), "3");
}

TEST(OutputDistance, CountsTheBytesToInsertAndDelete) {
  EXPECT_EQ(output_distance("Sum: 12", "12\n"), 6);
  EXPECT_EQ(output_distance("same", "same"), 0);
}

}  // namespace
}  // namespace grader::repair
