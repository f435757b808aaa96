#include "grader/stress/file_watch.h"

#include <fmt/core.h>
#include <poll.h>
#include <sys/stat.h>

#include "grader/base/interrupt.h"

namespace grader::stress {
namespace {

// Polling, unlike file events, follows editors that save by renaming, links and shared folders.
constexpr int kMillisecondsBetweenLooks = 80;

void pause_between_looks() {
  pollfd interrupt{.fd = interrupt_descriptor(), .events = POLLIN};
  poll(&interrupt, 1, kMillisecondsBetweenLooks);
  throw_if_interrupted();
}

}  // namespace

FileWatch::FileWatch(fs::path file) : file_(std::move(file)), seen_(stamp()) {}

bool FileWatch::saved() const {
  const auto now = stamp();
  return now && now != seen_;
}

void FileWatch::wait_for_save() {
  for (auto before = stamp();;) {
    pause_between_looks();
    const auto now = stamp();
    if (now && now != seen_ && now == before) {
      seen_ = now;
      return;
    }
    before = now;
  }
}

std::optional<std::string> FileWatch::stamp() const {
  struct stat status {};
  if (stat(file_.c_str(), &status) != 0) return std::nullopt;
  return fmt::format("{} {} {}.{}", status.st_ino, status.st_size, status.st_ctim.tv_sec,
                     status.st_ctim.tv_nsec);
}

std::jthread FileWatch::stop_on_save(std::stop_source work) const {
  return std::jthread([this, work = std::move(work)](const std::stop_token& done) mutable {
    while (!done.stop_requested() && !saved()) poll(nullptr, 0, kMillisecondsBetweenLooks);
    if (!done.stop_requested()) work.request_stop();
  });
}

}  // namespace grader::stress
