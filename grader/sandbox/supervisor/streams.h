#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "grader/base/descriptor.h"
#include "grader/sandbox/pipe.h"
#include "grader/sandbox/run.h"

namespace grader::sandbox {

// Appends one block from `fd`. False if there was nothing to read.
bool read_some(int fd, std::string& text);

// Writes `content` at the start of a file. False with errno set on failure.
bool overwrite(int fd, std::string_view content);

// The standard streams of one program after another. Input is a file in memory, so that it can be
// reopened as /dev/stdin. Output goes through pipes, so that it can be counted.
class Streams {
 public:
  Streams();

  // What becomes the program's descriptors 0, 1 and 2.
  std::array<int, 3> program_ends() const;
  int output_descriptor() const { return output_pipe_.read_end.get(); }
  int errors_descriptor() const { return errors_pipe_.read_end.get(); }

  // Forgets the last run and sets up the next.
  void reset(std::string_view input, int64_t most_output_bytes);

  // After reset(): the input comes through a pipe instead, a line at a time.
  void feed_by_line(std::string_view input);
  // Writable when the program has read all that it was given. Negative if nothing is left to give.
  int feed_descriptor() const { return feed_ ? feed_->write_end.get() : -1; }
  void feed_next_line();

  // After reset(): input and output go by the line, whose descriptors it takes over for one run.
  void join(const Line& line);
  // Once the program has started, so that its listener can tell when it closes its output.
  void let_go_of_line_output() { line_output_.reset(); }
  // Negative without a line.
  int control_descriptor() const { return line_control_.get(); }

  // Each reads one block, and returns false if there was none.
  bool read_output();
  bool read_errors();
  bool output_overflowed() const { return output_.size() > most_output_; }

  // Reads what is left in the pipes.
  void drain();
  void move_into(Run& run);

 private:
  Descriptor input_;
  Descriptor readable_input_;
  std::optional<Pipe> feed_;
  std::string unfed_;
  Descriptor line_input_;
  Descriptor line_output_;
  Descriptor line_control_;
  Pipe output_pipe_;
  Pipe errors_pipe_;
  std::string output_;
  std::string errors_;
  size_t most_output_ = 0;
};

}  // namespace grader::sandbox
