#pragma once

#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <utility>

#include "grader/base/error.h"

namespace grader {

// Each fuzz program defines this. It may refuse its input with a UsageError; anything else that
// it throws, and any failed `require`, is a finding.
void fuzz(std::string_view bytes);

inline void require(bool holds) {
  if (!holds) std::abort();
}

// Runs a step that has no right to refuse what it is given.
template <typename Step>
void never_refused(const Step& step) {
  try {
    step();
  } catch (const UsageError& error) {
    std::fprintf(stderr, "refused: %s\n", error.what());
    std::abort();
  }
}

// The parts before and after the first form feed, for a target that reads two texts.
inline std::pair<std::string_view, std::string_view> two_texts(std::string_view bytes) {
  const size_t at = bytes.find('\f');
  if (at == std::string_view::npos) return {bytes, ""};
  return {bytes.substr(0, at), bytes.substr(at + 1)};
}

}  // namespace grader
