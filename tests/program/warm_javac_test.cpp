#include "grader/program/warm_javac.h"

#include <gmock/gmock.h>

#include "grader/base/error.h"
#include "grader/program/compiler.h"
#include "tests/support/workbench.h"

namespace grader::program {
namespace {

class WarmJavacTest : public testing::Test {
 protected:
  void SetUp() override {
    const std::vector<Language> languages = read_languages(default_config().at("languages"));
    const sandbox::Limits limits{.cpu_seconds = 60, .memory_mb = 2048};
    try {
      compiler_ = std::make_unique<Compiler>(
          *std::ranges::find(languages, "java", &Language::name), Cache(int64_t{1} << 30),
          CompilerSettings{sandbox::available_isolation(), limits});
    } catch (const HarnessError& missing) {
      GTEST_SKIP() << missing.what();
    }
    javac_ = std::make_unique<WarmJavac>(
        compiler_->installation(), compiler_->compile_asset(WarmJavac::kSource, {}).files,
        compiler_->confinement(sandbox::Confinement::Role::kCompiler));
    request_.limits = limits;
  }

  // The status, or -1 if it is left to a fresh compiler.
  int status_of(const std::string& source) {
    request_.files = {{"A.java", source}};
    const Words command =
        expand(compiler_->installation().compile, {{"sources", {"A.java"}}, {"includes", {}}});
    const std::optional<sandbox::Run> run = javac_->compile(command, request_, products_.path());
    return run ? run->code : -1;
  }

  std::unique_ptr<Compiler> compiler_;
  std::unique_ptr<WarmJavac> javac_;
  sandbox::Invocation request_;
  TemporaryFolder products_;
};

TEST_F(WarmJavacTest, KeepsNothingFromOneSourceForTheNext) {
  EXPECT_EQ(status_of("class A { Helper helper; } class Helper {}"), 0);
  EXPECT_TRUE(fs::exists(products_.path() / "Helper.class"));
  EXPECT_EQ(status_of("class A { Helper helper; }"), 1);
}

TEST_F(WarmJavacTest, LeavesADeepSourceToAFreshCompilerAndGoesOn) {
  std::string sum = "n";
  for (int term = 0; term < 900; ++term) sum += " + 1";
  const std::string deep = "public class A { static int n, m = " + sum +
                           "; public static void main(String[] a) { System.out.print(m); } }";
  EXPECT_EQ(status_of(deep), -1);
  EXPECT_EQ(status_of("class A {}"), 0);
  EXPECT_EQ(Workbench().program("A.java", deep)->run({}).output, "900");
}

TEST_F(WarmJavacTest, SuitsOnlyTheRuntimesOwnCompilerWithoutProcessors) {
  Installation wrapped = compiler_->installation();
  Installation processing = wrapped;
  EXPECT_TRUE(WarmJavac::suits(wrapped));
  wrapped.tool = "/opt/javac";
  std::erase(processing.compile, "-proc:none");
  EXPECT_FALSE(WarmJavac::suits(wrapped));
  EXPECT_FALSE(WarmJavac::suits(processing));
}

}  // namespace
}  // namespace grader::program
