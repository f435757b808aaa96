#pragma once

#include <string>
#include <string_view>

#include "grader/base/phrase.h"
#include "grader/sandbox/run.h"

namespace grader::judge {

// Why a program ended with a signal or a failing status, as far as its runtime says.
struct Crash {
  // The same for every input that meets the same bug: an exception's type or a signal's name.
  std::string kind;
  Phrase reason;
  bool out_of_memory = false;
};

Crash explain_crash(const sandbox::Run& run);

// Whether an exception went uncaught. A thread can die of one while the program exits with 0.
bool reports_exception(std::string_view errors);

// A sanitizer's finding and the frames in `file`, without addresses. Empty if there is none.
std::string sanitizer_summary(std::string_view errors, std::string_view file);

}  // namespace grader::judge
