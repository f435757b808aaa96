#include "grader/sandbox/sandbox.h"

#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <cerrno>

#include "grader/base/cores.h"
#include "grader/base/descriptor.h"
#include "grader/base/error.h"
#include "grader/base/interrupt.h"
#include "grader/sandbox/launch.h"
#include "grader/sandbox/protocol.h"
#include "grader/sandbox/run_gate.h"

namespace grader::sandbox {

// The grader's end of one supervisor process.
class Sandbox::Supervisor {
 public:
  explicit Supervisor(const Confinement& confinement) {
    std::array<int, 2> ends{};
    if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
      throw_system_error("connect to the sandbox");
    }
    socket_ = Descriptor(ends[0]);
    const Descriptor far_end(ends[1]);
    pid_ = launch_supervisor(far_end.get());
    send_message(socket_.get(), encode(confinement));
  }
  Supervisor(const Supervisor&) = delete;
  Supervisor& operator=(const Supervisor&) = delete;

  ~Supervisor() {
    // Unlike close(), this works while a process that another thread is forking holds a copy.
    ::shutdown(socket_.get(), SHUT_RDWR);
    while (::waitpid(pid_, nullptr, 0) < 0 && errno == EINTR) {
    }
  }

  Reply ask(const std::string& request, const std::optional<Line>& line) {
    // Even if sending fails, there may be a reply that says why.
    if (send_message(socket_.get(), request) && line && !send_line(socket_.get(), *line))
      ::shutdown(socket_.get(), SHUT_WR);
    std::array<pollfd, 2> watched{{{socket_.get(), POLLIN}, {interrupt_descriptor(), POLLIN}}};
    while (::poll(watched.data(), watched.size(), -1) < 0) {
      if (errno != EINTR) throw_system_error("wait for the sandbox");
    }
    throw_if_interrupted();
    const auto message = receive_message(socket_.get());
    if (!message) throw HarnessError("the sandbox's supervisor ended unexpectedly");
    return decode_reply(*message);
  }

  bool suits_caller() const { return CorePin::current() < 0 || CorePin::current() == core_; }

 private:
  const int core_ = CorePin::current();
  Descriptor socket_;
  pid_t pid_ = 0;
};

Sandbox::Sandbox(Confinement confinement, Reuse reuse)
    : confinement_(std::move(confinement)), reuse_(reuse) {}

Sandbox::~Sandbox() = default;

std::unique_ptr<Sandbox::Supervisor> Sandbox::take_supervisor() {
  {
    const std::lock_guard lock(mutex_);
    const auto found = std::find_if(idle_.begin(), idle_.end(), [this](const auto& idle) {
      return reuse_ == Reuse::kOnAnyCore || idle->suits_caller();
    });
    if (found != idle_.end()) {
      auto supervisor = std::move(*found);
      idle_.erase(found);
      return supervisor;
    }
  }
  return std::make_unique<Supervisor>(confinement_);
}

std::optional<Run> Sandbox::run(const Job& job, const Invocation& invocation) {
  std::optional<RunGate::Pass> pass;
  // A conversation has one pass for both its runs.
  if (!invocation.line && !RunGate::shared().admitted_this_thread())
    pass.emplace(RunGate::shared(), false);
  throw_if_interrupted();
  auto supervisor = take_supervisor();
  Reply reply = supervisor->ask(encode(job, invocation), invocation.line);
  if (!reply.failure.empty()) throw HarnessError(reply.failure);
  if (!reply.ran) return std::nullopt;
  if (reply.server_lost) ++servers_lost_;
  const std::lock_guard lock(mutex_);
  idle_.push_back(std::move(supervisor));
  return std::move(reply.run);
}

}  // namespace grader::sandbox
