#pragma once

#include <functional>
#include <optional>
#include <string>

#include "grader/course/store/kept_request.h"
#include "grader/jobs/grade/assigned_problems.h"

namespace grader::jobs {

// What a results folder remembers of the requests that it was given.
class Remembered {
 public:
  // Completes `request` with what the folder keeps and it does not give, and says what that is and
  // what it changes. It writes nothing.
  Remembered(GradeRequest& request, const Events& events);

  // The request's assignment, or else the kept one with the request's problems.
  course::Assignment assignment(double max_score) const;

  // Throws UsageError if `folder` holds the results of another assignment or, for Gradescope, of a
  // class.
  void require_same_assignment(const course::Assignment& assignment,
                               const AssignedProblems& problems,
                               const course::ClassFolder& folder) const;

  // Results that were stored with no request still tell these two.
  void keep_settings_of(const course::ClassResults& earlier, course::GradingSettings& settings,
                        course::Assignment& assignment);

  void save(const AssignedProblems& problems);

 private:
  template <typename Value>
  void recall(const std::string& option, Value& value);
  course::KeptRequest::File as_it_is_now(course::KeptRequest::File file,
                                         const fs::path& copy) const;
  void tell_of_change(const char* what, const course::KeptRequest::File& before,
                      const course::KeptRequest::File& now) const;
  void recall_config();
  void recall_penalties();
  void recall_assignment();
  bool is_same_problem(const Problem& problem, const std::string& place,
                       const course::ClassFolder& folder) const;

  GradeRequest& request_;
  const Events& events_;
  const std::optional<course::KeptRequest> before_;
  course::KeptRequest now_;
  std::vector<std::string> recalled_;  // As the words of options.
  bool assignment_is_given_ = false;
};

}  // namespace grader::jobs
