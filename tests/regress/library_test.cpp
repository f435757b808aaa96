#include <fmt/core.h>
#include <gmock/gmock.h>

#include "grader/base/random.h"
#include "grader/base/text.h"
#include "grader/regress/library/bundle.h"
#include "grader/regress/library/marks.h"

namespace grader::regress {
namespace {

TEST(ProblemAddress, IsTheIdThatEachJudgeUses) {
  EXPECT_EQ(address_of("https://a.example/problem/two_sat/").id, "two_sat");
  EXPECT_EQ(address_of("http://a.example/description.jsp?id=DSL_1_A&lang=ja").id, "DSL_1_A");
  EXPECT_EQ(address_of("https://a.example/contest/123/problem/B1#top").id, "123B1");
  EXPECT_EQ(address_of("https://A.example/problems/no/12?lang=en").id, "12");
  EXPECT_EQ(address_of("https://A.example/x").host, "a.example");
}

TEST(TestMarks, AMacroCountsOnlyBesideAProblemAndForThisCompiler) {
  EXPECT_FALSE(read_test_marks("#define IGNORE(x)\n#define ERROR -1\n", true).is_test());
  const std::string problem = "#define PROBLEM \"https://a.example/b\" // b\n";
  EXPECT_EQ(read_test_marks(problem, true).problem, "https://a.example/b");
  EXPECT_EQ(read_test_marks(problem + "#define ERROR \"1e-4\"\n", true).tolerance, 1e-4);
  EXPECT_EQ(read_test_marks("#ifdef __clang__\n#define IGNORE\n#endif\n" + problem, true).skipped,
            "");
  EXPECT_NE(read_test_marks("#ifndef __clang__\n#define IGNORE\n#endif\n" + problem, true).skipped,
            "");
}

std::string preprocessed(const fs::path& file) {
  const std::string output = file.string() + ".i";
  EXPECT_EQ(std::system(fmt::format("cpp -P -w {} -o {}", file.string(), output).c_str()), 0);
  const std::string text = read_file(output);
  const auto tokens = split_tokens(text);
  return join({tokens.begin(), tokens.end()}, " ");
}

// Headers guard themselves in either way, and include each other plainly, under conditions and in
// comments. Each includes only later ones.
std::string random_header(int number, int count, Random& random) {
  const int64_t guard = random.between(0, 2);
  std::string text = guard == 0   ? "#pragma once\n"
                     : guard == 1 ? fmt::format("#ifndef G{0}\n#define G{0}\n", number)
                                  : "";
  for (int line = 0; line < 3; ++line) {
    text += fmt::format("h{}_{}\n", number, line);
    if (number + 1 == count) continue;
    const std::string include =
        fmt::format("#include \"{}.h\"\n", random.between(number + 1, count - 1));
    text += random.pick(std::array{include, "#if 0\n" + include + "#endif\n",
                                   "#if 1\n" + include + "#endif\n", "/*\n" + include + "*/\n"});
  }
  return guard == 1 ? text + "#endif\n" : text;
}

TEST(Bundle, MeansWhatItsFilesMeanAndKnowsWhereEachLineCameFrom) {
  constexpr int kFiles = 5;
  for (uint64_t seed = 1; seed <= 40; ++seed) {
    SCOPED_TRACE(seed);
    const TemporaryFolder folder;
    Random random(seed);
    for (int i = 0; i < kFiles; ++i)
      write_file(folder.path() / fmt::format("{}.h", i), random_header(i, kFiles, random));
    const Bundle bundle(folder.path() / "0.h", folder.path());
    write_file(folder.path() / "all.h", bundle.text());
    ASSERT_EQ(preprocessed(folder.path() / "all.h"), preprocessed(folder.path() / "0.h"));
    int number = 0;
    for (const std::string_view line : split_lines(bundle.text())) {
      const Bundle::Place place = bundle.place_of(++number);
      if (!line.starts_with('h')) continue;
      const std::string original = read_file(place.file);
      EXPECT_EQ(split_lines(original).at(place.line - 1), line);
    }
  }
}

TEST(Bundle, EndsWhereHeadersIncludeEachOther) {
  const TemporaryFolder folder;
  write_file(folder.path() / "test/a.c", "#include <b.h>\na\n");
  write_file(folder.path() / "b.h", "#pragma once\n#include \"b.h\"\n#include <vector>\nb\n");
  const Bundle bundle(folder.path() / "test/a.c", folder.path());
  EXPECT_THAT(split_tokens(bundle.text()), testing::ElementsAre("#include", "<vector>", "b", "a"));
}

}  // namespace
}  // namespace grader::regress
