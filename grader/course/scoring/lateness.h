#pragma once

#include <optional>
#include <vector>

#include "grader/base/yaml.h"
#include "grader/course/clock_time.h"

namespace grader::course {

struct LateRule {
  // Without one, the platform's own word on lateness counts.
  std::optional<Minutes> deadline;
  double penalty = 0;  // In percent of the score, for each `per` that has begun.
  Minutes per = 0;     // 0 for a penalty that is charged once.
  Minutes grace = 0;
  double most = 100;
  std::optional<Minutes> cutoff;  // Work later than this earns nothing.
};

// "10%" as 10. A bare number is refused, since it could mean points.
double percentage_in(const Yaml& value);

// From the keys `deadline` and `late` of an assignment file. Nothing if it has neither.
std::optional<LateRule> read_late_rule(const Yaml& assignment);

// What the platform itself says of a hand-in. A file's own date never enters it.
struct Timing {
  std::optional<Minutes> handed_in;
  std::optional<Minutes> late_by;  // Against the platform's due date; 0 for on time.
  bool marked_late = false;
  std::optional<Minutes> own_deadline;  // Granted to this student on the platform.
  // The student's due date there. It is an override if another student's is earlier.
  std::optional<Minutes> due;
  bool due_is_override = false;
  bool has_unread_deadline = false;  // One of those two is in words that we cannot read.
  std::optional<Minutes> stated;     // How late the teacher says that it was.
};

// Granted by the teacher: either more time, or a new deadline.
struct Extension {
  Minutes span = 0;
  std::optional<Minutes> until;

  bool granted() const { return span > 0 || until; }
};

struct Lateness {
  double percent = 0;  // Of the score.
  double most = 0;     // More than that if the timing leaves a doubt.
  std::vector<Note> remarks;
};

// The least that the timing allows, and the most.
Lateness judge_lateness(const LateRule& rule, const Timing& timing, const Extension& extension);

}  // namespace grader::course
