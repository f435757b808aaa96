#include "grader/base/yaml.h"

#include <gmock/gmock.h>

#include "tests/support/usage_error.h"

namespace grader::inline base {
namespace {

using testing::HasSubstr;

Yaml yaml(std::string_view text) { return Yaml::parse(text, "a.yaml"); }

TEST(Yaml, AnOverrideKeepsTheKeysThatItLacks) {
  Yaml config = yaml("a: {x: 1, y: 2}\nb: [1, 2]\n");
  config.override_with(yaml("a:\n  y: 3\nb: [4]\n"));
  EXPECT_EQ(config.at("a").at("x").integer(0, 9), 1);
  EXPECT_EQ(config.at("a").at("y").integer(0, 9), 3);
  EXPECT_THAT(config.at("b").texts(), testing::ElementsAre("4"));
}

TEST(Yaml, ErrorsNameThePlaceAndTheCause) {
  EXPECT_EQ(usage_error_of([] { yaml("a:\n  time: soon\n").at("a").at("time").number(0, 9); }),
            "a.yaml:2:3: time: expected a number from 0 to 9, not 'soon'");
  EXPECT_EQ(usage_error_of([] { yaml("sede: 1\n").allow_keys({"seed"}); }),
            "a.yaml:1:1: sede: unknown key; did you mean 'seed'?");
  EXPECT_THAT(usage_error_of([] { yaml("a: 1\na: 2\n"); }),
              HasSubstr("a.yaml:2:1: a: this key is given twice"));
  EXPECT_THAT(usage_error_of([] { yaml("a:\n\tb: 1\n"); }), HasSubstr("a.yaml:2:"));
  EXPECT_THAT(usage_error_of([] { yaml("a: [1\n"); }), HasSubstr("not valid YAML"));
}

TEST(Yaml, ReadsWhatWindowsAndWebPagesSave) {
  EXPECT_EQ(yaml("\xef\xbb\xbf"
                 "a:\r\n\xc2\xa0\xc2\xa0"
                 "b:\xc2\xa0"
                 "7\r\n")
                .at("a")
                .at("b")
                .text(),
            "7");
}

TEST(Yaml, AnAliasCannotMakeItEndless) {
  EXPECT_THAT(usage_error_of([] { yaml("&a [*a, *a]"); }), HasSubstr("too deeply nested"));
}

}  // namespace
}  // namespace grader::inline base
