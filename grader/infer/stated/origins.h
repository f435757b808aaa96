#pragma once

#include <map>

#include "grader/infer/stated/claims.h"

namespace grader::infer {

// For each rule that the claims give the sketch, by its English wording: the sentence that gives
// it alone or, failing that, one without which it would be otherwise.
std::map<std::string, std::string> origins_of(const std::vector<Stated>& claims,
                                              const std::vector<Part>& sketch,
                                              const std::vector<statement::Sentence>& sentences);

}  // namespace grader::infer
