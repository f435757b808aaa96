#include "grader/jobs/isolation_check.h"

#include <sys/stat.h>

#include <cstdlib>

#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/sandbox/exposure.h"

namespace grader::jobs {

void use_separate_user(program::ToolchainOptions& options) {
  if (!sandbox::isolation_with_separate_user().separate_user) return;
  options.separate_user = true;
  ::umask(S_IRWXG | S_IRWXO);
  std::vector<std::string> kept;
  for (const std::string& folder : listed_folders(environment_value("PATH"))) {
    if (sandbox::open_to_all(folder)) kept.push_back(folder);
  }
  ::setenv("PATH", join(kept, ":").c_str(), 1);
}

void require_isolation(Choices& choices, std::vector<fs::path> secrets, const Events& events) {
  if (!choices.toolchain.sandbox) return;
  const sandbox::Isolation isolation = sandbox::isolation_with_separate_user();
  if (const auto missing = sandbox::missing_protections(isolation); !missing.empty()) {
    throw HarnessError(
        "this machine cannot isolate programs, so they could cheat or do harm. "
        "Not guarded: " +
        join(missing, "; ") + ". See 'grader doctor', or give --no-sandbox if you trust them all");
  }
  if (!isolation.separate_user) return;
  use_separate_user(choices.toolchain);
  secrets.insert(secrets.end(), {choices.out, choices.case_folder});
  for (const fs::path& secret : secrets) sandbox::require_hidden(secret, isolation);
  events.remark(
      "There is no Landlock here, so programs run as unprivileged users, with the compilers that "
      "all users can reach.");
}

}  // namespace grader::jobs
