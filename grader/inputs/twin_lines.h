#pragma once

#include <mutex>

#include "grader/base/lazy.h"
#include "grader/inputs/validation.h"

namespace grader::inputs {

// Points, edges and names are so often promised to differ that, where no sample repeats a line, a
// failure that needs one repeated is only remarked on. Any thread may use it.
class TwinLines {
 public:
  // The spec must outlive it.
  explicit TwinLines(const ProblemSpec& spec) : spec_(spec) {}

  // Whether this input, which a program has failed, repeats a line as no sample does.
  bool sets_aside(const std::string& input) const;
  std::optional<Note> note() const;

 private:
  const ProblemSpec& spec_;
  Lazy<bool> samples_avoid_them_;
  mutable std::mutex mutex_;
  mutable std::string shortest_;
};

}  // namespace grader::inputs
