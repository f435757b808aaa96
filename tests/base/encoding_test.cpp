#include "grader/base/encoding.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace grader::inline base {
namespace {

using std::string_view_literals::operator""sv;

TEST(Encoding, ACodingLineDecidesWhereTheBytesAreNotUtf8) {
  for (const std::string line : {"# -*- coding: cp1252 -*-\n", "#!python\r\n# coding=Latin_1\n"})
    EXPECT_TRUE(decode_text(line + "Gr\xf6\xdf"
                                   "e")
                    .ends_with("Größe"))
        << line;
  EXPECT_TRUE(decode_text("# coding: cp1252\nGröße").ends_with("Größe"));
  for (const std::string line : {"# coding: utf-8\n", "# coding: none\n", "\n\n# coding: cp1252\n"})
    EXPECT_EQ(encoding_of(line + "\xb0\xa1"), "CP949") << line;
}

TEST(TestFileBytes, UndoesOnlyAnEditorsLineEnds) {
  EXPECT_EQ(test_file_bytes("a \r\nb\r\n"), "a \nb\n");
  EXPECT_EQ(test_file_bytes("a \rb\r"), "a \nb\n");
  EXPECT_EQ(test_file_bytes("a\rb\xe9\n"), "a\rb\xe9\n");
}

TEST(Encoding, EveryCommonFormOfOneTextDecodesAlike) {
  for (const std::string_view saved : {"a 구\n"sv,
                                       "\xef\xbb\xbf"
                                       "a 구\r\n"sv,
                                       "a 구\r"sv, "a \xb1\xb8\r\n"sv,
                                       "\xff\xfe"
                                       "a\0 \0\x6c\xad\r\0\n\0"sv,
                                       "\xfe\xff\0a\0 \xad\x6c\0\n"sv, "a\0 \0\x6c\xad\n\0"sv}) {
    EXPECT_EQ(decode_text(saved), "a 구\n") << printable(saved);
  }
}

TEST(Encoding, FallsBackToWindows1252) { EXPECT_EQ(decode_text("caf\xe9\n"), "café\n"); }

TEST(Encoding, PrintableTextCannotSteerATerminal) {
  EXPECT_EQ(printable("\x1b[2J\a\rx\r\n\t구"), "\\x1b[2J\\x07\\x0dx\n\t구");
  EXPECT_EQ(printable("\xc2\x9b\xff"), "\\xc2\\x9b\\xff");
}

TEST(Encoding, RefusesOverlongAndSurrogateForms) {
  for (const char* bytes :
       {"\xc0\x80", "\xe0\x80\x80", "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xea\xb5"}) {
    EXPECT_FALSE(is_utf8(bytes)) << printable(bytes);
  }
}

TEST(Encoding, AHangulSyllableIsTwoColumnsWideComposedOrNot) {
  EXPECT_EQ(character_width("\uad6c"), 2);
  EXPECT_EQ(character_width("\u1100") + character_width("\u116e") + character_width("\u11af"), 2);
}

RC_GTEST_PROP(Encoding, AnyBytesBecomeValidText, (const std::string& bytes)) {
  RC_ASSERT(is_utf8(decode_text(bytes)));
  RC_ASSERT(is_utf8(valid_utf8(bytes)));
  RC_ASSERT(printable(printable(bytes)) == printable(bytes));
}

}  // namespace
}  // namespace grader::inline base
