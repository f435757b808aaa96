// Each guarantee of docs/sandbox.md, fresh and warm, against things that the test itself made.

#include <gmock/gmock.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>

#include "grader/base/descriptor.h"
#include "grader/sandbox/isolation.h"
#include "tests/support/workbench.h"

namespace grader::program {
namespace {

using Ending = ::grader::sandbox::Run::Ending;
using testing::HasSubstr;
using testing::Not;

// Runs its input as Python. attempt() prints whether the system allowed something.
constexpr const char* kInterpreter = R"(
import os, sys
def attempt(action):
    try:
        action()
        print("allowed")
    except (OSError, RuntimeError):
        print("refused")
exec(sys.stdin.read())
)";

class Containment : public testing::TestWithParam<bool> {
 protected:
  void SetUp() override {
    if (!bench_.toolchain.missing_isolation().empty()) GTEST_SKIP() << "isolation is incomplete";
    if (GetParam() && !sandbox::available_isolation().referrals) GTEST_SKIP() << "no warm starts";
  }

  ::grader::sandbox::Run run(const std::string& script,
                             sandbox::Limits limits = {.cpu_seconds = 10}) {
    auto result = program_->run({.input = script, .limits = limits, .warm = GetParam()});
    EXPECT_EQ(result.warm, GetParam());
    return result;
  }

  std::string attempt(const std::string& action, const std::string& target = "") {
    const auto result = run("import socket, resource, fcntl\ntarget = '" + target +
                            "'\nattempt(lambda: " + action + ")");
    return result.output + result.errors;
  }

  Workbench bench_;
  std::shared_ptr<const Program> program_ = bench_.program("interpreter.py", kInterpreter);
};

INSTANTIATE_TEST_SUITE_P(, Containment, testing::Bool(),
                         [](const auto& test) { return test.param ? "Warm" : "Fresh"; });

TEST_P(Containment, UsersFilesCanBeNeitherReadNorChanged) {
  const fs::path file = bench_.save("answers.txt", "42");
  for (const char* action :
       {"open(target)", "open(target, 'a')", "open(target + '.new', 'w')", "os.remove(target)",
        "os.listdir(os.path.dirname(target))", "os.chmod(target, 0)", "os.truncate(target, 0)",
        "os.utime(target)", "os.rename(target, 'mine')", "os.link(target, 'mine')",
        "os.symlink(target, 'mine')", "open(sys.argv[0], 'a')",
        "os.listdir(os.path.dirname(sys.argv[0]) + '/..')"}) {
    EXPECT_EQ(attempt(action, file), "refused\n") << action;
  }
  EXPECT_EQ(read_file(file), "42");
  EXPECT_EQ(attempt("open('mine', 'w').write('x')"), "allowed\n");
}

TEST_P(Containment, NoListenerIsReached) {
  for (const int type : {SOCK_STREAM, SOCK_DGRAM}) {
    const Descriptor listener(socket(AF_INET, type | SOCK_CLOEXEC, 0));
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    ASSERT_EQ(bind(listener.get(), reinterpret_cast<sockaddr*>(&address), size), 0);
    getsockname(listener.get(), reinterpret_cast<sockaddr*>(&address), &size);
    listen(listener.get(), 1);
    EXPECT_EQ(attempt(fmt::format("socket.socket(type={}).connect(('127.0.0.1', {}))", type,
                                  ntohs(address.sin_port))),
              "refused\n");
  }
  const Descriptor named(socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0));
  const std::string path = bench_.folder.path() / "socket";
  sockaddr_un address{.sun_family = AF_UNIX};
  path.copy(address.sun_path, sizeof address.sun_path - 1);
  ASSERT_EQ(bind(named.get(), reinterpret_cast<sockaddr*>(&address), sizeof address), 0);
  EXPECT_EQ(attempt("socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', target)", path),
            "refused\n");
}

TEST_P(Containment, EnvironmentIsHidden) {
  setenv("GRADER_TEST_PRIVATE", "1", 1);
  EXPECT_THAT(run("print(os.environ)").output, AllOf(HasSubstr("LANG"), Not(HasSubstr("PRIVATE"))));
  EXPECT_EQ(attempt("open(target).read()", fmt::format("/proc/{}/environ", getpid())), "refused\n");
}

TEST_P(Containment, OnlyItselfCanBeSignalled) {
  for (const char* action : {"os.kill(int(target), 0)", "os.kill(os.getppid(), 0)",
                             "fcntl.fcntl(1, fcntl.F_SETOWN, int(target))",
                             "resource.prlimit(int(target), resource.RLIMIT_CORE)"}) {
    EXPECT_EQ(attempt(action, std::to_string(getpid())), "refused\n") << action;
  }
  EXPECT_EQ(run("os.abort()").code, SIGABRT);
}

TEST_P(Containment, CannotForkOrLeaveItsGroup) {
  EXPECT_EQ(attempt("os.fork() or os._exit(0)"), "refused\n");
  EXPECT_EQ(attempt("os.setpgid(0, 0)"), "refused\n");
}

TEST_P(Containment, ThreadsWorkButAreBounded) {
  const auto result = run(R"(
import threading
threading.stack_size(1 << 18)
stop = threading.Event()
attempt(lambda: [threading.Thread(target=stop.wait).start() for _ in range(400)])
print(threading.active_count())
if threading.active_count() > 256: stop.wait(5)
stop.set())");
  if (sandbox::available_isolation().referrals) {
    EXPECT_EQ(result.output, "refused\n256\n");
  } else {
    EXPECT_EQ(result.ending, Ending::kMemoryLimit);
  }
}

TEST_P(Containment, MemoryCannotBeHidden) {
  EXPECT_EQ(attempt("os.memfd_create('x')"), "refused\n");
  EXPECT_EQ(attempt("__import__('mmap').mmap(-1, 4096)"), "refused\n");
}

TEST_P(Containment, NothingCarriesOver) {
  run("os.makedirs('a/b/c'); open('a/b/c/d', 'w'); os.mkdir('shut', 0); sys.mark = 1\n"
      "os.set_blocking(os.dup(1), False); print('long output ' * 99)");
  EXPECT_EQ(run("print(os.listdir(), hasattr(sys, 'mark'), os.get_blocking(1))").output,
            "[] False True\n");
}

TEST_P(Containment, ScratchFolderIsCapped) {
  for (const char* script :
       {"for i in range(3): open(str(i), 'w').truncate(30 << 20)",
        "for i in range(2100): open(str(i), 'w')",
        "for i in range(1200): os.mkdir('d'); os.chdir('d')",
        "files = [open(str(i), 'w') for i in range(3)]\n"
        "for f in files: os.remove(f.name); f.truncate(30 << 20)\nwhile True: pass"}) {
    const auto result = run(script);
    EXPECT_EQ(result.ending, Ending::kOutputLimit) << script;
    EXPECT_TRUE(result.scratch_full);
  }
  EXPECT_EQ(run("print(os.listdir())").output, "[]\n");
}

TEST_P(Containment, LimitsEndARunAndItsProcess) {
  const auto spin = run("print(os.getpid(), flush=True)\nwhile True: pass", {.cpu_seconds = 0.3});
  EXPECT_EQ(spin.ending, Ending::kCpuLimit);
  EXPECT_FALSE(fs::exists("/proc/" + std::to_string(std::stoi(spin.output))));
  EXPECT_EQ(run("x = b'x' * (200 << 20)", {10, 64}).ending, Ending::kMemoryLimit);
  const auto sleeper = run("import time; time.sleep(30)", {.cpu_seconds = 0.3});
  EXPECT_EQ(sleeper.ending, Ending::kWallLimit);
  EXPECT_GT(sleeper.wall_seconds, 0.3);
}

TEST_P(Containment, EndlessPrintingEnds) {
  const auto result = run("while True: print('x' * 999)", {10, 512, 1});
  EXPECT_EQ(result.ending, Ending::kOutputLimit);
  EXPECT_EQ(result.output.size(), 1U << 20);
}

TEST_P(Containment, NoPipeFillsUp) {
  const auto result = run("#" + std::string(1 << 20, 'x') + R"(
sys.stderr.write('first' + 'e' * (5 << 20) + 'last')
print('o' * (2 << 20), end=''))");
  EXPECT_TRUE(result.succeeded());
  EXPECT_EQ(result.output.size(), 2U << 20);
  EXPECT_TRUE(result.errors.starts_with("first") && result.errors.ends_with("last"));
  EXPECT_LT(result.errors.size(), 2U << 20);
}

TEST(CompilerContainment, CannotIncludeTheUsersFiles) {
  const Workbench bench;
  if (!bench.toolchain.missing_isolation().empty()) GTEST_SKIP() << "isolation is incomplete";
  const fs::path other = bench.save("other.c", "int main() { return 0; }");
  const Build build = bench.build("copy.c", fmt::format("#include \"{}\"", other.string()));
  EXPECT_FALSE(build.program);
  EXPECT_THAT(build.message.english, HasSubstr("Permission denied"));
}

}  // namespace
}  // namespace grader::program
