#pragma once

#include "grader/inputs/second_look.h"
#include "grader/oracle/interaction.h"
#include "grader/oracle/jury.h"

namespace grader::oracle {

// Says what is right on a problem, and takes every input for valid. Its trusted programs form one
// panel, and one of them answers: the first of a jury's to pass the stored cases, or else the
// problem's reference, whom the others may dispute. Any thread may use it.
class Oracle {
 public:
  // The arguments must outlive it. It runs nothing until it is asked.
  Oracle(const ProblemSpec& spec, const program::Toolchain& toolchain);

  // By the spec's rule, before any other call. Nothing if no program of the jury's passes.
  std::optional<double> measure_time_limit();
  std::string jury_faults() const { return trial().faults; }

  // The one that answers. Null if there is none, or if the whole jury fails.
  const Reference* reference() const;
  // Null unless the problem is interactive. Throws HarnessError if it does not compile.
  const program::Interactor* interactor() const;

  // Throws UsageError if the problem has only stored answers.
  Solution solve(const std::string& input, Asker asker) const;
  // Whether another reference fails on a new input, or gives what `answer` rules out.
  bool disputes(const Case& test, const std::optional<std::string>& answer) const;

  // As in Problem.
  Ruling check(const Case& test, const std::string& answer, std::string_view output) const;
  bool agrees(const Case& test, const std::string& stored, const std::string& output) const;

  // Whether the case's answer is right for its input as it is, and not once that is `cleaned`.
  bool needs_its_bytes(const Case& test, const std::string& cleaned) const;
  // A jury's checker may want its answers in another form than the reference's output.
  bool suits_checkers(const Case& test) const;

  // They run no program.
  std::vector<Note> notes(const Problem& problem) const;

 private:
  // The first sample whose answer the reference does not give, though both could be right.
  struct OtherAnswer {
    std::string sample;
    bool is_close = false;  // Only in its decimals.
  };

  const JuryTrial& trial(bool timed = false) const;
  const std::optional<OtherAnswer>& other_answer() const;
  // A rejection by comparison, as it stands once the signs of several answers are heeded.
  Ruling with_doubts(Ruling ruling, const std::string& answer, std::string_view output) const;

  const ProblemSpec& spec_;
  const program::Toolchain& toolchain_;
  const Checking checking_;
  std::optional<OutsideInteractor> interactor_;
  std::deque<Reference> panel_;
  Lazy<JuryTrial> trial_;
  Lazy<std::optional<OtherAnswer>> other_answer_;
  inputs::Discards disputed_;
};

}  // namespace grader::oracle
