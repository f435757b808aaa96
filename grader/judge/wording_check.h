#pragma once

#include <functional>
#include <memory>

#include "grader/base/lazy.h"
#include "grader/oracle/wording/program_wording.h"
#include "grader/program/program.h"

namespace grader::judge {

// The problem's ruling on one program's output, once that program's wording is set aside. The
// wording is learnt from a few runs, when it first matters. Any thread may use it.
class WordingCheck {
 public:
  using RunProbe = std::function<sandbox::Run(const Case&, double seconds, bool may_be_warm)>;

  // The problem must outlive it.
  WordingCheck(const Problem& problem, const sandbox::Limits& limits, RunProbe run)
      : problem_(problem), limits_(limits), run_(std::move(run)) {}

  Ruling check(const Case& test, const std::string& answer, std::string_view output) const;
  // For an edit of the program, which has the same wording and no use for a near miss.
  Ruling check_edited(const Case& test, const std::string& answer, std::string_view output) const;

 private:
  const oracle::ProgramWording& learnt() const;

  const Problem& problem_;
  const sandbox::Limits limits_;
  const RunProbe run_;
  Lazy<std::unique_ptr<oracle::ProgramWording>> learnt_;
};

}  // namespace grader::judge
