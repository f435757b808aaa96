// Real compilers with a sabotaged part. Real full disks are in tests/e2e/test_faults.py.

#include <gmock/gmock.h>

#include "grader/base/error.h"
#include "tests/support/workbench.h"

namespace grader::program {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

class ToolFault : public testing::Test {
 protected:
  // A stand-in for `real` that runs `mishap` instead, as many times as `arm` says.
  std::string sabotage(const std::string& name, const std::string& real, const char* mishap) const {
    const fs::path script = tools_.path() / name;
    write_file(script,
               fmt::format("#!/bin/sh\nfor f in {}/armed*; do [ -e $f ] && rm $f && {{ {}; }}; "
                           "done\nexec {} \"$@\"\n",
                           tools_.path().string(), mishap, real));
    fs::permissions(script, fs::perms::owner_all);
    return script;
  }

  void arm(int times) const {
    while (times-- > 0) write_file(tools_.path() / fmt::format("armed{}", times), "");
  }

  bool armed() const { return list_folder(tools_.path()).size() > 1; }

  // Unconfined, so that the stand-in can count.
  static Workbench bench_with(const std::string& compile) {
    return Workbench(
        fmt::format("languages: {{x: {{extensions: [.x], compile: [{}], run: [/bin/true]}}}}",
                    compile),
        {.sandbox = false});
  }

  const TemporaryFolder tools_;
};

TEST_F(ToolFault, KilledPartOfGccIsAJudgeErrorThatIsNotKept) {
  for (const std::string part : {"cc1", "as", "ld"}) {
    // Without COMPILER_PATH, which would lead back to the stand-in.
    const std::string real = "$(env -u COMPILER_PATH gcc -print-prog-name=" + part + ")";
    const fs::path script = sabotage(part, real, "kill -9 $$");
    const Workbench bench = bench_with("env, gcc, -xc, '{source}', -B" + tools_.path().string());
    const std::string source = "int main() {} // " + part;
    arm(2);
    EXPECT_THAT([&] { bench.build("a.x", source); },
                ThrowsMessage<HarnessError>(HasSubstr("Killed")))
        << part;
    EXPECT_TRUE(bench.build("a.x", source).program) << part;
    fs::remove(script);
  }
}

TEST_F(ToolFault, OneMishapIsOvercomeWhateverItSays) {
  for (const char* mishap : {"kill -9 $$", "echo unheard of; exit 1"}) {
    const Workbench bench = bench_with(sabotage("tool", "true", mishap));
    bench.toolchain.fingerprint({bench.save("a.x", mishap)});
    arm(1);
    EXPECT_TRUE(bench.build("a.x", mishap).program) << mishap;
    EXPECT_FALSE(armed());
  }
}

TEST_F(ToolFault, CompileErrorIsNotKept) {
  const Workbench bench = bench_with(sabotage("tool", "true", "echo unheard of; exit 1"));
  bench.toolchain.fingerprint({bench.save("a.x", "x")});
  arm(2);
  EXPECT_EQ(bench.build("a.x", "x").message.english, "unheard of");
  EXPECT_TRUE(bench.build("a.x", "x").program);
}

TEST_F(ToolFault, KilledToolLeavesNoVersionBehind) {
  const Workbench bench = bench_with(sabotage("tool", "gcc", "exit 143"));
  arm(2);
  EXPECT_THAT([&] { bench.build("a.x", "x"); },
              ThrowsMessage<HarnessError>(HasSubstr("signal 15")));
  EXPECT_THAT(bench.toolchain.languages().back().version, HasSubstr("gcc"));
}

TEST_F(ToolFault, SourceThatSpeaksOfAFaultIsStillACompileError) {
  const Workbench bench;
  EXPECT_THAT(bench.build("a.c", "#error No space left on device").message.english,
              HasSubstr("#error"));
  EXPECT_THAT(bench.build("a.py", "print('cannot execute'").message.english,
              HasSubstr("SyntaxError"));
}

}  // namespace
}  // namespace grader::program
