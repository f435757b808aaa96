#pragma once

#include <mutex>

#include "grader/base/lazy.h"
#include "grader/program/interactor.h"
#include "grader/program/toolchain.h"
#include "grader/program/trace_file.h"

namespace grader::program {

// Looks inside a source, and does no work until it is asked. The toolchain, and the problem's
// interactor if it has one, must outlive it.
class ProgramTracer : public Tracer {
 public:
  ProgramTracer(Source source, const Toolchain& toolchain, const Interactor* interactor = nullptr)
      : source_(std::move(source)), toolchain_(toolchain), interactor_(interactor) {}

  Hints constants() const override;
  std::optional<Trace> trace(const std::string& input) const override;
  std::vector<int> lines() const override;

 private:
  // Its program is null if there is none.
  const Build& instrumented() const;

  const Source source_;
  const Toolchain& toolchain_;
  const Interactor* const interactor_;
  Lazy<Build> build_;
};

}  // namespace grader::program
