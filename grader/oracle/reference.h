#pragma once

#include "grader/oracle/answer_cache.h"
#include "grader/oracle/checker.h"
#include "grader/program/program_tracer.h"

namespace grader::oracle {

// Who asks for an answer, which decides how long to wait for it.
enum class Asker {
  // Its input is known to be valid. It waits for the whole time limit.
  kSuite,
  // It has other inputs to try, and once two have run out of time, waits little more than a quick
  // answer takes.
  kSearch,
  // Its input may be invalid, so running out of time is a failure, until that has happened on an
  // input that is known to be valid.
  kMinimiser,
};

// A trusted solution, which may be too slow for large inputs. Any thread may use it.
class Reference {
 public:
  // With an interactor, it must pass, and its answer is what a testlib interactor records of it.
  Reference(program::Source source, const ProblemSpec& spec, const program::Toolchain& toolchain,
            const program::Interactor* interactor)
      : spec_(spec),
        program_("reference", std::move(source), toolchain, /*also_judged=*/!spec.folder.empty()),
        interactor_(interactor),
        tracer_(program_.source(), toolchain, interactor) {}

  // Throws HarnessError if it does not compile.
  Solution solve(const std::string& input, Asker asker) const;
  // One run, which is not remembered. It has a ruling only from an interactor.
  program::Interaction run(const Case& test, const sandbox::Limits& limits, bool warm) const;

  // Whether the input is longer than all that were answered, and no shorter than one that was not.
  bool beyond_reach(const std::string& input) const;
  // The longest input that was answered, once another has run out of time.
  std::optional<std::string> reach() const;
  const OutsideProgram& program() const { return program_; }
  const Tracer& tracer() const { return tracer_; }

 private:
  static constexpr size_t kRememberedBytes = 32 << 20;

  // What its runs have shown of its speed.
  struct Record {
    int overruns = 0;
    double fastest_seconds = 0;
    std::string longest_answered;
    std::optional<size_t> shortest_unanswered;
  };

  double patience(const std::string& input, Asker asker) const;
  Solution solve_within(const std::string& input, double seconds) const;

  const ProblemSpec& spec_;
  OutsideProgram program_;
  const program::Interactor* interactor_;
  program::ProgramTracer tracer_;
  mutable AnswerCache answers_{kRememberedBytes};
  mutable std::mutex mutex_;
  mutable Record record_;
};

}  // namespace grader::oracle
