#include <gmock/gmock.h>

#include "grader/program/gcc_versions.h"
#include "grader/program/java_source.h"
#include "tests/support/workbench.h"

namespace grader::program {
namespace {

Words evened(Language::Family family, const std::string& version) {
  Words command{"cc"};
  std::map<std::string, std::string> files;
  even_out_gcc({.family = family}, version, command, files);
  return command;
}

TEST(ToolVersions, OnlyAGccThatKnowsAFlagGetsIt) {
  using enum Language::Family;
  EXPECT_EQ(evened(kC, "gcc (GCC) 14.2.1 20250110 (Red Hat 14.2.1-7)"),
            (Words{"cc", "-fpermissive"}));
  EXPECT_THAT(evened(kCpp, "g++ (conda-forge gcc 15.3.0-7) 15.3.0"),
              testing::Contains("-Wno-template-body"));
  for (const char* other :
       {"gcc (Debian 12.2.0-14) 12.2.0", "Debian clang version 19.1.7 (3) 19.1", ""})
    EXPECT_EQ(evened(kC, other).size() + evened(kCpp, other).size(), 2) << other;
}

TEST(ToolVersions, WhatOneGccAcceptsCompilesUnderThisOne) {
  const Workbench bench;
  EXPECT_TRUE(bench.build("a.c", "main() { return abs(0); }").program);
  EXPECT_TRUE(bench.build("b.c", "int main(void) { bool b = false; return b; }").program);
  EXPECT_TRUE(
      bench.build("c.cpp", "#include <string>\nint main() { return uint64_t(0); }").program);
}

TEST(ToolVersions, TheProbesPassTheStrictestFlags) {
  const Workbench bench;
  for (const std::string language : {"c", "cpp"}) {
    const BuildRules rules{
        .flags = {{language, {"-ansi", "-pedantic", "-Wall", "-Wextra", "-Werror"}}}};
    EXPECT_NO_THROW(bench.toolchain.require_working({.language = language, .rules = rules}));
  }
}

TEST(ToolVersions, ACompactJavaFileIsOneClass) {
  for (const char* text : {"public static void main(String[] a) {}\nrecord Twice(int n) {}",
                           "public record Twice(int n) {}\nvoid main() {}"}) {
    EXPECT_EQ(java_layout(text).file_stem, "Main");
    EXPECT_EQ(java_layout(text).main_class, "Main");
  }
}

}  // namespace
}  // namespace grader::program
