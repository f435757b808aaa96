#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <stop_token>

#include "grader/base/deadline.h"
#include "grader/judge/runner.h"
#include "grader/search/run_log.h"

namespace grader::search {

struct Progress {
  enum class Stage { kSuite, kSearch, kDiagnosis, kMinimising, kFixing };

  Stage stage = Stage::kSuite;
  uint64_t runs = 0;
  double seconds = 0;
  // Of this stage, if there is a way to tell.
  std::optional<double> seconds_left;
  int64_t covered_size = 0;
  double slowest_seconds = 0;
  // The verdict, once a case has failed.
  std::optional<judge::Verdict> failure;
};

// A number of runs and of seconds, counted down from construction. It leaves some of the time
// before the thread's deadline to the steps that follow.
class Budget {
 public:
  Budget(uint64_t runs, double seconds)
      : runs_(runs), seconds_(std::min(seconds, kShareOfTimeLeft * seconds_to_deadline())) {}

  uint64_t runs_left() const { return runs_; }
  double seconds_left() const { return seconds_ - clock_.seconds(); }
  bool spent() const { return runs_ == 0 || seconds_left() <= 0; }
  void take(uint64_t runs) { runs_ -= std::min(runs, runs_); }

 private:
  static constexpr double kShareOfTimeLeft = 0.75;

  uint64_t runs_;
  double seconds_;
  Stopwatch clock_;
};

// Inputs to try on the program, in order.
struct Batch {
  const std::vector<std::string>& inputs;
  // The batch stops at the first run that this accepts.
  std::function<bool(const LoggedRun&)> wanted = [](const LoggedRun&) { return false; };
  // Inputs that this refuses are passed over.
  std::function<bool(const std::string&)> eligible = [](const std::string&) { return true; };
  double time_share = 1;
};

struct BatchResult {
  const LoggedRun* hit = nullptr;
  size_t index = 0;
  // Whether it got to a hit or to the end before the budget ran out.
  bool complete = true;
};

struct ExecutorOptions {
  uint64_t seed = 1;
  int jobs = 1;
  // A request makes the next run end the work, as an interrupt does.
  std::stop_token stop;
};

// Runs inputs on one program with several workers, logs the runs, and reports progress. The
// problem and the runner must outlive it.
class Executor {
 public:
  using OnProgress = std::function<void(const Progress&)>;

  Executor(const Problem& problem, judge::Runner& runner, ExecutorOptions options,
           OnProgress on_progress)
      : problem_(problem),
        runner_(runner),
        options_(std::move(options)),
        on_progress_(std::move(on_progress)),
        log_(problem) {}

  // For the same program, unless another is given.
  Executor with_empty_log(judge::Runner* program = nullptr) const;

  const Problem& problem() const { return problem_; }
  judge::Runner& runner() const { return runner_; }
  uint64_t seed() const { return options_.seed; }
  int jobs() const { return options_.jobs; }
  RunLog& log() { return log_; }
  Progress& progress() { return progress_; }

  // Screens the inputs. One that is in the log is not run again.
  BatchResult run(const Batch& batch, Budget& budget);

  // A share of the time limit that is still ample for any case that has passed so far, and for
  // one that takes `seconds`.
  double short_time_share(double seconds = 0) const;

  // Counts a run and reports the progress. Throws Interrupted if a stop was requested.
  void count_run(std::optional<double> seconds_left = std::nullopt);

 private:
  const Problem& problem_;
  judge::Runner& runner_;
  ExecutorOptions options_;
  OnProgress on_progress_;
  RunLog log_;
  Progress progress_;
  Stopwatch clock_;
};

}  // namespace grader::search
