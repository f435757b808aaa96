// The ways in which a warm start could differ from a fresh process, and does not.

#include <gmock/gmock.h>

#include "grader/base/error.h"
#include "grader/base/text.h"
#include "tests/support/workbench.h"

namespace grader::program {
namespace {

struct Behaviour {
  std::string input;
  std::string output;
  int code = 0;
};

// Twice warm, so that the second run would meet what the first left behind.
void expect_alike(const Program& program, const std::vector<Behaviour>& behaviours,
                  const Words& arguments = {"one", "", "two words"}) {
  for (const auto& [input, output, code] : behaviours) {
    for (const bool warm : {false, true, true}) {
      const sandbox::Run run = program.run({.input = input,
                                            .limits = {.cpu_seconds = 20},
                                            .arguments = arguments,
                                            .files = {{"in/file", "given"}},
                                            .warm = warm});
      EXPECT_EQ(run.warm, warm) << input;
      EXPECT_EQ(run.output, output) << input << " warm: " << warm << "\n" << run.errors;
      EXPECT_EQ(run.code, code) << input << " warm: " << warm;
    }
  }
}

TEST(WarmStart, Python) {
  const auto program = Workbench().program("a.py", "import os, sys, random\nexec(input())");
  expect_alike(
      *program,
      {{"f = open(1, 'w'); f.write('unflushed')", "unflushed"},
       {"sys.stdout = open('/dev/stdout', 'w'); print('replaced')", "replaced\n"},
       {"import threading; threading.Timer(0.05, print, ['unjoined']).start()", "unjoined\n"},
       {"import atexit; atexit.register(print, 'at exit')", "at exit\n"},
       {"os.n = getattr(os, 'n', 0) + 1; print(os.n)", "1\n"},
       {"print(sys.argv[1:], __name__)", "['one', '', 'two words'] __main__\n"},
       {"print(open('in/file').read())", "given\n"},
       {"print('a'); sys.stdout.close()", "a\n"},
       {"print('lost'); os._exit(4)", "", 4},
       {"print('kept'); exit(259)", "kept\n", 3},
       {"sys.exit('message')", "", 1},
       {"1 / 0", "", 1}});
  const sandbox::Invocation hashing{.input = "print(hash('a'), {'a', 'b', 'c'})"};
  expect_alike(*program, {{std::string(hashing.input), program->run(hashing).output}});
  const sandbox::Invocation drawing{.input = "print(random.random())", .warm = true};
  EXPECT_NE(program->run(drawing).output, program->run(drawing).output);
}

TEST(WarmStart, PythonReadsInputInEveryWay) {
  const Workbench bench;
  for (const std::string way : {"open(0)", "open('/dev/stdin')", "sys.stdin.buffer", "sys.stdin"}) {
    expect_alike(*bench.program("a.py", "import sys; print(len(" + way + ".read()))"),
                 {{"a longer input", "14\n"}, {"short", "5\n"}});
  }
}

TEST(WarmStart, CollectsFilesThatPythonLeftOpen) {
  const auto program = Workbench().program("a.py", "f = open('out/said', 'w'); f.write('yes')");
  const auto run =
      program->run({.files = {{"out/", ""}}, .collect = {"out/said", "absent"}, .warm = true});
  EXPECT_THAT(run.files, testing::ElementsAre(testing::Pair("out/said", "yes")));
}

TEST(WarmStart, Cpp) {
  const auto program = Workbench().program("a.cpp", R"(
    #include <cstdio>
    #include <cstdlib>
    int early = std::getchar(), runs;
    struct Last { ~Last() { std::printf("destroyed"); } } last;
    extern "C" { int read, fork; }
    int main(int count, char** words) {
      std::atexit([] { std::printf("at exit "); });
      std::printf("%c %d %d %s ", early, ++runs, count, words[3]);
      if (early == 'k') std::abort();
      return early - '0';
    })");
  expect_alike(*program, {{"0", "0 1 4 two words at exit destroyed"},
                          {"7", "7 1 4 two words at exit destroyed", 7},
                          {"k", "", SIGABRT}});
}

TEST(WarmStart, UninitialisedMemoryIsAsInAFreshProcess) {
  const char* dump = R"(
    #include <errno.h>
    #include <stdio.h>
    #include <stdlib.h>
    enum { kWords = 8192 };
    static long seen[2 * kWords];
    int main() {
      volatile long stack[kWords];
      for (int i = 0; i < kWords; ++i) seen[i] = stack[i];
      printf("%d\n", errno);
      volatile long* heap = (long*)malloc(sizeof stack);
      for (int i = 0; i < kWords; ++i) seen[kWords + i] = heap[i];
      for (int i = 0; i < 2 * kWords; ++i) printf("%ld\n", seen[i]);
      for (int i = 0; i < kWords; ++i) stack[i] = heap[i] = -1;
    })";
  for (const char* file : {"a.c", "a.cpp"}) {
    const auto program = Workbench().program(file, dump);
    const auto words = [&program](bool warm) {
      const auto run = program->run({.warm = warm});
      EXPECT_EQ(run.warm, warm);
      const auto lines = split_lines(run.output);
      return std::vector<std::string>(lines.begin(), lines.end());
    };
    // Addresses are random, so only the words on which fresh runs agree can be compared.
    std::vector<std::string> fresh = words(false);
    for (int run = 0; run < 24; ++run) {
      std::ranges::transform(fresh, words(false), fresh.begin(),
                             [](const auto& a, const auto& b) { return a == b ? a : ""; });
    }
    EXPECT_GT(std::ranges::count(fresh, "0"), 8192);
    for (int run = 0; run < 2; ++run) {
      const std::vector<std::string> warm = words(true);
      ASSERT_EQ(warm.size(), fresh.size());
      for (size_t i = 0; i < fresh.size(); ++i) {
        ASSERT_TRUE(fresh[i].empty() || warm[i] == fresh[i]) << file << " word " << i;
      }
    }
  }
}

bool lacks(const Workbench& bench, const std::string& name) {
  return std::ranges::any_of(bench.toolchain.languages(), [&](const LanguageStatus& language) {
    return language.name == name && !language.fault.empty();
  });
}

TEST(WarmStart, Rust) {
  const Workbench bench;
  if (lacks(bench, "rust")) GTEST_SKIP();
  const auto program = bench.program("a.rs", R"(
    static mut RUNS: i32 = 0;
    fn main() {
      let mut line = String::new();
      std::io::stdin().read_line(&mut line).unwrap();
      print!("{} {}", unsafe { RUNS += 1; RUNS }, std::env::args().count());
      let number: i32 = std::thread::spawn(move || line.parse().unwrap()).join().unwrap();
      std::process::exit(number);
    })");
  expect_alike(*program, {{"0", "1 1"}, {"7", "1 1", 7}, {"x", "1 1", 101}}, {});
  EXPECT_EQ(program->run({.input = "0", .arguments = {"a", "b"}, .warm = true}).output, "1 3");
  EXPECT_TRUE(program->starts_warm());
}

TEST(WarmStart, JavaScript) {
  const Workbench bench;
  if (lacks(bench, "javascript")) GTEST_SKIP();
  const auto program = bench.program("a.js",
                                     "#!/usr/bin/env node\n"
                                     "const fs = require('node:fs'), say = console.log;\n"
                                     "eval(fs.readFileSync('/dev/stdin', 'utf8')) // End.");
  expect_alike(
      *program,
      {{"n = (globalThis.n ?? 0) + 1; Array.m = (Array.m ?? 0) + 1; say(n, Array.m)", "1 1\n"},
       {"say(process.argv.slice(2).join(), require.main === module)", "one,,two words true\n"},
       {"say([1, 'a'], {b: new Set([2n])}, -0)", "[ 1, 'a' ] { b: Set(1) { 2n } } -0\n"},
       {"say(fs.readFileSync('in/file') + '')", "given\n"},
       {"setTimeout(say, 20, 'c'); Promise.resolve('b').then(say); say('a')", "a\nb\nc\n"},
       {"process.stdout.write('a'); fs.writeSync(1, 'b'); process.exitCode = 5", "ab", 5},
       {"setTimeout(say, 9e4, 'late'); try { process.exit(259) } finally { say('late') }", "", 3},
       {"try { process.exit() } catch { fs.writeSync(1, 'late') }", ""},
       {"setTimeout(say, 9e4, 'late'); null.a", "", 1},
       {"Promise.reject(new Error())", "", 1},
       {"const f = (n) => n && 1 + f(n - 1); say(f(100000))", "100000\n"}});
}

TEST(WarmStart, JavaScriptReadsInputInEveryWay) {
  const Workbench bench;
  if (lacks(bench, "javascript")) GTEST_SKIP();
  const std::string lines =
      "const all = [], lines = require('readline').createInterface({input: process.stdin});";
  for (const std::string& way :
       {lines + "lines.on('line', (l) => all.push(l)).on('close', () => console.log(all[0]))",
        lines + "lines.on('line', (l) => { console.log(l); process.exit() })",
        lines + "(async () => { for await (const l of lines) return console.log(l) })()",
        std::string(
            "process.stdin.setEncoding('utf8').on('data', (t) => console.log(t.split('\\n')[0]))"),
        std::string("console.log(require('fs').readFileSync(0, 'utf8').split('\\n')[0])")}) {
    SCOPED_TRACE(way);
    expect_alike(*bench.program("a.js", way),
                 {{"a longer one\nb\n", "a longer one\n"}, {"short", "short\n"}});
  }
}

TEST(WarmStart, JavaScriptThatNeedsMoreOfNodeNeverPassesWarm) {
  const Workbench bench;
  if (lacks(bench, "javascript")) GTEST_SKIP();
  for (const std::string more : {"require('os')", "process.on('exit', () => {})"}) {
    const auto program = bench.program("a.js", "try { " + more + " } catch {}");
    EXPECT_TRUE(program->run({}).succeeded());
    EXPECT_FALSE(program->run({.warm = true}).succeeded());
  }
  EXPECT_FALSE(bench.program("a.mjs", "console.log(this)")->starts_warm());
}

TEST(WarmStart, JavaScriptStartsAfreshWhereNodeRejectsTheServer) {
  // Imitates Node 12, for which the server has a syntax error.
  const Workbench bench(R"(languages: {javascript: {run: [node, --import,
      "data:text/javascript,if (/warm_server/.test(process.argv[1])) throw new SyntaxError",
      "{source}"]}})");
  if (lacks(bench, "javascript")) GTEST_SKIP();
  const auto program = bench.program("a.js", "console.log(7)");
  EXPECT_TRUE(program->starts_warm());
  const sandbox::Run run = program->run({.warm = true});
  EXPECT_TRUE(run.succeeded()) << run.errors;
  EXPECT_EQ(run.output, "7\n");
  EXPECT_FALSE(run.warm);
  EXPECT_FALSE(program->starts_warm());
}

class WarmJava : public testing::Test {
 protected:
  void SetUp() override {
    if (lacks(bench_, "java")) GTEST_SKIP();
    program_ = bench_.program("Main.java", R"(
      public class Main {
        static int runs;
        static int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); }
        public static void main(String[] words) throws Exception {
          int choice = System.in.read();
          System.in.close();
          System.out.print(++runs + " " + System.setProperty("mark", "x") + " " + words[2]);
          if (choice == 'e') try { System.exit(3); } finally { System.out.print("late"); }
          if (choice == 'h') Runtime.getRuntime().halt(4);
          if (choice == 't') new Thread(null, () -> System.out.print(depth(300000)), "", 1 << 26).start();
          if (choice == 'x') throw new IllegalStateException();
          if (choice == 'c') System.out.close();
          if (choice == 'b') System.out.write('!');
          if (choice == 'p') new ProcessBuilder("true").start();
          while (choice == 's') {}
        }
      })");
  }

  Workbench bench_;
  std::shared_ptr<const Program> program_;
};

TEST_F(WarmJava, BehavesAsAFreshOne) {
  const std::string start = "1 null two words";
  expect_alike(*program_, {{"e", start, 3},
                           {"t", start + "300000"},
                           {"x", start, 1},
                           {"c", start},
                           {"b", start},
                           {"h", start, 4}});
  if (bench_.toolchain.missing_isolation().empty()) expect_alike(*program_, {{"p", start, 1}});
}

TEST_F(WarmJava, IsReplacedAfterATimeOut) {
  sandbox::Invocation spin{.input = "s", .limits = {0.3}, .arguments = {"", "", ""}, .warm = true};
  EXPECT_EQ(program_->run(spin).ending, ::grader::sandbox::Run::Ending::kCpuLimit);
  expect_alike(*program_, {{"c", "1 null two words"}});
}

TEST_F(WarmJava, TinyMemoryLimitIsAMemoryLimit) {
  EXPECT_EQ(program_->run({.limits = {10, 1}, .warm = true}).ending,
            ::grader::sandbox::Run::Ending::kMemoryLimit);
}

TEST(WarmStart, IsGivenUpWhenServersKeepDying) {
  const auto program = Workbench().program("a.c", "int main() { for (;;); }");
  for (int run = 0; run < 6; ++run) program->run({.limits = {0.01}, .warm = true});
  EXPECT_FALSE(program->starts_warm());
}

TEST(WarmStart, CanBeTurnedOff) {
  const Workbench bench("", {.warm_starts = false});
  EXPECT_FALSE(bench.program("a.py", "pass")->run({.warm = true}).warm);
}

}  // namespace
}  // namespace grader::program
