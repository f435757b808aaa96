#include "grader/sandbox/supervisor/streams.h"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/mman.h>

#include <algorithm>
#include <climits>

#include "grader/base/error.h"

namespace grader::sandbox {
namespace {

constexpr size_t kPipeCapacity = 64 << 10;
constexpr size_t kErrorsKeptAtEachEnd = 512 << 10;
constexpr std::string_view kOmission = "\n[...]\n";

void drop_middle(std::string& errors) {
  errors.replace(kErrorsKeptAtEachEnd, errors.size() - 2 * kErrorsKeptAtEachEnd, kOmission);
}

}  // namespace

bool read_some(int fd, std::string& text) {
  static std::array<char, kPipeCapacity> block;
  const ssize_t size = ::read(fd, block.data(), block.size());
  if (size > 0) text.append(block.data(), size);
  return size > 0;
}

bool overwrite(int fd, std::string_view content) {
  for (size_t done = 0; done < content.size();) {
    const ssize_t written =
        ::pwrite(fd, content.data() + done, content.size() - done, static_cast<off_t>(done));
    if (written <= 0) return false;
    done += written;
  }
  return true;
}

Streams::Streams() : input_(::memfd_create("input", MFD_CLOEXEC)) {
  const std::string path = "/proc/self/fd/" + std::to_string(input_.get());
  readable_input_ = Descriptor(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!readable_input_) throw_system_error("make the input file (is /proc mounted?)");
  for (const int end : {output_descriptor(), errors_descriptor()}) {
    ::fcntl(end, F_SETFL, O_NONBLOCK);
    ::fcntl(end, F_SETPIPE_SZ, kPipeCapacity);
  }
}

std::array<int, 3> Streams::program_ends() const {
  if (line_control_) return {line_input_.get(), line_output_.get(), errors_pipe_.write_end.get()};
  return {feed_ ? feed_->read_end.get() : readable_input_.get(), output_pipe_.write_end.get(),
          errors_pipe_.write_end.get()};
}

void Streams::reset(std::string_view input, int64_t most_output_bytes) {
  feed_.reset();
  if (!overwrite(input_.get(), input) ||
      ::ftruncate(input_.get(), static_cast<off_t>(input.size())) != 0) {
    throw_system_error("store the input");
  }
  ::lseek(readable_input_.get(), 0, SEEK_SET);
  // The last program may have made them non-blocking.
  for (const int end : program_ends()) ::fcntl(end, F_SETFL, 0);
  output_.clear();
  errors_.clear();
  most_output_ = most_output_bytes;
}

void Streams::feed_by_line(std::string_view input) {
  unfed_ = input;
  // A pipe of one page is writable only when it is empty.
  if (::fcntl(feed_.emplace().write_end.get(), F_SETPIPE_SZ, PIPE_BUF) < 0)
    throw_system_error("shrink a pipe");
  ::fcntl(feed_descriptor(), F_SETFL, O_NONBLOCK);
  feed_next_line();
}

void Streams::feed_next_line() {
  const size_t line = std::min<size_t>(unfed_.find('\n'), PIPE_BUF - 1) + 1;
  const ssize_t written = ::write(feed_descriptor(), unfed_.data(), std::min(line, unfed_.size()));
  if (written > 0) unfed_.erase(0, written);
  if (feed_ && unfed_.empty()) feed_->write_end = Descriptor();
}

void Streams::join(const Line& line) {
  line_input_ = Descriptor(line.input);
  line_output_ = Descriptor(line.output);
  line_control_ = Descriptor(line.control);
}

bool Streams::read_output() { return read_some(output_descriptor(), output_); }

bool Streams::read_errors() {
  if (errors_.size() > 3 * kErrorsKeptAtEachEnd) drop_middle(errors_);
  return read_some(errors_descriptor(), errors_);
}

void Streams::drain() {
  // One block empties a pipe. Reading on would never end if a warm server kept writing.
  read_output();
  read_errors();
}

void Streams::move_into(Run& run) {
  if (output_overflowed()) output_.resize(most_output_);
  if (errors_.size() > 2 * kErrorsKeptAtEachEnd + kOmission.size()) drop_middle(errors_);
  if (int in_pipe = 0; feed_ && ::ioctl(feed_->read_end.get(), FIONREAD, &in_pipe) == 0)
    run.unread_bytes = in_pipe + std::ssize(unfed_);
  run.output = std::move(output_);
  run.errors = std::move(errors_);
  join({});
}

}  // namespace grader::sandbox
