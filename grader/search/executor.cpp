#include "grader/search/executor.h"

#include <algorithm>
#include <unordered_set>

#include "grader/base/error.h"
#include "grader/base/pool.h"
#include "grader/problem/simplifier.h"

namespace grader::search {
namespace {

// One call of Executor::run.
class BatchRun {
 public:
  BatchRun(Executor& executor, const Batch& batch, Budget& budget)
      : executor_(executor), batch_(batch), budget_(budget), runs_left_(budget.runs_left()) {}

  BatchResult finish() {
    run_in_order(executor_.jobs(), [this] { return next_task(); });
    if (result_.hit == nullptr && known_hit_.hit != nullptr) return known_hit_;
    result_.complete = result_.hit != nullptr || next_ == batch_.inputs.size();
    return result_;
  }

 private:
  Task next_task() {
    for (; next_ < batch_.inputs.size() && known_hit_.hit == nullptr; ++next_) {
      const std::string& input = batch_.inputs[next_];
      if (started_.contains(input)) continue;
      const LoggedRun* known = executor_.log().find(input);
      if (known != nullptr && !(known->cut_short && batch_.time_share >= 1)) {
        if (batch_.wanted(*known) && batch_.eligible(input)) known_hit_ = {known, next_};
      } else if (batch_.eligible(input)) {
        if (runs_left_ == 0 || budget_.seconds_left() <= 0) break;
        --runs_left_;
        started_.insert(input);
        return [this, index = next_++] { return screen(index); };
      }
    }
    return {};
  }

  Delivery screen(size_t index) {
    const std::string& input = batch_.inputs[index];
    const Simplifier* simplifier = executor_.problem().simplifier();
    std::optional<Case> test =
        simplifier != nullptr ? simplifier->admit(input) : Case{.input = input};
    if (!test) {
      return [this, &input] {
        executor_.log().record_invalid(input);
        budget_.take(1);
        return true;
      };
    }
    judge::Trial trial{.judgement = executor_.runner().screen(*test, batch_.time_share)};
    trial.test = std::move(*test);
    return [this, index, trial = std::move(trial)] {
      LoggedRun& run = executor_.log().record(trial.test, trial.judgement);
      run.cut_short = run.verdict == judge::Verdict::kTLE && batch_.time_share < 1;
      budget_.take(1);
      executor_.count_run(budget_.seconds_left());
      if (batch_.wanted(run)) result_ = {&run, index};
      return result_.hit == nullptr;
    };
  }

  Executor& executor_;
  const Batch& batch_;
  Budget& budget_;
  // The budget is charged on delivery; this counts tasks as they start.
  uint64_t runs_left_;
  size_t next_ = 0;
  std::unordered_set<std::string_view> started_;
  BatchResult result_;
  // A hit from the log stands only if no input before it turns out to be one.
  BatchResult known_hit_;
};

}  // namespace

Executor Executor::with_empty_log(judge::Runner* program) const {
  Executor other(problem_, program != nullptr ? *program : runner_, options_, on_progress_);
  other.progress_ = progress_;
  other.clock_ = clock_;
  return other;
}

BatchResult Executor::run(const Batch& batch, Budget& budget) {
  return BatchRun(*this, batch, budget).finish();
}

double Executor::short_time_share(double seconds) const {
  constexpr double kShortestSeconds = 0.15;
  const double ample = std::max({kShortestSeconds, 2 * progress_.slowest_seconds, 2 * seconds});
  return std::min(1.0, ample / runner_.time_limit());
}

void Executor::count_run(std::optional<double> seconds_left) {
  if (options_.stop.stop_requested()) throw Interrupted();
  ++progress_.runs;
  progress_.seconds = clock_.seconds();
  progress_.seconds_left = seconds_left;
  on_progress_(progress_);
}

}  // namespace grader::search
