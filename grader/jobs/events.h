#pragma once

#include <exception>
#include <functional>
#include <mutex>
#include <string>
#include <variant>
#include <vector>

#include "grader/course/class_grader.h"
#include "grader/regress/results.h"
#include "grader/report/check_report.h"
#include "grader/report/class_changes.h"

// All that a job tells of itself. What an event refers to lives only while it is being heard.
namespace grader::jobs {

enum class ExitStatus {
  kPassed = 0,
  kFailed = 1,
  kUsage = 2,
  kHarness = 3,
  kHeld = 4,
  kInterrupted = 130
};

struct Remark {
  std::string text;
};

// A step begins.
struct Phase {
  const char* name;
};

struct ProgramProgress {
  const ProblemInfo& problem;
  const search::Progress& progress;
  Locale locale;
};

struct ClassProgress {
  const course::ClassProgress& progress;
  Locale locale;
};

// Minimised as far as was cheap, while the check goes on.
struct FirstCounterexample {
  const ProblemInfo& problem;
  const explain::Counterexample& found;
  Locale locale;
};

struct ProgramReport {
  enum class Kind {
    kBeforeFix,  // The search for a fix comes next, and then another report.
    kFirstFix,   // The search for other fixes comes next, and then another report.
    kWhole,
    kOneInput,
    kSlowest
  };

  bool is_interim() const { return kind == Kind::kBeforeFix || kind == Kind::kFirstFix; }

  Kind kind;
  const check::Findings& findings;
  const report::ReportStyle& style;
  std::vector<Replay> replays;  // Of the one input.
};

struct ClassReport {
  const course::ClassResults& results;
  const fs::path& folder;
  // Nothing if the folder had no results before.
  std::optional<std::vector<course::ScoreChange>> changes;
};

// One of a regression run's checks is done.
struct Checked {
  const regress::RegressCheck& check;
  size_t done;
  size_t total;
};

struct RegressReport {
  const regress::RegressResults& results;
};

// The last event of a job, or of one round of a watch.
struct End {
  ExitStatus status;
  std::string error;  // Empty if the work was done.
};

End ended_by(const std::exception& error);

using Event = std::variant<Remark, Phase, ProgramProgress, ClassProgress, FirstCounterexample,
                           ProgramReport, ClassReport, Checked, RegressReport, End>;

// Takes events from any thread, and passes them on one at a time.
class Events {
 public:
  explicit Events(std::function<void(const Event&)> listener) : listener_(std::move(listener)) {}

  void send(const Event& event) const {
    const std::lock_guard lock(mutex_);
    listener_(event);
  }
  void remark(std::string_view text) const { send(Remark{std::string(text)}); }

 private:
  std::function<void(const Event&)> listener_;
  mutable std::mutex mutex_;
};

}  // namespace grader::jobs
