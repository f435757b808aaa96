#pragma once

#include <atomic>
#include <functional>
#include <mutex>

#include "grader/program/cache.h"
#include "grader/program/language.h"
#include "grader/program/program.h"
#include "grader/sandbox/sandbox.h"

namespace grader::program {

// A way to start a program. {memory} in the command stands for each run's limit.
struct Launcher {
  Words command;
  sandbox::Confinement confinement;
  // Keeps the command's files in the cache.
  std::shared_ptr<const CacheEntry> files;
  // False for a warm server that cannot give each run its own.
  bool takes_arguments = true;
};

// Runs fresh, or through a warm server for as long as that pays.
class SandboxedProgram : public Program {
 public:
  // Called when the first warm start is wanted. Nothing means that there will be none.
  using WarmLauncher = std::function<std::optional<Launcher>()>;
  // Text in error messages, and what the user knows it as.
  using Renames = std::vector<std::pair<std::string, std::string>>;

  // With `stays_warm`, runs that end the server do not count against warm starts.
  SandboxedProgram(Launcher fresh, WarmLauncher warm, Renames renames, bool stays_warm = false);

  sandbox::Run run(const sandbox::Invocation& invocation) const override;
  bool starts_warm() const override { return warm_pays_; }

 private:
  struct Starter {
    explicit Starter(Launcher given) : launcher(std::move(given)), sandbox(launcher.confinement) {}
    std::optional<sandbox::Run> run(const sandbox::Invocation& invocation);

    Launcher launcher;
    sandbox::Sandbox sandbox;
  };

  std::optional<sandbox::Run> run_warm(const sandbox::Invocation& invocation) const;

  const WarmLauncher warm_launcher_;
  const Renames renames_;
  const bool stays_warm_;
  mutable Starter fresh_;
  mutable std::once_flag warm_prepared_;
  mutable std::optional<Starter> warm_;
  mutable std::atomic<bool> warm_pays_;
  mutable std::atomic<uint64_t> warm_runs_{0};
};

std::string renamed(std::string text, const SandboxedProgram::Renames& renames);

}  // namespace grader::program
