#pragma once

#include "grader/infer/infer.h"
#include "grader/infer/stated/claims.h"

namespace grader::infer {

// Which claims hold of one sketch.
struct Binding {
  // In the sketch's names, and all borne out by the samples.
  std::vector<Stated> claims;
  std::vector<std::string> unread;
  // A claim with no name could have been about other values.
  bool is_doubtful = false;
};

// Whether a description of these parts accepts the samples and, if asked, can generate.
using Trial = std::function<bool(const std::vector<Part>&, bool generates)>;

// `positions` are those of a Naming. Throws UsageError for a limit of the user's that fails.
Binding bind_claims(const Evidence& evidence, const std::vector<Part>& sketch,
                    const std::map<std::string, size_t>& positions, const Trial& holds);

}  // namespace grader::infer
