#pragma once

#include <functional>
#include <optional>
#include <string>

#include "grader/jobs/events.h"
#include "grader/jobs/request.h"

// The pages. A server judges nothing itself: it starts a process for each job, and passes on what
// that prints.
namespace grader::serve {

struct ServeRequest {
  jobs::Choices choices;
  // A problem or an assignment file. With neither it nor `results`, the check page is served.
  std::string practice;
  fs::path results;  // In place of that: a folder of grade's, for the review page.
  std::optional<std::string> reveal;
  // Loopback unless it is given.
  std::string host;
  std::optional<uint16_t> port;
  std::string url;  // Of a proxy in front.
  std::optional<uint16_t> companion_port;
  bool opens_browser = true;
};

// The process's own streams.
struct Console {
  std::function<void(std::string_view)> print;
  const jobs::Events& remarks;
};

// Prints the link, and serves until it is interrupted. In a job's process it does that job instead.
// Throws UsageError or HarnessError if it cannot start.
jobs::ExitStatus run(ServeRequest request, const Console& console);

}  // namespace grader::serve
