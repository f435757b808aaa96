// Writes grader(1) from the commands' help and options.

#include <fmt/core.h>

#include "grader/base/text.h"
#include "grader/cli/commands.h"
#include "grader/cli/terminal.h"

namespace grader::cli {
namespace {

constexpr const char* kClosingSections = R"(.SH "EXIT STATUS"
.TP
.B 0
Passed; for grade, everyone was graded.
.TP
.B 1
A program failed or did not compile; for regress, any surprise.
.TP
.B 2
Wrong usage, input or configuration.
.TP
.B 3
Grader, a toolchain or the problem failed.
.TP
.B 4
A mark is held.
.TP
.B 130
Interrupted.
.SH "SEE ALSO"
The whole manual starts at README.md, in share/doc/grader.
)";

// Text that roff prints as it stands, even at the start of a line.
std::string roff(const std::string& text) {
  std::string escaped = with_replaced(text, "\\", "\\e");
  escaped = with_replaced(with_replaced(escaped, "-", "\\-"), "'", "\\(aq");
  return "\\&" + escaped;
}

std::string manual_section(const Command& command) {
  const Command::Help& help = command.help;
  std::string usage = "grader " + help.name;
  std::string entries;
  for (const Option& option : command.options) {
    entries += fmt::format(".TP\n\\fB{}\\fR", roff(option.name));
    if (option.is_operand()) {
      const std::string operand = option.name + (option.repeatable ? "..." : "");
      usage += option.required ? " " + operand : " [" + operand + "]";
    } else if (!option.value_name.empty()) {
      entries += fmt::format(" \\fI{}\\fR", roff(option.value_name));
    }
    entries += "\n" + roff(option.help) + ".\n";
  }
  std::string examples;
  for (const std::string& example : help.examples) examples += roff(example) + "\n";
  return fmt::format(".SS \"{}\"\n{}.\n.PP\n.RS\n.EX\n{}.EE\n.RE\n{}", roff(usage),
                     roff(help.summary), examples, entries);
}

ExitStatus print_manual() {
  std::string page = fmt::format(
      ".TH GRADER 1 \"\" Grader\n.nh\n.ad l\n.SH NAME\ngrader \\- {}\n.SH SYNOPSIS\n"
      "\\fBgrader\\fR \\fICOMMAND\\fR [\\fIOPTIONS\\fR]\n.SH COMMANDS\n",
      lower_case(kPurpose));
  for (const auto& command : all_commands()) page += manual_section(command);
  print_result(page + kClosingSections);
  return ExitStatus::kPassed;
}

}  // namespace

Command manual_command() {
  return {
      {"manual", "Print the manual page, in roff", {"grader manual | man -l -"}}, {}, print_manual};
}

}  // namespace grader::cli
