#include "grader/serve/dispatcher.h"

#include <sys/wait.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/steady_timer.hpp>
#include <csignal>
#include <nlohmann/json.hpp>

#include "grader/base/error.h"
#include "grader/serve/child.h"
#include "grader/serve/fair_queue.h"

namespace grader::serve {
namespace {

using Clock = std::chrono::steady_clock;

// For a job to report and to clear up after SIGTERM.
constexpr std::chrono::seconds kGrace{5};
constexpr size_t kMostRememberedRequests = 10'000;

}  // namespace

struct Job {
  std::shared_ptr<Exchange> exchange;
  std::string order;
  size_t told_place = 0;
  Phrase why_stopped;

  // A job that was killed may have left a line unfinished.
  void tell(const nlohmann::json& event) const { exchange->send("\n" + event.dump() + "\n"); }

  void finish() const {
    if (!why_stopped.empty())
      tell({{"event", "stopped"}, {"en", why_stopped.english}, {"ko", why_stopped.korean}});
    exchange->finish();
  }
};

// A job's process. It passes the output on no faster than the page takes it.
class RunningJob : public std::enable_shared_from_this<RunningJob> {
 public:
  RunningJob(Loop& loop, Job job, std::string browser, const fs::path& parent)
      : job_(std::move(job)),
        browser_(std::move(browser)),
        folder_(std::in_place, parent, "job-"),
        output_(loop.context()),
        timer_(loop.context()) {}

  void start(const std::vector<int>& cores, std::optional<int> seconds,
             std::function<void()> ended) {
    write_file(folder_->path() / kOrderFile, std::exchange(job_.order, {}));
    const JobProcess process = start_job(folder_->path(), cores);
    pid_ = process.pid;
    output_.assign(::fcntl(process.output.get(), F_DUPFD_CLOEXEC, 0));
    ended_ = std::move(ended);
    relay();
    if (!seconds) return;
    after(std::chrono::seconds(*seconds), [this, seconds] {
      stop(phrase("The run was stopped at this server's limit of {} s.", *seconds));
    });
  }

  const std::string& browser() const { return browser_; }

  void stop(const Phrase& why) {
    if (pid_ == 0 || std::exchange(stopping_, true)) return;
    job_.why_stopped = why;
    ::kill(pid_, SIGTERM);
    after(kGrace, [this] {
      ::kill(pid_, SIGKILL);
      end();
    });
  }

 private:
  void after(std::chrono::seconds wait, std::function<void()> act) {
    timer_.expires_after(wait);
    timer_.async_wait([self = shared_from_this(), act = std::move(act)](auto cancelled) {
      if (!cancelled && self->pid_ != 0) act();
    });
  }

  void relay() {
    output_.async_read_some(
        boost::asio::buffer(buffer_), [self = shared_from_this()](auto error, size_t size) {
          if (error) return self->end();
          self->job_.exchange->send({self->buffer_.data(), size}, [self] { self->relay(); });
        });
  }

  void end() {
    if (pid_ == 0) return;
    while (::waitpid(pid_, nullptr, 0) < 0 && errno == EINTR) {
    }
    pid_ = 0;
    timer_.cancel();
    output_.close();
    folder_.reset();
    job_.finish();
    std::exchange(ended_, nullptr)();
  }

  Job job_;
  const std::string browser_;
  std::optional<TemporaryFolder> folder_;
  boost::asio::posix::stream_descriptor output_;
  boost::asio::steady_timer timer_;
  std::array<char, 64 << 10> buffer_{};
  std::function<void()> ended_;
  pid_t pid_ = 0;
  bool stopping_ = false;
};

struct Dispatcher::State {
  void count_request(const std::string& browser) {
    if (!rules.jobs_a_minute) return;
    const Clock::time_point now = Clock::now();
    while (!recent.empty() && (now - recent.front().first > std::chrono::minutes(1) ||
                               recent.size() > kMostRememberedRequests))
      recent.pop_front();
    if (std::ranges::count(recent, browser, &decltype(recent)::value_type::second) >=
        *rules.jobs_a_minute) {
      throw Refusal{429, phrase("The limit is {} runs a minute. Wait a little, and try again.",
                                *rules.jobs_a_minute)};
    }
    recent.emplace_back(now, browser);
  }

  void withdraw(const std::string& browser, const Phrase& why) {
    auto job = waiting.extract(browser);
    if (job.empty()) return;
    queue.remove(browser);
    job.mapped().why_stopped = why;
    job.mapped().finish();
  }

  void stop(const std::string& browser, const Phrase& why) {
    withdraw(browser, why);
    for (const auto& job : running) {
      if (job && job->browser() == browser) job->stop(why);
    }
  }

  void start(size_t place, const std::string& browser) {
    Job job = std::move(waiting.extract(browser).mapped());
    Job unstarted{.exchange = job.exchange};
    try {
      const auto started = std::make_shared<RunningJob>(loop, std::move(job), browser, folder);
      started->start(rules.places[place], rules.seconds, [this, place] {
        running[place].reset();
        advance();
      });
      running[place] = started;
      unstarted.exchange->on_departure([started] { started->stop({}); });
    } catch (const std::exception& error) {
      unstarted.why_stopped = {error.what()};
      unstarted.finish();
    }
  }

  void advance() {
    for (size_t place = 0; place < running.size(); ++place) {
      while (!running[place] && !queue.empty()) start(place, queue.pop());
    }
    size_t place = 0;
    for (const std::string& browser : queue.order()) {
      Job& job = waiting.at(browser);
      if (++place != job.told_place) job.tell({{"event", "queue"}, {"place", place}});
      job.told_place = place;
    }
  }

  Loop& loop;
  const JobRules rules;
  const fs::path folder;
  FairQueue queue{rules.most_waiting};
  std::map<std::string, Job> waiting;
  std::vector<std::shared_ptr<RunningJob>> running{rules.places.size()};
  std::deque<std::pair<Clock::time_point, std::string>> recent;
};

Dispatcher::Dispatcher(Loop& loop, JobRules rules, fs::path folder)
    : state_(new State{loop, std::move(rules), std::move(folder)}) {}

Dispatcher::~Dispatcher() {
  try {
    stop_all();
  } catch (...) {
    // The server is ending, and has nobody left to tell.
  }
}

void Dispatcher::submit(const std::shared_ptr<Exchange>& exchange, const std::string& browser,
                        std::string order) {
  State& state = *state_;
  state.count_request(browser);
  state.stop(browser, phrase("A newer run from this browser took its place."));
  if (const auto leaving = state.queue.push(browser, exchange->request().address)) {
    const Phrase full = phrase("The queue is full, with {} runs waiting. Try again in a minute.",
                               state.rules.most_waiting);
    if (leaving == browser) throw Refusal{503, full};
    state.withdraw(*leaving, full);
  }
  state.waiting[browser] = {exchange, std::move(order)};
  exchange->open_stream("application/x-ndjson");
  exchange->on_departure([&state, browser] {
    state.withdraw(browser, {});
    state.advance();
  });
  state.advance();
}

void Dispatcher::stop(const std::string& browser) {
  state_->stop(browser, phrase("Stopped."));
  state_->advance();
}

void Dispatcher::stop_all() {
  const Phrase why = phrase("The server was stopped.");
  for (const std::string& browser : state_->queue.order()) state_->withdraw(browser, why);
  for (const auto& job : state_->running) {
    if (job) job->stop(why);
  }
}

bool Dispatcher::is_idle() const {
  return std::ranges::count(state_->running, nullptr) == std::ssize(state_->running);
}

}  // namespace grader::serve
