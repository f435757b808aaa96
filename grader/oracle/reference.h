#pragma once

#include <mutex>
#include <optional>
#include <string>

#include "grader/oracle/answer_cache.h"
#include "grader/packages/outside_program.h"
#include "grader/problem/problem.h"
#include "grader/program/program_tracer.h"

namespace grader::oracle {

// The trusted solution, which may be too slow for large inputs. Any thread may use it.
class Reference {
 public:
  // With an interactor, it must pass, and its answer is what a testlib interactor records of it.
  Reference(program::Source source, double time_limit, const program::Toolchain& toolchain,
            const program::Interactor* interactor = nullptr)
      : program_("reference", std::move(source), toolchain),
        interactor_(interactor),
        tracer_(program_.source(), toolchain, interactor),
        time_limit_(time_limit) {}

  // Nothing if it runs out of time or memory. Throws HarnessError if it crashes.
  std::optional<std::string> answer(const std::string& input) const;
  // The case for a minimiser's candidate, or nothing if the reference fails on it. Running out of
  // time is no such failure once that has happened on an input that is known to be valid.
  std::optional<Case> admit(const std::string& candidate) const;

  // For a search, which has other inputs to try. Once the reference has twice run out of time, it
  // gets only a little more than a quick answer takes.
  Solution attempt(const std::string& input) const;

  // Whether the input is longer than all that were answered, and no shorter than one that was not.
  bool beyond_reach(const std::string& input) const;
  // The longest input that was answered, once another has run out of time.
  std::optional<std::string> reach() const;
  const OutsideProgram& program() const { return program_; }
  const Tracer& tracer() const { return tracer_; }
  double time_limit() const { return time_limit_; }

 private:
  static constexpr size_t kRememberedBytes = 32 << 20;

  std::optional<std::string> interact(const sandbox::Invocation& invocation,
                                      sandbox::Run& ran) const;
  Solution run(const std::string& input, double seconds) const;
  Solution solve(const std::string& input) const;
  void note_reach(const std::string& input, const Solution& solution) const;

  OutsideProgram program_;
  const program::Interactor* interactor_;
  program::ProgramTracer tracer_;
  double time_limit_;
  mutable AnswerCache answers_{kRememberedBytes};
  mutable std::mutex mutex_;
  mutable int overruns_ = 0;
  mutable double fastest_seconds_ = 0;
  mutable std::string longest_answered_;
  mutable std::optional<size_t> shortest_unanswered_;
};

}  // namespace grader::oracle
