#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "grader/sandbox/isolation.h"
#include "grader/sandbox/run.h"

// How a run works. The grader starts a small supervisor process and sends it jobs, never answers.
// For each job the supervisor fills a scratch folder, starts the command under Landlock, seccomp
// and rlimits, watches its time, memory and output from outside, kills what is left of it, empties
// the folder, and sends back the measurements. When the grader goes, however it goes, the
// supervisor sees its socket close and does the same clearing up.

namespace grader::sandbox {

// What the commands of one sandbox may see and do.
struct Confinement {
  enum class Role {
    kProgram,   // One process.
    kCompiler,  // A bounded number of processes.
    // Warm servers, which stay between jobs; see supervisor/warm_server.h.
    kForkServer,    // May fork once for each job.
    kThreadServer,  // One process.
  };

  Role role = Role::kProgram;
  Isolation isolation;
  // Files and folders to read and execute, besides the system's programs and libraries.
  std::vector<std::string> readable;
  // NAME=VALUE. Unless given here, HOME and TMPDIR are the scratch folder.
  std::vector<std::string> environment;
  // Its programs reserve terabytes of address space, as ASan does.
  bool sanitized = false;

  bool warm() const { return role == Role::kForkServer || role == Role::kThreadServer; }
};

struct Job {
  // The first word is a path, which may be relative to the scratch folder.
  std::vector<std::string> command;
  // If not empty, the scratch folder's files are copied here after a successful run.
  std::string keep_in;
};

// Runs commands under one confinement. Any number of threads may use it at once: it keeps a
// supervisor for each, and ends them when it is destroyed.
class Sandbox {
 public:
  // A pinned thread wants a supervisor on its own core, unless starting one costs more than that
  // saves.
  enum class Reuse { kOnSameCore, kOnAnyCore };

  explicit Sandbox(Confinement confinement, Reuse reuse = Reuse::kOnSameCore);
  ~Sandbox();

  // Nothing if a warm server would not start; every other role gives a Run. Throws HarnessError
  // if the sandbox fails, the command cannot be started or the machine may have made it fail, and
  // Interrupted.
  std::optional<Run> run(const Job& job, const Invocation& invocation);

  // How many runs have ended their warm server.
  uint64_t servers_lost() const { return servers_lost_; }

 private:
  class Supervisor;
  std::unique_ptr<Supervisor> take_supervisor();

  const Confinement confinement_;
  const Reuse reuse_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Supervisor>> idle_;
  std::atomic<uint64_t> servers_lost_{0};
};

}  // namespace grader::sandbox
