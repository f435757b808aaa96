#include "grader/program/sandboxed_program.h"

#include <algorithm>

#include "grader/base/error.h"
#include "grader/base/text.h"

namespace grader::program {
namespace {

// Runtimes refuse to start with a smaller heap, which would hide the real cause.
constexpr int64_t kSmallestHeapMb = 16;
// Restarting a server costs more than a fresh run, so it must stay rare.
constexpr uint64_t kFreeRestarts = 3;
constexpr uint64_t kRunsPerRestart = 4;

}  // namespace

std::string renamed(std::string text, const SandboxedProgram::Renames& renames) {
  for (const auto& [ours, theirs] : renames) text = with_replaced(text, ours, theirs);
  return text;
}

std::optional<sandbox::Run> SandboxedProgram::Starter::run(const sandbox::Invocation& invocation) {
  const int64_t heap = std::max(invocation.limits.memory_mb, kSmallestHeapMb);
  return sandbox.run({expand(launcher.command, {{"memory", {std::to_string(heap)}}})}, invocation);
}

SandboxedProgram::SandboxedProgram(Launcher fresh, WarmLauncher warm, Renames renames,
                                   bool stays_warm)
    : warm_launcher_(std::move(warm)),
      renames_(std::move(renames)),
      stays_warm_(stays_warm),
      fresh_(std::move(fresh)),
      warm_pays_(warm_launcher_ != nullptr) {}

std::optional<sandbox::Run> SandboxedProgram::run_warm(
    const sandbox::Invocation& invocation) const {
  std::call_once(warm_prepared_, [this] {
    try {
      if (auto launcher = warm_launcher_()) warm_.emplace(std::move(*launcher));
    } catch (const HarnessError&) {
      return;  // The server could not be built, and fresh runs give the same verdicts.
    }
  });
  if (warm_ && !warm_->launcher.takes_arguments && !invocation.arguments.empty())
    return std::nullopt;
  std::optional<sandbox::Run> run = warm_ ? warm_->run(invocation) : std::nullopt;
  if (!run || (!stays_warm_ &&
               warm_->sandbox.servers_lost() > kFreeRestarts + ++warm_runs_ / kRunsPerRestart)) {
    warm_pays_ = false;
  }
  return run;
}

sandbox::Run SandboxedProgram::run(const sandbox::Invocation& invocation) const {
  const bool warm =
      invocation.warm && !invocation.line && warm_pays_ && invocation.fits_warm_request();
  std::optional<sandbox::Run> attempt = warm ? run_warm(invocation) : std::nullopt;
  sandbox::Run run =
      attempt ? std::move(*attempt) : fresh_.run(invocation).value_or(sandbox::Run());
  // Only fresh runs convict, so they must have had the files that were built.
  if (!attempt) fresh_.launcher.files->require_untouched();
  run.errors = renamed(std::move(run.errors), renames_);
  return run;
}

}  // namespace grader::program
