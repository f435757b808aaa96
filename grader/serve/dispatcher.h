#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "grader/base/files.h"
#include "grader/serve/http.h"

namespace grader::serve {

// In a job's folder.
inline constexpr const char* kOrderFile = "order.json";

struct JobRules {
  // One job runs in each place, on its cores. With none, it has them all.
  std::vector<std::vector<int>> places{{}};
  size_t most_waiting = 300;
  // These two are unlimited unless they are set.
  std::optional<int> seconds;
  std::optional<int> jobs_a_minute;  // For each browser.
};

// Runs jobs as child processes, and streams what each prints to the page that asked for it. The
// stream is a line of JSON for each event, and this adds those called `queue` and `stopped`.
class Dispatcher {
 public:
  // Each job has a folder within `folder` while it runs.
  Dispatcher(Loop& loop, JobRules rules, fs::path folder);
  ~Dispatcher();

  // A browser has one job, so this stops its last. So does the closing of the connection. `order`
  // goes into kOrderFile. Throws a Refusal if the browser asks too often.
  void submit(const std::shared_ptr<Exchange>& exchange, const std::string& browser,
              std::string order);
  // The job still reports what it has found.
  void stop(const std::string& browser);
  void stop_all();

  bool is_idle() const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace grader::serve
