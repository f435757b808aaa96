#pragma once

#include <memory>
#include <string>
#include <vector>

#include "grader/course/intake/file_kinds.h"
#include "grader/course/intake/student.h"
#include "grader/course/problem_grader.h"
#include "grader/course/scoring/assignment.h"
#include "grader/jobs/workspace.h"

namespace grader::jobs {

// The problems that a class is graded on. The workspace must outlive it.
class AssignedProblems {
 public:
  struct Entry {
    course::Assignment::Part part;
    std::unique_ptr<Problem> problem;

    const std::string& id() const { return problem->info().id; }
    std::vector<std::string> titles() const {
      return {id(), problem->info().title.english, problem->info().title.korean};
    }
  };

  // An assignment without parts leaves it empty.
  AssignedProblems(const Workspace& workspace, const course::Assignment& assignment);

  const std::vector<Entry>& entries() const { return entries_; }
  const Entry* find(const std::string& id) const;

  // Takes the built-in problems that were graded `earlier`, or else those that the students' paths
  // name, or else the one that `download`'s path or the configuration names. Throws UsageError.
  void infer(const std::vector<course::HandIn>& hand_ins, const fs::path& download,
             const std::optional<course::ClassResults>& earlier);

  // Valid while this object lives.
  course::FileKinds file_kinds() const;

  // Uses the suites stored in the context's folder, and freezes there those that are not yet.
  std::vector<course::ProblemGrader> graders(const course::GradingContext& context,
                                             const SuiteChanges& changes) const;

 private:
  void add(const course::Assignment::Part& part);
  std::string problem_named(const std::string& name) const;
  const Entry& entry_for_case(const fs::path& file) const;
  course::FrozenSuite freeze(const Entry& entry, const course::ClassFolder& folder,
                             const SuiteChanges& changes) const;

  const Workspace& workspace_;
  std::vector<Entry> entries_;
};

}  // namespace grader::jobs
