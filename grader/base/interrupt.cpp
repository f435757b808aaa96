#include "grader/base/interrupt.h"

#include <sys/epoll.h>
#include <sys/eventfd.h>

#include <atomic>
#include <cerrno>
#include <cmath>
#include <csignal>
#include <utility>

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
  return stop_requested || (own_interrupt != nullptr && own_interrupt->is_raised());
}

void throw_if_interrupted() {
  if (interrupted()) throw Interrupted();
}

int interrupt_descriptor() {
  return own_interrupt != nullptr ? own_interrupt->any_event_.get() : stop_event;
}

ThreadInterrupt::Scope::Scope(const ThreadInterrupt* interrupt)
    : before_(std::exchange(own_interrupt, interrupt)) {}

ThreadInterrupt::Scope::~Scope() { own_interrupt = before_; }

ThreadInterrupt::ThreadInterrupt(const ThreadInterrupt* outer)
    : outer_(outer),
      event_(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)),
      any_event_(epoll_create1(EPOLL_CLOEXEC)) {
  if (!event_ || !any_event_) throw_system_error("watch for interrupts");
  for (const int source : {event_.get(), outer != nullptr ? outer->any_event_.get() : stop_event}) {
    epoll_event readable{.events = EPOLLIN};
    if (source >= 0 && epoll_ctl(any_event_.get(), EPOLL_CTL_ADD, source, &readable) != 0)
      throw_system_error("watch for interrupts");
  }
}

const ThreadInterrupt* ThreadInterrupt::current() { return own_interrupt; }

double ThreadInterrupt::seconds_left() const {
  return outer_ != nullptr ? outer_->seconds_left() : HUGE_VAL;
}

void ThreadInterrupt::raise() {
  raised_ = true;
  eventfd_write(event_.get(), 1);
}

}  // namespace grader::inline base
