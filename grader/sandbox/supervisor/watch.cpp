#include "grader/sandbox/supervisor/watch.h"

#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>

#include "grader/base/error.h"
#include "grader/sandbox/supervisor/machine_fault.h"
#include "grader/sandbox/supervisor/process_table.h"

namespace grader::sandbox {
namespace {

constexpr int kSampleMilliseconds = Line::kSampleMilliseconds;
// A longer gap between samples is ours, not the program's: a suspended or overloaded machine.
constexpr double kLongestCountedGap = 0.1;

}  // namespace

Watch::Watch(Cell& cell, Child& child, const Limits& limits, double cpu_before)
    : cell_(cell), child_(child), limits_(limits), cpu_before_(cpu_before) {}

Watch::Event Watch::wait(int replies) {
  enum : size_t { kGrader, kEnd, kReplies, kReferrals, kOutput, kErrors, kFeed, kControl, kCount };
  std::array<pollfd, kCount> watched{{{kGraderSocket, POLLRDHUP},
                                      {child_.end_descriptor(), POLLIN},
                                      {replies, POLLIN},
                                      {child_.referee().descriptor(), POLLIN},
                                      {cell_.streams.output_descriptor(), POLLIN},
                                      {cell_.streams.errors_descriptor(), POLLIN},
                                      {cell_.streams.feed_descriptor(), POLLOUT},
                                      {cell_.streams.control_descriptor(), POLLRDHUP}}};
  const auto ready = [&watched](size_t index) { return (watched[index].revents & POLLIN) != 0; };
  while (!limit_passed()) {
    if (::poll(watched.data(), kCount, kSampleMilliseconds) < 0 && errno != EINTR) {
      throw_system_error("watch the program");
    }
    if (watched[kGrader].revents != 0) throw GraderGone();
    if (ready(kReplies)) return Event::kReplied;
    if (ready(kEnd) || child_.ended_unannounced()) return Event::kEnded;
    stopped_ = watched[kControl].revents != 0;
    if (ready(kReferrals)) child_.referee().rule_on_next_call();
    // The listener hangs up a moment before the process has ended.
    if ((watched[kReferrals].revents & POLLHUP) != 0) watched[kReferrals].fd = -1;
    if (ready(kOutput)) cell_.streams.read_output();
    if (ready(kErrors)) cell_.streams.read_errors();
    if ((watched[kFeed].revents & POLLOUT) != 0) cell_.streams.feed_next_line();
    watched[kFeed].fd = cell_.streams.feed_descriptor();
    if (clock_.seconds() - sampled_at_ >= kSampleMilliseconds * 1e-3) sample();
  }
  return Event::kOverLimit;
}

void Watch::sample() {
  const bool alone =
      cell_.confinement.role == Confinement::Role::kProgram && cell_.confinement.isolation.seccomp;
  double cpu_seconds = -cpu_before_;
  int64_t resident_kb = 0;
  int64_t unnamed_bytes = 0;
  int threads = 0;
  bool busy = false;
  bool reading = false;
  const int control = cell_.streams.control_descriptor();
  for (const pid_t pid : alone ? std::vector{child_.pid()} : group_members(child_.pid())) {
    const ProcessStatus status = status_of_all_threads(pid);
    cpu_seconds += process_cpu_seconds(pid);
    // Not the sum: a fork shares its parent's pages.
    resident_kb = std::max(resident_kb, status.resident_kb);
    threads += status.threads;
    busy = busy || status.busy;
    // In a container, root may not look at another user's descriptors.
    const SeparateUser::Acting acting(cell_.user);
    unnamed_bytes += unnamed_file_bytes(pid);
    reading = reading || (control >= 0 && !busy && waits_for_input(pid));
  }
  if (control >= 0) {
    // In a brisk exchange, a sample often falls between two turns.
    constexpr double kLeastWork = 0.0005;
    Line::Activity activity = reading ? Line::Activity::kReading : Line::Activity::kWaiting;
    if (busy || cpu_seconds - run_.cpu_seconds > kLeastWork) activity = Line::Activity::kBusy;
    ::send(control, &activity, sizeof activity, MSG_DONTWAIT | MSG_NOSIGNAL);
  }
  // With a referee, the call that would start one too many fails instead.
  const Isolation& isolation = cell_.confinement.isolation;
  too_many_threads_ = threads > kMostThreads && isolation.seccomp && !isolation.referrals;
  disk_was_full_ = disk_was_full_ || cell_.scratch.disk_full();
  const double now = clock_.seconds();
  const double gap = std::min(now - std::exchange(sampled_at_, now), kLongestCountedGap);
  run_.wall_seconds += gap;
  if (!busy) idle_seconds_ += gap;
  run_.cpu_seconds = std::max(run_.cpu_seconds, cpu_seconds);
  run_.peak_memory_kb = std::max(run_.peak_memory_kb, resident_kb);
  run_.scratch_full = cell_.scratch.overfull(limits_.scratch_mb() << 20, unnamed_bytes);
}

bool Watch::sent_from_outside(int signal) const {
  if (!cell_.confinement.isolation.referrals) return signal == SIGKILL;
  return (signal == SIGKILL || signal == SIGTERM) && !child_.referee().allowed_signal(signal);
}

std::optional<Run::Ending> Watch::limit_passed() const {
  if (too_many_threads_) return Run::Ending::kMemoryLimit;
  if (run_.peak_memory_kb > limits_.memory_mb * 1024) return Run::Ending::kMemoryLimit;
  if (cell_.streams.output_overflowed() || run_.scratch_full) return Run::Ending::kOutputLimit;
  if (run_.cpu_seconds > limits_.cpu_seconds) return Run::Ending::kCpuLimit;
  const bool overdue =
      idle_seconds_ > limits_.idle_seconds() || run_.wall_seconds > limits_.wall_seconds();
  if (cell_.streams.control_descriptor() >= 0 ? stopped_ : overdue) return Run::Ending::kWallLimit;
  return std::nullopt;
}

Run Watch::result(const Exit& exit, bool killed) {
  const int status = static_cast<int>(exit.wait_status);
  const bool signalled = WIFSIGNALED(status);
  cell_.streams.drain();
  run_.code = signalled ? WTERMSIG(status) : WEXITSTATUS(status);
  run_.cpu_seconds = std::max(run_.cpu_seconds, static_cast<double>(exit.cpu_microseconds) * 1e-6);
  run_.peak_memory_kb = std::max(run_.peak_memory_kb, exit.peak_memory_kb);
  run_.scratch_full = run_.scratch_full || (signalled && run_.code == SIGXFSZ) ||
                      cell_.scratch.overfull(limits_.scratch_mb() << 20);
  run_.ending = limit_passed().value_or(signalled ? Run::Ending::kSignalled : Run::Ending::kExited);
  run_.wall_seconds = clock_.seconds();
  run_.fork_refused = child_.referee().refused_fork();
  cell_.streams.move_into(run_);
  cell_.copies.restore(run_.errors);
  const Circumstances seen{
      .killed_from_outside = signalled && !killed && sent_from_outside(run_.code),
      .disk_was_full = disk_was_full_ || cell_.scratch.disk_full()};
  reject_machine_fault(run_, seen, cell_, limits_);
  return std::move(run_);
}

}  // namespace grader::sandbox
