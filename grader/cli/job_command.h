#pragma once

#include "grader/cli/options.h"
#include "grader/jobs/job.h"

namespace grader::cli {

// A command whose options fill in a request for a job.
template <typename Request>
class JobCommand : public Command {
 public:
  ExitStatus run() override {
    const jobs::Events events(format_ == Format::kEvents ? event_lines()
                                                         : terminal_display(format_));
    return jobs::run(std::move(request_), events);
  }

 protected:
  // `own`, then the shared options with these names, then --format.
  std::vector<Option> with_shared(std::vector<Option> own, const std::vector<std::string>& names) {
    for (Option& option : shared_options(request_.choices, names)) own.push_back(std::move(option));
    own.push_back(format_option(format_, {"text", "json", "events"}));
    return own;
  }

  Request request_;

 private:
  Format format_ = Format::kText;
};

}  // namespace grader::cli
