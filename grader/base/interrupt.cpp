#include "grader/base/interrupt.h"

#include <sys/eventfd.h>

#include <atomic>
#include <cerrno>
#include <csignal>

#include "grader/base/error.h"

namespace grader::inline base {
namespace {

std::atomic<bool> stop_requested{false};
int stop_event = -1;
thread_local const ThreadInterrupt* own_interrupt = nullptr;

void request_stop(int /*signal*/) {
  const int saved = errno;
  stop_requested = true;
  eventfd_write(stop_event, 1);
  errno = saved;
}

}  // namespace

void catch_interrupts() {
  stop_event = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
  if (stop_event < 0) throw_system_error("watch for interrupts");
  struct sigaction action {};
  action.sa_handler = request_stop;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  // nohup's choice to ignore hang-ups stands.
  if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) sigaction(SIGHUP, &action, nullptr);
  std::signal(SIGPIPE, SIG_IGN);
}

bool interrupted() {
  return stop_requested || (own_interrupt != nullptr && own_interrupt->raised_);
}

void throw_if_interrupted() {
  if (interrupted()) throw Interrupted();
}

int interrupt_descriptor() {
  return own_interrupt != nullptr ? own_interrupt->event_.get() : stop_event;
}

ThreadInterrupt::ThreadInterrupt() : event_(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {
  if (!event_) throw_system_error("watch for interrupts");
}

void ThreadInterrupt::adopt() const { own_interrupt = this; }

void ThreadInterrupt::raise() {
  raised_ = true;
  eventfd_write(event_.get(), 1);
}

}  // namespace grader::inline base
