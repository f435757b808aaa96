#pragma once

#include "grader/search/executor.h"

namespace grader::explain {

// Why a program is slow on some input, as far as timing it on smaller ones shows.
struct Growth {
  enum class Kind {
    kUnknown,
    kAlgorithm,
    kInputOutput,  // It is linear, and spent on reading or printing.
    kEndlessLoop,  // It runs out of time on a short input with small numbers.
  };
  struct Factor {
    std::string variable;
    double exponent = 0;
  };
  struct Point {
    int64_t value = 0;
    double seconds = 0;
  };

  Kind kind = Kind::kUnknown;
  // The one that matters most, or empty.
  std::string variable;
  // Of that variable alone. Nothing if there is none, or if there is a `ratio`.
  std::optional<double> exponent;
  // Of exponential growth: how many times longer each 1 more takes.
  std::optional<double> ratio;
  // The time is about their product. The first is that variable's.
  std::vector<Factor> factors;
  // The runs that ended, by that variable, ascending.
  std::vector<Point> points;
  // The estimate, if the limits are known, and where that is, as "N = 200,000".
  std::optional<double> seconds_at_limit;
  std::string limit;
  // As in source::Profile.
  std::vector<int> lines;
  double share = 0;
};

// Of an input on which the program ran out of time. Nothing unless the time grows by degrees.
std::optional<Growth> growth_at_time_out(search::Executor& executor, const std::string& input);
// If it does not, of that input once it is minimised. Nothing if it learns nothing.
std::optional<Growth> place_of_time_out(search::Executor& executor, const std::string& input);

// Of a passing case. Nothing unless it takes much of the limit, and grows faster than the
// reference.
std::optional<Growth> risky_growth(search::Executor& executor, const judge::Trial& slowest);
// Whether the pass is slow enough for that to measure it.
bool may_grow_riskily(search::Executor& executor, const judge::Trial& slowest);

}  // namespace grader::explain
