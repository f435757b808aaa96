#pragma once

#include <fcntl.h>

#include <array>

#include "grader/base/descriptor.h"
#include "grader/base/error.h"

namespace grader::sandbox {

struct Pipe {
  Pipe() {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) throw_system_error("make a pipe");
    read_end = Descriptor(ends[0]);
    write_end = Descriptor(ends[1]);
  }

  Descriptor read_end;
  Descriptor write_end;
};

}  // namespace grader::sandbox
