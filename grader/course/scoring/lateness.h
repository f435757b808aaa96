#pragma once

#include <optional>
#include <vector>

#include "grader/base/yaml.h"
#include "grader/course/clock_time.h"

namespace grader::course {

// Ids of remarks that are for the teacher alone.
inline constexpr const char* kLatenessUnknown = "lateness-unknown";
inline constexpr const char* kLatenessUnmeasured = "lateness-unmeasured";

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
  std::optional<Minutes> own_deadline;  // Granted to this student on the platform.
  std::optional<Minutes> late_by;       // Against the platform's due date; 0 for on time.
  bool marked_late = false;
};

// Granted by the teacher: either more time, or a new deadline.
struct Extension {
  Minutes span = 0;
  std::optional<Minutes> until;

  bool granted() const { return span > 0 || until; }
};

struct Lateness {
  double percent = 0;  // Of the score.
  std::vector<Note> remarks;
};

// Where the timing leaves a doubt, the student has the benefit and a remark says so.
Lateness judge_lateness(const LateRule& rule, const Timing& timing, const Extension& extension);

}  // namespace grader::course
