#include "grader/sandbox/conversation.h"

#include <poll.h>
#include <sys/ioctl.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <future>
#include <memory>
#include <optional>

#include "grader/base/cores.h"
#include "grader/sandbox/pipe.h"
#include "grader/sandbox/run_gate.h"

namespace grader::sandbox {
namespace {

using Activity = Line::Activity;
using Fault = Conversation::Fault;

constexpr double kSampleSeconds = Line::kSampleMilliseconds * 1e-3;
// Samples in a row that show a side to be stuck, and to have dealt with all that it was sent.
constexpr int kSamplesForDeadlock = 20;
constexpr int kSamplesForRest = 3;

// Carries what one side says to the other: by one pipe, or by two with the grader between them.
class Channel {
 public:
  Channel(Transcript* transcript, Transcript::Speaker speaker)
      : transcript_(transcript), speaker_(speaker) {
    // As large as the jury's tools make it, where that is allowed.
    constexpr int kCapacity = 1 << 20;
    ::fcntl(spoken_.write_end.get(), F_SETPIPE_SZ, kCapacity);
    if (transcript != nullptr) ::fcntl(relayed_.emplace().write_end.get(), F_SETFL, O_NONBLOCK);
  }

  int speaking_end() const { return spoken_.write_end.get(); }
  int listening_end() const { return (relayed_ ? *relayed_ : spoken_).read_end.get(); }

  // The listener meets the end of its input once it has read the rest.
  void close() { spoken_.write_end.reset(); }
  // The listener has gone, which must neither block nor kill the speaker.
  void discard() {
    discarding_ = true;
    if (int unread = 0;
        is_programs() && relayed_ && ::ioctl(listening_end(), FIONREAD, &unread) == 0)
      transcript_->retract(unread + held_.size());
    held_.clear();
  }

  pollfd awaited() const {
    if (!held_.empty()) return {relayed_.value().write_end.get(), POLLOUT};
    return {(relayed_ || discarding_) && !exhausted_ ? spoken_.read_end.get() : -1, POLLIN};
  }

  // Once what it awaited is ready.
  void advance() {
    if (held_.empty()) take();
    if (held_.empty()) return;
    const ssize_t written = ::write(relayed_.value().write_end.get(), held_.data(), held_.size());
    if (written > 0) held_.erase(0, written);
  }

 private:
  // What a program says unheard depends on when it is stopped, and so is not transcribed.
  bool is_programs() const { return speaker_ == Transcript::Speaker::kProgram; }

  void take() {
    std::array<char, 64 << 10> block;
    const ssize_t size = ::read(spoken_.read_end.get(), block.data(), block.size());
    exhausted_ = size == 0;
    if (exhausted_ && relayed_) relayed_->write_end.reset();
    if (size <= 0) return;
    const std::string_view text(block.data(), size);
    if (transcript_ != nullptr && !(discarding_ && is_programs())) transcript_->add(speaker_, text);
    if (!discarding_) held_ = text;
  }

  Transcript* transcript_;
  Transcript::Speaker speaker_;
  Pipe spoken_;
  std::optional<Pipe> relayed_;
  std::string held_;
  bool discarding_ = false;
  bool exhausted_ = false;
};

// One party's run, on a thread of its own. Destruction stops it.
class Side {
 public:
  Side(Party party, Channel& from_other, Channel& to_other)
      : heard(from_other), said(to_other), party_(std::move(party)) {
    std::array<int, 2> ends{};
    if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
      throw_system_error("connect to the sandbox");
    control_ = Descriptor(ends[0]);
    far_control_ = Descriptor(ends[1]);
    party_.invocation.line = Line{heard.listening_end(), said.speaking_end(), ends[1]};
    result_ = std::async(std::launch::async, [this, core = CorePin::current()] {
      // Shutting it down tells the grader that the run is over, however it ended.
      const auto hang_up = [](Descriptor* end) { ::shutdown(end->get(), SHUT_RDWR); };
      const std::unique_ptr<Descriptor, decltype(hang_up)> guard(&far_control_, hang_up);
      std::optional<CorePin> pin;
      if (core >= 0) pin.emplace(core);
      return party_.run(party_.invocation);
    });
  }
  Side(const Side&) = delete;
  Side& operator=(const Side&) = delete;
  ~Side() { stop(); }

  const Limits& limits() const { return party_.invocation.limits; }
  bool running() const { return result_.valid(); }
  bool failed() const { return !running() && !party_.ended_well(run); }
  pollfd awaited() const { return {running() ? control_.get() : -1, POLLIN}; }
  void stop() { ::shutdown(control_.get(), SHUT_WR); }

  // Skips the samples that are waiting to be heard.
  void catch_up() const {
    Activity stale{};
    while (::recv(control_.get(), &stale, sizeof stale, MSG_DONTWAIT) > 0) {
    }
  }

  // The next sample. Nothing once the run has ended.
  std::optional<Activity> listen() {
    if (TEMP_FAILURE_RETRY(::read(control_.get(), &activity, sizeof activity)) > 0) return activity;
    run = result_.get();
    heard.discard();
    return std::nullopt;
  }

  Channel& heard;
  Channel& said;
  Run run;
  Activity activity = Activity::kBusy;
  // In samples: all, those in which it kept the other waiting, and those since either was busy.
  int lived = 0;
  int dawdled = 0;
  int rested = 0;
  int read_in_vain = 0;

 private:
  Party party_;
  Descriptor control_;
  Descriptor far_control_;
  std::future<Run> result_;
};

class Moderator {
 public:
  Moderator(Party program, Party interactor, Transcript* transcript)
      : to_interactor_(transcript, Transcript::Speaker::kProgram),
        to_program_(transcript, Transcript::Speaker::kInteractor),
        interactor_(std::move(interactor), to_interactor_, to_program_),
        program_(std::move(program), to_program_, to_interactor_) {}

  Conversation finish() {
    while (program_.running() || interactor_.running()) {
      std::array watched{to_interactor_.awaited(), to_program_.awaited(), program_.awaited(),
                         interactor_.awaited()};
      if (::poll(watched.data(), watched.size(), -1) < 0 && errno != EINTR)
        throw_system_error("follow a conversation");
      if (watched[0].revents != 0) to_interactor_.advance();
      if (watched[1].revents != 0) to_program_.advance();
      if (watched[0].revents != 0 || watched[1].revents != 0) {
        note_work();
        // What a side said comes before its end, but an endless speaker must not hide the other's.
        if (program_.running() && interactor_.running() && ++relays_ % kMostRelaysInARow != 0)
          continue;
      }
      if (watched[3].revents != 0) hear(interactor_, program_);
      if (watched[2].revents != 0) hear(program_, interactor_);
      if (fault_ == Fault::kNone) rule();
    }
    program_.run.deadlocked = deadlocked_;
    return {std::move(program_.run), std::move(interactor_.run), fault_};
  }

 private:
  static constexpr int kMostRelaysInARow = 32;

  void note_work() {
    for (Side* side : {&program_, &interactor_}) side->rested = side->read_in_vain = 0;
  }

  void hear(Side& side, Side& other) {
    const std::optional<Activity> activity = side.listen();
    if (!activity && !side.failed()) side.said.close();
    if (!activity && &side == &program_) other.catch_up();
    if (!activity || activity == Activity::kBusy) note_work();
    ++side.lived;
    if (!activity || activity == Activity::kBusy) return;
    ++side.rested;
    side.read_in_vain = activity == Activity::kReading ? side.read_in_vain + 1 : 0;
    if (!other.running() || (activity == Activity::kWaiting && other.activity != Activity::kBusy))
      ++side.dawdled;
  }

  static bool is_overdue(const Side& side, const Side& other) {
    const double in_all = side.limits().wall_seconds() + other.limits().wall_seconds();
    return side.running() && (side.dawdled * kSampleSeconds > side.limits().idle_seconds() ||
                              side.lived * kSampleSeconds > in_all);
  }

  void rule() {
    const int stuck = program_.running() && interactor_.running()
                          ? std::min(program_.read_in_vain, interactor_.read_in_vain)
                          : 0;
    // A side may have closed its output and read on, which the grader's own ends would hide.
    if (stuck >= kSamplesForDeadlock / 2) {
      to_program_.close();
      to_interactor_.close();
    }
    deadlocked_ = stuck >= kSamplesForDeadlock;
    // A program that crashed may have said something wrong first, so the interactor reads on.
    const bool crash_stands =
        program_.failed() && (!interactor_.running() || interactor_.rested >= kSamplesForRest);
    if (interactor_.failed() || is_overdue(interactor_, program_)) {
      fault_ = Fault::kInteractor;
    } else if (deadlocked_ || crash_stands || is_overdue(program_, interactor_)) {
      fault_ = Fault::kProgram;
    } else {
      return;
    }
    program_.stop();
    interactor_.stop();
  }

  Channel to_interactor_;
  Channel to_program_;
  Side interactor_;
  Side program_;
  Fault fault_ = Fault::kNone;
  bool deadlocked_ = false;
  uint64_t relays_ = 0;
};

}  // namespace

Conversation converse(Party program, Party interactor, Transcript* transcript) {
  std::optional<RunGate::Pass> pass;
  if (!RunGate::shared().admitted_this_thread()) pass.emplace(RunGate::shared(), false);
  return Moderator(std::move(program), std::move(interactor), transcript).finish();
}

}  // namespace grader::sandbox
