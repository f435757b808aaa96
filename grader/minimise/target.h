#pragma once

#include <functional>
#include <string>

#include "grader/search/run_log.h"

namespace grader::minimise {

// The failure that minimising holds fixed.
struct Target {
  judge::Verdict verdict = judge::Verdict::kWA;
  std::function<bool(const search::LoggedRun&)> shows;
  // Optional: whether an input is expected to show it, without a run.
  std::function<bool(const std::string&)> predicts;
};

}  // namespace grader::minimise
