#pragma once

#include <string>
#include <vector>

#include "grader/sandbox/supervisor/child.h"

namespace grader::sandbox {

// A confined process that has done a runtime's start-up once and then runs case after case on the
// cell's streams. It reads requests from descriptor 3: a native 32-bit length, then that many bytes
// of arguments, each ending in a zero byte. It writes an Exit to descriptor 4 when it is ready and
// after each run. It may end instead of replying; then its own exit is the run's.
//
// The server is not trusted. Its reply can raise the supervisor's measurements, never lower them.
class WarmServer {
 public:
  // Whether this machine can confine one and let it live.
  static bool possible(const Confinement& confinement);

  WarmServer(Cell& cell, std::vector<std::string> command, const Limits& limits);

  bool alive() const { return child_.pid() != 0; }
  // Whether it was started as a new one would be.
  bool suits(const std::vector<std::string>& command, const Limits& limits) const;

  Run run(const Invocation& invocation);

 private:
  bool read_reply(Exit& exit) const;

  Cell& cell_;
  const std::vector<std::string> command_;
  const Limits limits_;
  Pipe requests_;
  Pipe replies_;
  Child child_;
};

}  // namespace grader::sandbox
