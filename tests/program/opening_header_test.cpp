#include "grader/program/opening_header.h"

#include <gmock/gmock.h>

namespace grader::program {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(LeanHeader, HasTheRarePartsThatTheSourceUses) {
  const std::string text =
      lean_header("#include <bits/stdc++.h>\n#include <valarray>\nstd::mt19937 r;").value().text;
  for (const char* part : {"<vector>", "<random>", "<valarray>"})
    EXPECT_THAT(text, HasSubstr(part));
  EXPECT_THAT(text, Not(HasSubstr("<regex>")));
}

TEST(LeanHeader, AddsNothingToNamedHeaders) {
  const std::string text = lean_header(
                               "#include <iostream>\n#ifdef LOCAL\n#define _GLIBCXX_DEBUG\n"
                               "#include <debug>\n#endif\n# include<map>\n")
                               .value()
                               .text;
  EXPECT_THAT(text, HasSubstr("<map>"));
  for (const char* part : {"<vector>", "<debug>"}) EXPECT_THAT(text, Not(HasSubstr(part)));
}

TEST(LeanHeader, IsNotForASourceThatConfiguresTheLibrary) {
  EXPECT_FALSE(lean_header("#define _GLIBCXX_DEBUG\n#include <bits/stdc++.h>\n"));
}

}  // namespace
}  // namespace grader::program
