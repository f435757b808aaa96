#include "grader/sandbox/sandbox.h"

#include <gmock/gmock.h>
#include <sys/wait.h>

#include "grader/base/error.h"
#include "grader/base/files.h"

namespace grader::sandbox {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

Run shell(const Confinement& confinement, const std::string& script) {
  return Sandbox(confinement)
      .run({{"/bin/sh", "-c", script}}, {.limits = {.cpu_seconds = 30}})
      .value();
}

TEST(Sandbox, NoSuchCommandIsOurError) {
  EXPECT_THAT([] { Sandbox({}).run({{"/no/such/command"}}, {}); },
              ThrowsMessage<HarnessError>(HasSubstr("cannot start /no/such/command")));
}

TEST(Sandbox, RefusesFilesOutsideTheScratchFolder) {
  EXPECT_THROW(Sandbox({}).run({{"/bin/true"}}, {.collect = {"a/../../b"}}), HarnessError);
}

TEST(Sandbox, EveryOlderLandlockStillGuardsFiles) {
  const TemporaryFolder folder;
  const std::string file = folder.path() / "file";
  write_file(file, "kept");
  Confinement confinement{.isolation = available_isolation(), .readable = {file}};
  if (confinement.isolation.landlock == 0) GTEST_SKIP() << "no Landlock";
  const std::string script = R"(
import os, sys
for flags in os.O_RDONLY, os.O_WRONLY, os.O_RDONLY | os.O_TRUNC:
    try: print(os.read(os.open(sys.argv[1], flags), 9))
    except OSError: print('refused'))";
  for (; confinement.isolation.landlock > 0; --confinement.isolation.landlock) {
    EXPECT_EQ(Sandbox(confinement).run({{"/usr/bin/python3", "-Sc", script, file}}, {})->output,
              "b'kept'\nrefused\nrefused\n");
    EXPECT_EQ(read_file(file), "kept");
  }
}

TEST(Sandbox, SaysWhatIsMissing) {
  EXPECT_EQ(missing_protections({}).size(), 3U);
  EXPECT_THAT(missing_protections({0, true, true}), testing::ElementsAre(HasSubstr("Landlock")));
}

TEST(Sandbox, CompilersProcessesAreBoundedAndDoNotOutliveIt) {
  if (!available_isolation().referrals) GTEST_SKIP() << "no seccomp notification";
  const auto run = shell({Confinement::Role::kCompiler, available_isolation()},
                         "/bin/sleep 20 & echo $!; i=0; "
                         "while [ $i -lt 520 ]; do (echo); i=$((i+1)); done");
  EXPECT_EQ(std::count(run.output.begin(), run.output.end(), '\n'), 512);
  EXPECT_FALSE(fs::exists("/proc/" + std::to_string(std::stoi(run.output))));
}

TEST(Sandbox, SeparateUsersCannotReachOneAnother) {
  if (getuid() != 0) GTEST_SKIP() << "only root can change its user";
  const Confinement confinement{.isolation = {.separate_user = true}};
  Sandbox first(confinement);
  std::string scratch = first.run({{"/bin/pwd"}}, {})->output;
  scratch.pop_back();
  const std::string script = "test -d " + scratch + " && ! cd " + scratch;
  EXPECT_FALSE(first.run({{"/bin/sh", "-c", script}}, {})->succeeded());
  EXPECT_TRUE(shell(confinement, script).succeeded());
}

TEST(Sandbox, LargeInputIsNotCountedAsTheProgramsMemory) {
  const std::string input(40 << 20, 'x');
  Sandbox sandbox({.isolation = available_isolation()});
  EXPECT_LT(sandbox.run({{"/bin/true"}}, {.input = input})->peak_memory_kb, 20 << 10);
}

TEST(Sandbox, LeavesNothingBehind) {
  const size_t descriptors = list_folder("/proc/self/fd").size();
  std::string scratch = shell({.isolation = available_isolation()}, ": > file; pwd").output;
  scratch.pop_back();
  EXPECT_THAT(scratch, HasSubstr("grader-run-"));
  EXPECT_FALSE(fs::exists(scratch));
  EXPECT_EQ(list_folder("/proc/self/fd").size(), descriptors);
  EXPECT_EQ(waitpid(-1, nullptr, WNOHANG), -1);
}

}  // namespace
}  // namespace grader::sandbox
