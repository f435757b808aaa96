#include "grader/stress/file_watch.h"

#include <fmt/core.h>
#include <poll.h>
#include <sys/stat.h>

#include "grader/base/interrupt.h"

namespace grader {
namespace {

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

void StopOnSave::on_progress(const Progress& progress) {
  inner_.on_progress(progress);
  if (since_look_.seconds() * 1000 < kMillisecondsBetweenLooks) return;
  since_look_ = {};
  if (watch_.saved()) throw Superseded();
}

}  // namespace grader
