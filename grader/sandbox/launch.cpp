#include "grader/sandbox/launch.h"

#include <unistd.h>

#include <algorithm>
#include <utility>

#include "grader/base/error.h"
#include "grader/base/files.h"
#include "grader/sandbox/boost_process.h"
#include "grader/sandbox/protocol.h"

namespace grader::sandbox {
namespace {

std::string find_supervisor() {
  const fs::path prefix = fs::read_symlink("/proc/self/exe").parent_path().parent_path();
  const fs::path file = prefix / "libexec" / "grader" / "grader-supervisor";
  if (::access(file.c_str(), X_OK) != 0) throw_system_error("run " + file.string());
  return file;
}

}  // namespace

pid_t launch_supervisor(int socket) {
  static const std::string file = find_supervisor();
  const auto prepare = [socket](auto& /*executor*/) {
    // In its own session it outlives a signal to the grader's group for long enough to clear up.
    ::setsid();
    ::dup2(socket, STDIN_FILENO);
    ::fcntl(STDIN_FILENO, F_SETFD, 0);
  };
  std::error_code error;
  process::child child(process::exe = file, process::args = std::string(kProtocolVersion),
                       process::extend::on_exec_setup = prepare, error);
  if (error) throw HarnessError("cannot start " + file + ": " + error.message());
  child.detach();
  return child.id();
}

}  // namespace grader::sandbox
