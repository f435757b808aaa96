#pragma once

#include "grader/base/phrase.h"
#include "grader/infer/rule.h"

namespace grader::infer {

struct Wording {
  Phrase text;
  Source source;
};

// The rules as a statement would put them, in their order. A value's range and bounds make one
// chain, as in "1 ≤ K ≤ N". Those that only say how a part is written are left out.
std::vector<Wording> wordings_of(const std::vector<Rule>& rules);

}  // namespace grader::infer
