#include "grader/source/patch.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cstdlib>

#include "grader/base/encoding.h"
#include "grader/base/files.h"
#include "grader/base/text.h"

namespace grader::source {
namespace {

std::string patch_for(std::string_view saved, std::string_view edited,
                      const std::string& name = "a.py") {
  return unified_diff(name, saved, line_changes(decode_text(saved), edited));
}

// What the real `patch` makes of the file, which must be the same whether or not it is named.
std::string patched(std::string_view saved, std::string_view edited,
                    const std::string& name = "a.py") {
  const TemporaryFolder folder;
  write_file(folder.path() / "fix.patch", patch_for(saved, edited, name));
  write_file(folder.path() / name, saved);
  write_file(folder.path() / "copy", saved);
  const std::string command =
      fmt::format("cd {} && patch -fs -F0 -p1 <fix.patch && patch -fs -F0 copy <fix.patch",
                  shell_quote(folder.path().string()));
  EXPECT_EQ(std::system(command.c_str()), 0);
  EXPECT_EQ(read_file(folder.path() / "copy"), read_file(folder.path() / name));
  return read_file(folder.path() / name);
}

TEST(Patch, ListsTheChangedLines) {
  EXPECT_THAT(line_changes("a\nb\nc\nd\ne\n", "a\nB\nc\ne\nf\n"),
              testing::ElementsAre(LineChange{2, {"b"}, {"B"}}, LineChange{4, {"d"}, {}},
                                   LineChange{6, {}, {"f"}}));
  EXPECT_THAT(line_changes("a\n", "a\n"), testing::IsEmpty());
}

TEST(Patch, KeepsTheEncodingAndTheLineEnds) {
  // In UTF-16, one byte of 상 and of 갊 is not ASCII, and 갊 holds the byte of LF.
  const std::string middle = "\tb # 상 갊\n\n1\n2\n3\n4\n5\n6\n7\n";
  const std::string before = fmt::format("a\n{}z\n", middle);
  const std::string edits[] = {
      fmt::format("A\n{}Z\n", middle), fmt::format("new\na\n{}z\nend\n", middle), middle,
      with_replaced(before, "\tb", "\tc"), with_replaced(before, "1\n", "1\n한\n")};
  const std::pair<std::string, std::string> encodings[] = {
      {"UTF-8", ""},    {"UTF-8", "\xef\xbb\xbf"}, {"CP949", ""},
      {"UTF-16LE", ""}, {"UTF-16LE", "\xff\xfe"},  {"UTF-16BE", "\xfe\xff"}};
  for (const auto& encoding : encodings) {
    for (const char* end : {"\n", "\r\n", "\r"}) {
      for (const size_t cut : {0, 1}) {
        const auto save = [&](std::string_view text) {
          const std::string ended = with_replaced(text.substr(0, text.size() - cut), "\n", end);
          return encoding.second + encode_text(ended, encoding.first).value_or("");
        };
        for (const std::string& after : edits) {
          EXPECT_EQ(patched(save(before), after), save(after)) << encoding.first;
        }
      }
    }
  }
}

TEST(Patch, KeepsMixedLineEnds) {
  EXPECT_EQ(patched("a\r\nb\nc\rd\r\n", "a\nB\nc\nD\n"), "a\r\nB\nc\rD\r\n");
}

TEST(Patch, TurnsToUtf8WhenTheEncodingLacksACharacter) {
  EXPECT_EQ(patched("# caf\xe9\nx\n", "# café\n한\n"), "# café\n한\n");
}

TEST(Patch, LeavesOutContextThatIsNotUtf8) {
  const std::string saved = "# \xc7\xd1\nx\ny\n";
  EXPECT_TRUE(is_utf8(patch_for(saved, "# 한\nX\ny\n")));
  EXPECT_EQ(patched(saved, "# 한\nX\ny\n"), "# \xc7\xd1\nX\ny\n");
}

TEST(Patch, NamesAnyFile) {
  for (const char* name : {"my sol (1).py", "풀이.py", "a\"b\\c\t.py", "-x.py", "\xc7\xd1.py"}) {
    EXPECT_EQ(patched("x\n", "y\n", name), "y\n");
  }
}

}  // namespace
}  // namespace grader::source
