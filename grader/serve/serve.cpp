#include "grader/serve/serve.h"

#include "grader/base/error.h"
#include "grader/base/interrupt.h"
#include "grader/base/stopwatch.h"
#include "grader/base/text.h"
#include "grader/sandbox/isolation.h"
#include "grader/serve/child.h"
#include "grader/serve/link.h"
#include "grader/serve/page_job.h"
#include "grader/serve/regrade_job.h"
#include "grader/serve/site.h"

namespace grader::serve {
namespace {

// A browser keeps drafts by the port, so the default is always the same one.
constexpr uint16_t kUsualPort = 8642;

void refuse_unused_options(const ServeRequest& request) {
  const jobs::Choices& choices = request.choices;
  const bool is_practice = !request.practice.empty();
  if (!is_practice && !(request.host.empty() && request.url.empty())) {
    throw UsageError(
        "--host and --url open the server to other machines, where only --practice is served");
  }
  if (!is_practice && request.reveal)
    throw UsageError("--reveal needs --practice; on the check page the reader chooses");
  if (!request.results.empty()) {
    const bool judges = is_practice || !choices.problems.empty() || choices.comparison ||
                        choices.seed || choices.budget || choices.cases || choices.no_fix ||
                        choices.fix_budget || choices.limits.time_limit ||
                        choices.limits.memory_limit_mb || !choices.case_folder.empty() ||
                        !choices.toolchain.standards.empty() ||
                        !choices.toolchain.include_folders.empty() || request.companion_port;
    if (judges)
      throw UsageError("--results goes by the options that the folder keeps; give others to grade");
  }
  if (!is_practice) return;
  for (const auto& [name, given] : {std::pair{"--problem", !choices.problems.empty()},
                                    {"--companion-port", request.companion_port.has_value()}}) {
    if (given) throw UsageError(fmt::format("{} is for the check page, not for --practice", name));
  }
}

// Running as a separate user is not enough, since programs could then read each other's files.
void require_full_isolation(const jobs::Choices& choices) {
  if (!choices.toolchain.sandbox)
    throw UsageError(
        "--no-sandbox cannot go with --host or --url, which let strangers run programs");
  const auto missing = sandbox::missing_protections(sandbox::available_isolation());
  if (missing.empty()) return;
  throw HarnessError(
      "this machine cannot fully isolate programs, so it serves no other. Not guarded: " +
      join(missing, "; ") + ". See 'grader doctor'");
}

class Server {
 public:
  Server(const ServeRequest& request, const Console& console)
      : request_(request),
        console_(console),
        link_(request),
        hosting_{loop_, request, console, folder_.path()},
        site_(!request.results.empty()   ? review_site(hosting_)
              : request.practice.empty() ? check_site(hosting_)
                                         : practice_site(hosting_)) {}

  void run() {
    constexpr double kSecondsForLastWords = 1;
    listen();
    const std::string base = link_.base(listener_->port());
    console_.print(base + link_.guard().secret + "/\n");
    for (const std::string& remark : site_.remarks) console_.remarks.remark(remark);
    // Other users can read a command line, so the browser's has a ticket that works once.
    if (request_.opens_browser && !open_in_browser(base + ticket_.emplace(new_secret())))
      console_.remarks.remark("No browser was found here. Open the link in yours.");
    console_.remarks.remark("Ctrl-C stops the server.");
    loop_.run_until(interrupted);
    listener_->close();
    site_.jobs->stop_all();
    loop_.run_until([&] { return site_.jobs->is_idle(); });
    const Stopwatch wait;
    loop_.run_until(
        [&] { return !listener_->is_replying() || wait.seconds() > kSecondsForLastWords; });
  }

 private:
  void listen() {
    const std::string host = request_.host.empty() ? "127.0.0.1" : request_.host;
    const Service service{site_.largest_body, [this](const Request& request) { path_of(request); },
                          [this](const auto& exchange) { handle(exchange); }};
    try {
      listener_.emplace(loop_, host, request_.port.value_or(kUsualPort), service);
    } catch (const UsageError&) {
      if (request_.port || !request_.url.empty()) throw;
      listener_.emplace(loop_, host, 0, service);
    }
  }

  // After the secret. It is empty if the browser is to be sent on to the link.
  std::string path_of(const Request& request) const {
    Guard guard = link_.guard();
    if (ticket_ && request.path == "/" + *ticket_) guard.secret = *ticket_;
    return guard.admit(request);
  }

  void handle(const std::shared_ptr<Exchange>& exchange) {
    const Request& request = exchange->request();
    const std::string path = path_of(request);
    if (path.empty()) {
      if (ticket_ && request.path == "/" + *ticket_) ticket_.reset();
      return exchange->reply({303, "text/plain", "", {{"Location", link_.guard().secret + "/"}}});
    }
    if (request.method == "GET") return exchange->reply(asset_reply(site_, path));
    const auto route = site_.routes.find(path);
    if (route == site_.routes.end()) throw Refusal{404, phrase("There is no such page.")};
    route->second(exchange);
  }

  const ServeRequest& request_;
  const Console& console_;
  const Link link_;
  const TemporaryFolder folder_;
  Loop loop_;
  const Hosting hosting_;
  Site site_;
  std::optional<Listener> listener_;
  std::optional<std::string> ticket_;
};

}  // namespace

jobs::ExitStatus run(ServeRequest request, const Console& console) {
  if (const std::string folder = environment_value(kJobVariable); !folder.empty()) {
    const jobs::ExitStatus status = request.results.empty()
                                        ? run_page_job(std::move(request), folder, console)
                                        : run_regrade_job(request, folder, console);
    std::error_code gone;
    fs::remove_all(folder, gone);  // The server would, unless it has been killed.
    return status;
  }
  refuse_unused_options(request);
  if (!request.host.empty() || !request.url.empty()) require_full_isolation(request.choices);
  Server(request, console).run();
  return jobs::ExitStatus::kPassed;
}

}  // namespace grader::serve
