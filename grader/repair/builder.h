#pragma once

#include <memory>
#include <string>

#include "grader/judge/judge.h"
#include "grader/source/tokens.h"

namespace grader::repair {

// Builds edited forms of one program, to be judged as it is. Any thread may use it, and what it
// refers to must outlive it.
struct Builder {
  struct Built {
    // Null if the text does not compile.
    std::shared_ptr<judge::Judge> judge;
    std::string complaint;
  };

  // As the user's own file would be built.
  Built ordinary(std::string text) const;
  Built for_screening(std::string text) const;

  // Whether a file of the problem's may call the program's functions.
  bool is_called() const { return !source.rules.drivers.empty() || !source.rules.included.empty(); }

  const program::Toolchain& toolchain;
  program::Source source;
  // The file's bytes as the original was built from them.
  std::string saved;
  source::Dialect dialect;
  const judge::Judge& original;
};

}  // namespace grader::repair
