#pragma once

#include <atomic>
#include <memory>
#include <mutex>

#include "grader/oracle/interaction.h"
#include "grader/oracle/jury.h"
#include "grader/oracle/reference.h"

namespace grader::oracle {

// The programs that decide what is right on a problem, each prepared only when it is first needed.
// Any thread may use it.
class Authorities {
 public:
  // The arguments must outlive it.
  Authorities(const ProblemSpec& spec, const program::Toolchain& toolchain);

  const Checking& checking() const { return checking_; }
  // Null unless the problem is interactive. Throws HarnessError if it does not compile.
  const program::Interactor* interactor() const;

  // Null if the problem has none, or if none of the jury's programs passes the stored cases.
  const Reference* reference() const;
  // Whether reference() has been worked out, so that calling it runs nothing.
  bool knows_reference() const { return knows_reference_; }

  // JuryTrial::faults, from choosing the reference.
  std::string jury_faults() const;

  // By the spec's rule. Nothing if no program of the jury's passes.
  std::optional<double> measure_time_limit();

 private:
  const ProblemSpec& spec_;
  const program::Toolchain& toolchain_;
  const Checking checking_;
  std::optional<OutsideInteractor> interactor_;
  mutable std::mutex choosing_;
  mutable std::atomic<bool> knows_reference_ = false;
  mutable std::optional<JuryTrial> trial_;
  mutable std::unique_ptr<Reference> reference_;
};

}  // namespace grader::oracle
