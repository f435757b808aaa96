#include <malloc.h>

#include <clocale>
#include <exception>

#include "grader/base/interrupt.h"
#include "grader/cli/command_line.h"
#include "grader/cli/commands.h"
#include "grader/cli/terminal.h"
#include "grader/sandbox/inherited_limits.h"

namespace grader::cli {
namespace {

ExitStatus run_grader(int argc, const char* const* argv) {
  // libarchive converts names to this locale, and loses those that do not fit it.
  std::setlocale(LC_CTYPE, "C.UTF-8");
  // Large cases come and go, and asking the kernel anew for each costs a tenth of their time.
  ::mallopt(M_MMAP_THRESHOLD, 16 << 20);
  ::mallopt(M_TRIM_THRESHOLD, 32 << 20);
  try {
    sandbox::raise_inherited_limits();
    catch_interrupts();
    const std::vector<Command> commands = all_commands();
    const Command* command = parse_command_line(commands, argc, argv);
    return command == nullptr ? ExitStatus::kPassed : command->run();
  } catch (const std::exception& error) {
    const jobs::End end = jobs::ended_by(error);
    printed_remarks().send(end);
    return end.status;
  }
}

}  // namespace
}  // namespace grader::cli

int main(int argc, char** argv) { return static_cast<int>(grader::cli::run_grader(argc, argv)); }
