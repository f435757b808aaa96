#include "grader/serve/serve.h"

#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/cli/commands.h"
#include "grader/cli/options.h"
#include "grader/cli/terminal.h"

namespace grader::cli {
namespace {

class ServeCommand {
 public:
  std::vector<Option> options() {
    using Text = const std::string&;
    const auto not_empty = [](std::string& target) {
      return [&target](Text text) {
        if (text.empty()) throw UsageError("the value is empty");
        target = text;
      };
    };
    serve::ServeRequest& r = request_;
    return with_shared(
        {{"--practice", "PATH", "Serves a class this problem or assignment file",
          not_empty(r.practice)},
         path_option("--results", "DIR", "Reviews the marks in this --out of grade", r.results),
         {"--reveal", "verdict|input|diagnosis|line|fix", "How much practice shows",
          [&r](Text text) { r.reveal = chosen_value(text, course::kRevealLevels); }},
         {"--host", "ADDRESS", "Lets other machines practise; 0.0.0.0 is every address",
          not_empty(r.host)},
         {"--url", "URL", "The address of a proxy in front, for the link", not_empty(r.url)},
         {"--port", "N", "The port to listen on; 0 takes a free one",
          [&r](Text text) { r.port = integer_value(text, 0, UINT16_MAX); }},
         {"--companion-port", "N", "The port for Competitive Companion",
          [&r](Text text) { r.companion_port = integer_value(text, 0, UINT16_MAX); }},
         {"--no-browser", "", "Only prints the link", [&r](Text) { r.opens_browser = false; }}},
        r.choices,
        {"--problems", "searches", "fixes", "limits", "--compare", "--lang", "runs", "--config",
         "--case-dir"});
  }

  ExitStatus run() { return serve::run(request_, {print_result, printed_remarks()}); }

 private:
  serve::ServeRequest request_;
};

}  // namespace

Command serve_command() {
  return command_of<ServeCommand>(
      {"serve",
       "In the browser: check a program, let a class practise, or review marks",
       {"grader serve", "grader serve --results marks",
        "grader serve --practice week5 --host 0.0.0.0 --reveal input"}});
}

}  // namespace grader::cli
