#pragma once

#include <optional>

#include "grader/oracle/checker.h"
#include "grader/program/interactor.h"
#include "grader/sandbox/transcript.h"

namespace grader::oracle {

// Takes programs through the cases of a problem that has an interactor, several passes or both.
class OutsideInteractor : public program::Interactor {
 public:
  // The arguments must outlive it.
  OutsideInteractor(const ProblemSpec& spec, const Checking& checking,
                    const program::Toolchain& toolchain);

  // Must come before conduct(), whose caller may be keeping other processes from starting.
  void compile() const;

  program::Interaction conduct(const program::Program& program,
                               const sandbox::Invocation& invocation, const Case& test,
                               const Options& options) const override;
  bool has_passes() const override { return spec_.most_passes > 1; }

 private:
  struct Pass {
    sandbox::Run program;
    // The interactor's or the checker's run, unless the program failed first.
    std::optional<sandbox::Run> judge;
  };

  const OutsideProgram& judge() const;
  // After a deadlock. Throws HarnessError if the interactor has an opening that it never sent.
  void require_flushed_opening(const program::Program& program,
                               const sandbox::Invocation& invocation,
                               sandbox::Invocation call) const;
  Pass talk(const program::Program& program, const sandbox::Invocation& invocation,
            sandbox::Invocation call, sandbox::Transcript* transcript) const;

  const ProblemSpec& spec_;
  const Checking& checking_;
  std::optional<OutsideProgram> interactor_;
};

}  // namespace grader::oracle
