#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace grader::inline problem {

// A named measure of an input: a count, a length, or the largest of some values.
struct Dimension {
  std::string name;
  int64_t value = 0;
  // The most that the rules allow in this input.
  int64_t limit = 0;
  // Whether it bears on how long the input is.
  bool is_count = false;
};

// An input, and smaller ones that are as like it as can be.
struct ScalableInput {
  std::vector<Dimension> dimensions;
  // Takes a value for each dimension, none above its own. Nothing if the rules leave no such input.
  std::function<std::optional<std::string>(const std::vector<int64_t>&)> at;
};

// Makes inputs of a chosen size, to see how long programs take. Any thread may use it.
class Scaler {
 public:
  static constexpr int64_t kFullSize = 2'000'000;

  virtual ~Scaler() = default;

  // Whether the largest inputs of the families are those of the real problem.
  virtual bool reaches_limits() const = 0;
  // Families are numbered from 1, which is plain random. Each has one pattern at every size, and
  // no count goes further than `size` above its least. Problem::admit_to_search has the last word.
  virtual std::optional<std::string> member(uint64_t family, int64_t size, uint64_t seed) const = 0;
  // It has no dimensions if the rules do not describe it.
  virtual ScalableInput scalable(const std::string& input) const = 0;
};

}  // namespace grader::inline problem
