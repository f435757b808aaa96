#pragma once

#include <functional>
#include <string>

#include "grader/search/run_log.h"

namespace grader {

// The failure that minimising holds fixed.
struct Target {
  Verdict verdict = Verdict::kWA;
  std::function<bool(const LoggedRun&)> shows;
  // Optional: whether an input is expected to show it, without a run.
  std::function<bool(const std::string&)> predicts;
};

}  // namespace grader
