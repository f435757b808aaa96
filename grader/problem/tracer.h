#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace grader::inline problem {

// Values that a program seems to care about.
struct Hints {
  std::vector<int64_t> numbers;
  std::vector<std::string> words;
  // Unequal numbers that it compared: an input that has one may do well to have the other.
  std::vector<std::pair<int64_t, int64_t>> comparisons;
};

// One of the two ways that a condition in the source can go. Which of them is "true" is not known.
struct Branch {
  int line = 0;
  size_t condition = 0;
  bool way = false;

  Branch opposite() const { return {line, condition, !way}; }
  auto operator<=>(const Branch&) const = default;  // NOLINT(modernize-use-nullptr)
};

// What one run of an instrumented build showed. The same input gives the same trace.
struct Trace {
  // An id for each branch with its rough hit count, and for each comparison with how near to
  // equal it came. A run that has a new id has done something new.
  std::vector<uint64_t> coverage;
  // The source's lines that ran, ascending.
  std::vector<int> lines;
  std::vector<Branch> branches;
  Hints hints;
};

// Looks inside one program. It only suggests inputs: no verdict or time comes from it. Any thread
// may use it.
class Tracer {
 public:
  virtual ~Tracer() = default;

  // The numbers and words in the source, in any language.
  virtual Hints constants() const = 0;

  // Runs the instrumented build, which is made on first use, in the sandbox. Nothing if the
  // language has none, or the run takes too many steps.
  virtual std::optional<Trace> trace(const std::string& input) const = 0;

  // All that Trace::lines can hold, ascending.
  virtual std::vector<int> lines() const = 0;
};

}  // namespace grader::inline problem
