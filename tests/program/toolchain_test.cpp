#include <gmock/gmock.h>

#include <future>

#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/program/java_source.h"
#include "grader/program/precompiled_headers.h"
#include "grader/program/staging.h"
#include "tests/support/workbench.h"

namespace grader::program {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;
using testing::ThrowsMessage;

std::string printed(const std::shared_ptr<const Program>& program, std::string_view input = "") {
  const sandbox::Run run = program->run({.input = input, .limits = {.cpu_seconds = 20}});
  return run.output + run.errors;
}

struct Doubler {
  const char* language;
  const char* file;
  const char* text;
};

class EachLanguage : public testing::TestWithParam<Doubler> {};

TEST_P(EachLanguage, RunsAndReportsSyntaxErrorsUnderTheUsersName) {
  const Workbench bench;
  const auto [language, file, text] = GetParam();
  try {
    EXPECT_EQ(printed(bench.program(file, text, language), "21\n"), "42\n");
  } catch (const HarnessError& error) {
    if (std::string_view(error.what()).find("apt install") == std::string_view::npos) throw;
    GTEST_SKIP() << error.what();
  }
  const Build broken = bench.build(file, std::string(text) + "\n)(", language);
  EXPECT_FALSE(broken.program);
  EXPECT_THAT(broken.message.english, HasSubstr(fs::path(file).filename().string()));
}

INSTANTIATE_TEST_SUITE_P(
    , EachLanguage,
    testing::Values(
        Doubler{"c", "-o 구슬.C", R"(#include <stdio.h>
          int main() { int n; scanf("%d", &n);
          #ifdef ONLINE_JUDGE
          printf("%d\n", 2 * n);
          #endif
          })"},
        Doubler{"cpp", "a b/@x.txt", R"(#include <cstdio>
          int main() { int n; std::fscanf(std::fopen("/dev/stdin", "r"), "%d", &n);
                       std::printf("%d\n", 2 * n); })"},
        Doubler{"python", "queue.py",
                "import queue\nqueue.Queue()\nprint(2 * int(open(0).read()))"},
        Doubler{"pypy", "a.py", "print(2 * int(input()))"},
        Doubler{"java", "x.java", R"(package 백준.gold; public class 구슬 { public static void
          main(String[] a) { System.out.println(2 * new java.util.Scanner(System.in).nextInt()); }})"},
        Doubler{"javascript", "a.JS", "console.log(2 * require('fs').readFileSync('/dev/stdin'))"},
        Doubler{"rust", "구슬 2.rs", R"(fn main() { let mut s = String::new();
          std::io::stdin().read_line(&mut s).unwrap();
          println!("{}", 2 * s.trim().parse::<i32>().unwrap()); })"}),
    [](const auto& test) { return test.param.language; });

TEST(Toolchain, APrecompiledHeaderChangesNoOutcome) {
  const Workbench bench;
  for (int number = 0; number < 4; ++number) {
    const std::string twice = fmt::format(
        "#include <iostream>\n#include <iostream>\nint main() {{ std::cout << {}; }}", number);
    EXPECT_EQ(printed(bench.program("a.cpp", twice)), std::to_string(number));
  }
  EXPECT_EQ(printed(bench.program("a.cpp", "#include <iostream>\nint main() { std::cout << 7; }")),
            "7");
  EXPECT_THAT(bench.build("a.cpp", "#include <iostream>\n#include <iostream>\nint main() { typo; }")
                  .message.english,
              HasSubstr("typo"));
}

TEST(PrecompiledHeaders, AreBuiltOnceForFlagsThatParseAlikeAndNobodyWaits) {
  std::promise<void> may_finish;
  std::atomic<int> builds = 0;
  auto entry = std::make_shared<const CacheEntry>();
  PrecompiledHeaders headers({[](const auto&) { return nullptr; },
                              [&](const auto&) {
                                if (++builds == 1) may_finish.get_future().wait();
                                return entry;
                              },
                              [](const auto&) { return false; }});
  const auto ask = [&](const Words& command) {
    return headers.folder_for({"iostream", "#include <iostream>\n"}, command);
  };
  const Words screening{"g++", "-O2", "-O0"};
  for (int i = 0; i < 3; ++i) EXPECT_EQ(ask(screening), nullptr);
  may_finish.set_value();
  while (ask(screening) == nullptr) std::this_thread::yield();
  EXPECT_EQ(ask({"g++", "-O0", "-g1", "-fsanitize-coverage=trace-pc"}), entry);
  EXPECT_EQ(ask({"g++", "-O0", "-DLOCAL"}), nullptr);
  EXPECT_EQ(builds, 1);
}

TEST(PrecompiledHeaders, AreWaitedForWhenManyProgramsAreExpected) {
  auto entry = std::make_shared<const CacheEntry>();
  PrecompiledHeaders headers({[](const auto&) { return nullptr; },
                              [&](const auto&) { return entry; },
                              [](const auto&) { return false; }});
  const OpeningHeader opening{"iostream", "#include <iostream>\n"};
  for (int i = 0; i < 4; ++i) headers.expect(opening, {"g++"});
  EXPECT_EQ(headers.folder_for(opening, {"g++"}), nullptr);
  EXPECT_EQ(headers.folder_for(opening, {"g++"}), entry);
}

TEST(Toolchain, RunsReadyExecutables) {
  const Workbench bench;
  EXPECT_EQ(printed(bench.program("a.out", read_file("/bin/sed")))[0], 'U');  // Its usage text.
  EXPECT_EQ(printed(bench.program("a", "#!/bin/sh\necho hi", "executable")), "hi\n");
  EXPECT_THAT(bench.build("a.exe", "MZ", "executable").message.english, HasSubstr("not a Linux"));
}

TEST(Toolchain, ReadsFilesAsPeopleSaveThem) {
  const Workbench bench;
  std::string utf16 = "\xff\xfe";
  for (const char letter : std::string("print('\\uac00')\r\n")) utf16 += {letter, '\0'};
  for (const std::string& text : {std::string("# -*- coding: cp949 -*-\r\nprint('\xb0\xa1')\r\n"),
                                  std::string("\xef\xbb\xbfprint('가')"), utf16}) {
    EXPECT_EQ(printed(bench.program("A.PY", text)), "가\n");
  }
}

TEST(Toolchain, NamesPlainCauses) {
  const Workbench bench("limits: {source_kb: 1}");
  EXPECT_EQ(bench.build("a.py", " \r\n").message.english, "The file is empty.");
  EXPECT_THAT(bench.build("a.c", "#include <iostream>\nint main() {}").message.english,
              StartsWith("This is C++"));
  EXPECT_THAT(bench.build("a.c", "int f() { return 0; }").message.english,
              HasSubstr("no main function"));
  EXPECT_THAT(bench.build("a.py", "print(\u201chi\u201d)").message.english,
              HasSubstr("curly quotes"));
  EXPECT_THAT(bench.build("a.java", "class A {}").message.english, HasSubstr("no main method"));
  EXPECT_THAT(bench.build("a.py", std::string(2000, '#')).message.english,
              HasSubstr("limit of 1 KB"));
}

TEST(Toolchain, LimitsTheCompiler) {
  const char* slow = "#include <regex>\nint main() { std::regex r(\"a\"); }";
  EXPECT_THAT([&] { Workbench("limits: {compile_time: 0.1}").build("a.cpp", slow); },
              ThrowsMessage<HarnessError>(HasSubstr("longer than the limit of 0.1 s")));
  // What compiled under a higher limit is not taken from the cache.
  slow = "#include <iostream>\nint main() {}";
  EXPECT_TRUE(Workbench().build("a.cpp", slow).program);
  EXPECT_THAT(Workbench("limits: {compile_memory: 40}").build("a.cpp", slow).message.english,
              HasSubstr("limit of 40 MB"));
}

TEST(Toolchain, TellsTheUsersFaultsFromOurs) {
  const Workbench bench(
      "languages: {go: {extensions: [.go], install: golang, run: [no-such-tool]}}");
  EXPECT_THAT([&] { bench.build("a.go", "x"); },
              ThrowsMessage<HarnessError>(HasSubstr("apt install golang")));
  EXPECT_THAT([&] { bench.build("a.hwp", "x"); }, ThrowsMessage<UsageError>(HasSubstr("a.hwp")));
  EXPECT_THAT([&] { bench.build("a.py", "x", "pyton"); },
              ThrowsMessage<UsageError>(HasSubstr("did you mean 'python'")));
  EXPECT_THROW(Workbench("languages: {c: {complie: []}}"), UsageError);
}

TEST(Toolchain, OpensIncludeFoldersAndNoticesChangesInThem) {
  const TemporaryFolder library;
  const Workbench bench("", {.include_folders = {library.path()}});
  for (const std::string value : {"1", "22"}) {
    write_file(library.path() / "mine.h", "#define VALUE \"" + value + "\"");
    write_file(library.path() / "mine.py", "VALUE = " + value);
    EXPECT_EQ(printed(bench.program(
                  "a.c", "#include <stdio.h>\n#include \"mine.h\"\nint main() { puts(VALUE); }")),
              value + "\n");
    EXPECT_EQ(printed(bench.program("a.py", "import mine; print(mine.VALUE)")), value + "\n");
  }
}

TEST(Toolchain, BuildsCompanions) {
  const Workbench bench;
  const Source source{
      bench.save("a.c", "#include \"lib/b.h\"\nint main() { return b(); }"),
      "",
      {bench.save("lib/b.h", "int b();"), bench.save("lib/b.c", "int b() { return 7; }")}};
  const Build build = bench.toolchain.build(source);
  ASSERT_TRUE(build.program) << build.message.english;
  EXPECT_EQ(build.program->run({}).code, 7);
  EXPECT_EQ(build.fingerprint, bench.toolchain.fingerprint(source));
  bench.save("lib/b.h", "int b(void);");
  EXPECT_NE(build.fingerprint, bench.toolchain.fingerprint(source));
}

TEST(Toolchain, StackHoldsALargeLocalArray) {
  EXPECT_TRUE(
      Workbench()
          .program("a.c", "int main() { volatile char a[20 << 20]; a[0] = 0; return a[0]; }")
          ->run({})
          .succeeded());
}

TEST(JavaLayout, FindsTheFileNameAndTheEntry) {
  const JavaLayout layout = java_layout(R"(package a.b; // public class Comment {
    class Point { String s = "} class X {"; char c = '{'; void main() {} }
    public final class Outer { static class In { public static void main(String... a) {} } })");
  EXPECT_EQ(layout.file_stem, "Outer");
  EXPECT_EQ(layout.main_class, "a.b.Outer$In");
}

TEST(Staging, FindsInputFilesInsideTheWorkingFolder) {
  EXPECT_THAT(input_files_named(R"(open("./src/in.txt"); open('output.txt'); open("../a.txt"))"),
              ElementsAre("src/in.txt"));
  EXPECT_THAT(input_files_named(R"(read(__dirname + "/input.txt"); read("in2.txt"))"),
              ElementsAre("input.txt", "in2.txt"));
  EXPECT_THAT(input_files_named(R"(open(f"/{name}.txt"))"), ElementsAre("input.txt"));
  EXPECT_THAT(input_files_named("input()"), ElementsAre());
}

}  // namespace
}  // namespace grader::program
