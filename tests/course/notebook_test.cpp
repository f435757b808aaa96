#include "grader/course/intake/notebook.h"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

namespace grader::course {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::Pair;

FoundCode code_of_cells(const std::vector<std::string>& sources, const FileBeside& beside = {}) {
  nlohmann::json notebook;
  for (const std::string& source : sources)
    notebook["cells"].push_back({{"cell_type", "code"}, {"source", source}});
  const auto is_code = [](const fs::path& name) { return name.extension() == ".py"; };
  return notebook_code(notebook.dump(), is_code, beside);
}

TEST(Notebook, PlainPythonStaysAsItIs) {
  for (const char* code : {"x = (1\n% 2)\n", "x = 1 \\\n% 2\n", "x = [a\n!= b]\n", "x %= 2\n",
                           "x = '''\n%time a\n!b\nc?\n'''\n", "x = 'a\\'\\\n!b'\n",
                           "x = 1  # why? (\n", "x = a % b\n\ny = f(k=1) != 2\n"}) {
    EXPECT_EQ(code_of_cells({code}).text, code);
  }
}

TEST(Notebook, OnlyTimedStatementsRun) {
  EXPECT_EQ(code_of_cells({"%time x = (1 +\\\n2)\ny = %time x"}).text, "x = (1 + 2)\ny = x\n");
  EXPECT_EQ(code_of_cells({"\n  %%time\n  x = 1", "%%timeit\ny = 1", "%%bash\nls"}).text,
            "x = 1\n");
  EXPECT_EQ(code_of_cells({"if a:\n  !echo ( \\\n '\n  b.c??\n?d\nx = !ls\ny = %pwd"}).text,
            "if a:\n  pass\n  pass\nx = []\ny = None\n");
}

TEST(Notebook, TheLastExpressionShowsOnlyIfNothingPrints) {
  for (const char* cell : {"a <= b", "f(k=1)", "x = 1; x", "%time x", "'print'", "x[1:]\n# so"})
    EXPECT_THAT(code_of_cells({cell, "y = 2"}).text, HasSubstr("print(_value)")) << cell;
  for (const char* cell : {"x;", "x <<= 1", "x\ny = 1", "if a:\n  x", "if a: x", "import x",
                           "print(1)\nx", "%%capture\nx"}) {
    EXPECT_THAT(code_of_cells({cell}).text, Not(HasSubstr("_value"))) << cell;
  }
  EXPECT_THAT(code_of_cells({"%%writefile m.py\nprint(1)", "import m\nm.x"}).text,
              Not(HasSubstr("_value")));
}

TEST(Notebook, WrittenSourcesNeverLeaveItsFolder) {
  const FoundCode found = code_of_cells({"%%writefile ../../a.py\n1", "%%file /etc/b.py\n2",
                                         "%%writefile lib/c.py\n0", "%%writefile lib/c.py\n3"});
  EXPECT_EQ(found.text, "");
  EXPECT_THAT(found.written,
              ElementsAre(Pair("a.py", "1\n"), Pair("b.py", "2\n"), Pair("lib/c.py", "3\n")));
}

TEST(Notebook, RepeatedMagicsStayWithinBounds) {
  std::string runs;
  std::string nested;
  for (int i = 0; i < 100; ++i) {
    runs += "%run a\n";
    nested += "%%capture\n";
  }
  const auto large = [](const fs::path&) { return "x = '" + std::string(1 << 20, 'a') + "'"; };
  EXPECT_LT(code_of_cells({runs}, large).text.size(), 20 << 20);
  EXPECT_EQ(code_of_cells({nested + "x = 1"}).text, "");
}

}  // namespace
}  // namespace grader::course
