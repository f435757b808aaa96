#pragma once

#include <string>

#include "grader/base/phrase.h"

namespace grader {

// A mistake that programs are known to make.
struct Mistake {
  std::string id;  // Stable.
  Phrase explanation;
  Phrase hint;
};

}  // namespace grader
