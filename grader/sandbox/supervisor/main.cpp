// The supervisor: runs the grader's jobs one at a time. See grader/sandbox/sandbox.h.

#include <fcntl.h>
#include <malloc.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <csignal>
#include <optional>

#include "grader/base/error.h"
#include "grader/sandbox/inherited_limits.h"
#include "grader/sandbox/protocol.h"
#include "grader/sandbox/supervisor/warm_server.h"
#include "grader/sandbox/supervisor/watch.h"

namespace grader::sandbox {
namespace {

// Since 1.20, Go compiles each standard package that a program needs, in processes of its own.
constexpr int kCompilerForks = 512;
constexpr size_t kLargeMessage = 128 << 10;

void write_own_setting(const char* path, std::string_view value) {
  const Descriptor file(::open(path, O_WRONLY | O_CLOEXEC));
  if (file) overwrite(file.get(), value);
}

// A child's peak memory starts from ours, so ours must not remember a large input or output.
void forget_peak_memory() { write_own_setting("/proc/self/clear_refs", "5"); }

// Closes what the grader left open, and occupies the numbers that a child's descriptors will take.
void reserve_descriptors() {
  constexpr int kFirstFree = 5;
  if (syscall(__NR_close_range, kGraderSocket + 1, ~0U, 0) != 0) {
    for (long fd = ::sysconf(_SC_OPEN_MAX); fd > kGraderSocket; --fd) ::close(static_cast<int>(fd));
  }
  for (int fd = kGraderSocket + 1; fd < kFirstFree; ++fd) ::open("/dev/null", O_RDWR | O_CLOEXEC);
}

void prepare_process() {
  reserve_descriptors();
  raise_inherited_limits();
  // Children get default signal handling. Only the closing of the socket ends the supervisor.
  for (int signal = 1; signal < NSIG; ++signal) std::signal(signal, SIG_DFL);
  sigset_t all;
  sigfillset(&all);
  ::sigprocmask(SIG_SETMASK, &all, nullptr);
  ::prctl(PR_SET_CHILD_SUBREAPER, 1);
  ::umask(S_IWGRP | S_IWOTH);
  ::mallopt(M_MMAP_THRESHOLD, kLargeMessage);
  // If the machine runs out of memory, the kernel takes a program of ours first.
  write_own_setting("/proc/self/oom_score_adj", "1000");
}

class Service {
 public:
  explicit Service(Confinement confinement) : cell_(std::move(confinement)) {}

  Reply serve(std::string message) {
    Request request = decode_request(message);
    Invocation& invocation = request.invocation;
    const bool warm = cell_.confinement.warm();
    cell_.copies.redirect(request.job.command);
    if (warm && !start_server(request)) return {};
    cell_.streams.reset(invocation.input, invocation.limits.output_mb << 20);
    if (invocation.line_by_line && !warm) cell_.streams.feed_by_line(invocation.input);
    if (invocation.line) {
      const std::optional<Line> line = receive_line(kGraderSocket);
      if (!line) throw HarnessError("the sandbox could not be joined to the other program");
      cell_.streams.join(*line);
    }
    cell_.scratch.fill(std::exchange(invocation.files, {}));
    cell_.user.give_content(cell_.scratch.path());
    if (std::exchange(message, {}).size() > kLargeMessage) forget_peak_memory();

    Reply reply{.ran = true, .run = warm ? server_->run(invocation) : run_fresh(request)};
    reply.server_lost = warm && !server_->alive();
    if (!reply.run.scratch_full) reply.run.files = cell_.scratch.collect(invocation.collect);
    const std::string& keep_in = request.job.keep_in;
    if (reply.run.succeeded() && !keep_in.empty()) cell_.scratch.copy_to(keep_in);
    cell_.scratch.clear();
    return reply;
  }

 private:
  bool start_server(const Request& request) {
    const Limits& limits = request.invocation.limits;
    if (!server_ || !server_->alive() || !server_->suits(request.job.command, limits)) {
      server_.reset();
      if (!WarmServer::possible(cell_.confinement)) return false;
      cell_.streams.reset("", limits.output_mb << 20);
      server_.emplace(cell_, request.job.command, limits);
    }
    return server_->alive();
  }

  Run run_fresh(const Request& request) {
    const Invocation& invocation = request.invocation;
    std::vector<std::string> command = request.job.command;
    command.insert(command.end(), invocation.arguments.begin(), invocation.arguments.end());
    Child child(cell_, command, invocation.limits);
    cell_.streams.let_go_of_line_output();
    if (cell_.confinement.role == Confinement::Role::kCompiler) {
      child.referee().allow_forks(kCompilerForks);
    }
    Watch watch(cell_, child, invocation.limits);
    const bool over_limit = watch.wait() == Watch::Event::kOverLimit;
    return watch.result(child.stop(), over_limit);
  }

  Cell cell_;
  std::optional<WarmServer> server_;
};

size_t send_reply(const Reply& reply) {
  const std::string message = encode(reply);
  send_message(kGraderSocket, message);
  return message.size();
}

void serve_grader() {
  const auto greeting = receive_message(kGraderSocket);
  if (!greeting) return;
  Service service(decode_confinement(*greeting));
  while (auto message = receive_message(kGraderSocket)) {
    const size_t sent = send_reply(service.serve(std::move(*message)));
    if (sent > kLargeMessage) forget_peak_memory();
  }
}

}  // namespace
}  // namespace grader::sandbox

int main(int argc, char** argv) {
  try {
    if (argc != 2 || argv[1] != grader::sandbox::kProtocolVersion) {
      throw grader::HarnessError("grader-supervisor is from another version of the grader");
    }
    grader::sandbox::prepare_process();
    grader::sandbox::serve_grader();
  } catch (const grader::sandbox::GraderGone&) {
    return 0;
  } catch (const std::exception& error) {
    grader::sandbox::send_reply({.failure = error.what()});
    return 1;
  }
}
