#include "grader/serve/child.h"

#include <fcntl.h>
#include <sys/prctl.h>

#include <csignal>
#include <sstream>

#include "grader/base/cores.h"
#include "grader/base/error.h"
#include "grader/sandbox/boost_process.h"

namespace grader::serve {
namespace {

std::vector<std::string> split_at(char separator, const std::string& text) {
  std::istringstream stream(text);
  std::vector<std::string> parts;
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

void read_nothing() { ::dup2(::open("/dev/null", O_RDWR | O_CLOEXEC), STDIN_FILENO); }

}  // namespace

JobProcess start_job(const fs::path& folder, const std::vector<int>& cores) {
  static const std::vector<std::string> words = split_at('\0', read_file("/proc/self/cmdline"));
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) throw_system_error("start a job");
  JobProcess job{.output = Descriptor(ends[0])};
  const Descriptor written(ends[1]);
  const auto prepare = [&, server = ::getpid()](auto& /*executor*/) {
    ::prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (::getppid() != server) ::_exit(1);
    // Ctrl-C is for the server, which tells the page why its job ends.
    ::setsid();
    read_nothing();
    ::dup2(written.get(), STDOUT_FILENO);
    if (!cores.empty()) allow_cores(cores);
  };
  std::error_code error;
  process::child child(process::exe = std::string("/proc/self/exe"),
                       process::args = std::vector(words.begin() + 1, words.end()),
                       process::env[kJobVariable] = folder.string(),
                       process::extend::on_exec_setup = prepare, error);
  if (error) throw HarnessError("cannot start a job: " + error.message());
  child.detach();
  job.pid = child.id();
  return job;
}

bool open_in_browser(const std::string& link) {
  // The shell leaves it running, so that it is no child of ours.
  constexpr const char* kScript =
      R"(for opener in "${BROWSER%%:*}" wslview xdg-open; do
           if command -v "$opener"; then "$opener" "$1" & exit 0; fi
         done; exit 1)";
  const auto prepare = [](auto& /*executor*/) {
    ::setsid();
    read_nothing();
    for (const int output : {STDOUT_FILENO, STDERR_FILENO}) ::dup2(STDIN_FILENO, output);
  };
  std::error_code error;
  process::child shell(process::exe = std::string("/bin/sh"),
                       process::args = std::vector<std::string>{"-c", kScript, "sh", link},
                       process::extend::on_exec_setup = prepare, error);
  if (!error) shell.wait(error);
  return !error && shell.exit_code() == 0;
}

}  // namespace grader::serve
