#include "grader/course/intake/names.h"

#include <gtest/gtest.h>

#include "grader/course/intake/found_code.h"

namespace grader::course {
namespace {

TEST(Names, ATitleIsFoundHoweverItsWordsAreJoined) {
  EXPECT_EQ(find_spelling("kim_TwoSum.py", "Two sum"), "TwoSum");
  EXPECT_EQ(find_spelling("two-sum2.py", "Two sum"), "two-sum");
  EXPECT_EQ(find_spelling("kimcoinchange.c", "Coin change"), "coinchange");
  EXPECT_EQ(find_spelling("cafe.c", "Café"), "cafe");
  EXPECT_EQ(find_spelling("summer.py", "Sum"), std::nullopt);
  EXPECT_EQ(find_spelling("exercise 12.py", "Exercise 1"), std::nullopt);
}

TEST(Names, NumbersSortByValue) {
  EXPECT_LT(natural_key("v2"), natural_key("V10"));
  EXPECT_LT(natural_key("v1.9"), natural_key("v1.10"));
  EXPECT_LT(natural_key("sol"), natural_key("sol-1"));
}

TEST(FoundCode, TheTextTellsTheLanguage) {
  const FileKinds kinds{[](const fs::path& name) { return name.extension().string(); }};
  for (const auto& [text, extension] : std::vector<std::pair<std::string, std::string>>{
           {"#include <iostream>\nint main() {}", ".cpp"},
           {"#include <stdio.h>\nint main() {}", ".c"},
           {"import java.util.*;\nclass A { public static void main(String[] a) {} }", ".java"},
           {"using System;\nclass A { static void Main() {} }", ".cs"},
           {"package main\nimport \"fmt\"\nfunc main() {}", ".go"},
           {"fn main() {}", ".rs"},
           {"fun main() {}", ".kt"},
           {"const a = 1;\nconsole.log(a);", ".js"},
           {"def f(x):\n  return x", ".py"},
           {"for i in range(3): print(i)", ".py"},
           {"if you can, import my marks", ""},
           {"3\n1 2 3\n", ""}}) {
    EXPECT_EQ(find_code("a.txt", text, kinds).extension, extension) << text;
  }
}

TEST(FoundCode, AFileWithNoExtensionIsTriedUnlessItIsCompiled) {
  const FileKinds kinds{[](const fs::path& name) { return name.extension().string(); }};
  EXPECT_TRUE(may_wrap_code("homework"));
  EXPECT_FALSE(may_wrap_code("Makefile"));
  const std::string code = "print(1)\n";
  EXPECT_EQ(find_code("homework", code, kinds).extension, ".py");
  EXPECT_EQ(find_code("main", std::string("\177ELF\0\0\0\n", 8) + code, kinds).text, "");
}

}  // namespace
}  // namespace grader::course
