#include "grader/base/pool.h"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "grader/base/cores.h"
#include "grader/base/interrupt.h"

namespace grader::inline base {
namespace {

thread_local int shared_pools_entered = 0;

// How many tasks may be undelivered. Each delivery adds one, up to `most`.
struct Window {
  size_t now = 0;
  size_t most = 0;
};

// The state that the threads of one run_in_order share.
class OrderedRun {
 public:
  OrderedRun(const std::function<Task()>& next, Window window) : next_(next), window_(window) {}

  void work() {
    std::unique_lock lock(mutex_);
    try {
      while (take_turn(lock)) {
      }
    } catch (...) {
      if (!lock) lock.lock();
      if (!error_) error_ = std::current_exception();
      stopped_ = true;
    }
    room_.notify_all();
  }

  void rethrow() const {
    if (error_) std::rethrow_exception(error_);
  }

 private:
  bool take_turn(std::unique_lock<std::mutex>& lock) {
    room_.wait(lock, [&] { return stopped_ || exhausted_ || waiting_.size() < window_.now; });
    if (stopped_ || exhausted_) return false;
    throw_if_interrupted();
    const Task task = next_();
    exhausted_ = !task;
    if (exhausted_) return false;
    // A deque keeps this reference good while other slots come and go.
    Delivery& slot = waiting_.emplace_back();
    lock.unlock();
    Delivery delivery = attempt(task);
    relock(lock);
    slot = std::move(delivery);
    while (!stopped_ && !waiting_.empty() && waiting_.front()) {
      stopped_ = !waiting_.front()();
      waiting_.pop_front();
      window_.now = std::min(window_.now + 1, window_.most);
    }
    room_.notify_all();
    return true;
  }

  // The lock is held for microseconds, and a core that goes to sleep takes longer to wake.
  static void relock(std::unique_lock<std::mutex>& lock) {
    constexpr int kTries = 200;
    for (int tries = 0; tries < kTries; ++tries) {
      if (lock.try_lock()) return;
      std::this_thread::yield();
    }
    lock.lock();
  }

  static Delivery attempt(const Task& task) {
    try {
      return task();
    } catch (...) {
      return [error = std::current_exception()]() -> bool { std::rethrow_exception(error); };
    }
  }

  const std::function<Task()>& next_;
  Window window_;
  std::mutex mutex_;
  std::condition_variable room_;
  std::deque<Delivery> waiting_;
  bool stopped_ = false;
  bool exhausted_ = false;
  std::exception_ptr error_;
};

void run_with_window(int jobs, Window window, const std::function<Task()>& next) {
  OrderedRun run(next, window);
  const std::vector<int> cores = allowed_cores();
  // A short case is a relay from worker to supervisor to program and back, and waking another core
  // at each step costs as much as the case. With a worker for every core, each relay stays on its
  // own.
  const auto work = [&, interrupt = ThreadInterrupt::current()](int worker) {
    const ThreadInterrupt::Scope scope(interrupt);
    std::optional<CorePin> pin;
    if (jobs > 1 && jobs == std::ssize(cores)) pin.emplace(cores[worker]);
    shared_pools_entered += jobs > 1;
    run.work();
    shared_pools_entered -= jobs > 1;
  };
  {
    std::vector<std::jthread> others;
    for (int worker = 1; worker < jobs; ++worker) others.emplace_back(work, worker);
    work(0);
  }
  run.rethrow();
}

}  // namespace

void run_in_order(int jobs, const std::function<Task()>& next) {
  // Enough to ride out one slow task, while undelivered results stay few.
  constexpr size_t kTasksAheadPerJob = 32;
  // It starts narrow, so that an early stop has not set off the costly tasks that come last.
  const size_t workers = std::max(jobs, 1);
  run_with_window(jobs, {workers, kTasksAheadPerJob * workers}, next);
}

void run_each(int jobs, size_t count, const std::function<void(size_t)>& work) {
  size_t taken = 0;
  run_with_window(static_cast<int>(std::min<size_t>(jobs, count)), {count + 1, count + 1},
                  [&]() -> Task {
                    if (taken == count) return {};
                    return [&work, index = taken++]() -> Delivery {
                      work(index);
                      return [] { return true; };
                    };
                  });
}

bool has_fellow_workers() { return shared_pools_entered > 0; }

int available_cores() { return std::max(1, static_cast<int>(allowed_cores().size())); }

}  // namespace grader::inline base
