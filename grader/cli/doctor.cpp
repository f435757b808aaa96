#include <nlohmann/json.hpp>

#include "grader/base/encoding.h"
#include "grader/base/text.h"
#include "grader/cli/commands.h"
#include "grader/cli/options.h"
#include "grader/cli/terminal.h"
#include "grader/jobs/isolation_check.h"
#include "grader/sandbox/inherited_limits.h"
#include "grader/sandbox/isolation.h"

namespace grader::cli {
namespace {

struct Checkup {
  std::vector<program::LanguageStatus> languages;
  sandbox::Isolation isolation;
  std::vector<std::string> missing;
  std::string cache;
  std::vector<std::string> removed_limits;
  std::vector<std::string> low_limits;
};

std::string language_line(const program::LanguageStatus& language) {
  if (!language.fault.empty()) {
    return (language.tool.empty() ? "MISSING  " : "BROKEN   ") +
           with_replaced(language.fault, "\n", "\n" + std::string(23, ' '));
  }
  if (language.tool.empty()) return "ready";
  return fmt::format("ready    {} ({})", language.version, language.tool);
}

std::string isolation_lines(const sandbox::Isolation& isolation) {
  const auto line = [](const char* what, bool present, const std::string& how, const char* needs) {
    return fmt::format("  {:<11} {}\n", what,
                       present ? "in force " + how : fmt::format("MISSING  needs {}", needs));
  };
  constexpr const char* kFilters = "a kernel with seccomp filters";
  const std::string files = isolation.separate_user
                                ? "for grade: an unprivileged user, as there is no Landlock"
                                : fmt::format("Landlock ABI {}", isolation.landlock);
  return line("files", isolation.landlock > 0 || isolation.separate_user, files,
              "Linux 5.13 or later with landlock in the kernel's lsm= list, or else root") +
         line("network", isolation.seccomp, "seccomp", kFilters) +
         line("processes", isolation.seccomp,
              isolation.referrals
                  ? "seccomp notification"
                  : "seccomp, without notification: only Java and JavaScript have warm starts",
              kFilters);
}

std::string limit_lines(const Checkup& checkup) {
  std::string text;
  for (const std::string& limit : checkup.removed_limits) text += "  removed     " + limit + "\n";
  for (const std::string& limit : checkup.low_limits) text += "  TOO LOW     " + limit + "\n";
  if (!checkup.low_limits.empty()) {
    text +=
        "  The grader cannot raise these. A failure that one may have caused is a judge error.\n";
  }
  return text.empty() ? "  none in the way\n" : text;
}

std::string checkup_text(const Checkup& checkup) {
  std::string text = "Languages\n";
  for (const program::LanguageStatus& language : checkup.languages) {
    text += fmt::format("  {:<11} {}\n", language.name, language_line(language));
  }
  text += "\nIsolation\n" + isolation_lines(checkup.isolation);
  if (!checkup.missing.empty()) {
    text += "  Until it is whole, check warns, and grade refuses unless given --no-sandbox.\n";
  }
  text += "\nInherited limits\n" + limit_lines(checkup);
  return printable(fmt::format("{}\nCache\n  {}\n", text, checkup.cache));
}

std::string checkup_json(const Checkup& checkup) {
  using Json = nlohmann::ordered_json;
  Json languages = Json::array();
  for (const program::LanguageStatus& language : checkup.languages) {
    languages.push_back({{"name", language.name},
                         {"ready", language.fault.empty()},
                         {"extensions", language.extensions},
                         {"tool", language.tool},
                         {"version", language.version},
                         {"fault", language.fault}});
  }
  const Json report{
      {"format", 1},
      {"languages", languages},
      {"isolation",
       {{"landlock_abi", checkup.isolation.landlock},
        {"seccomp", checkup.isolation.seccomp},
        {"seccomp_notification", checkup.isolation.referrals},
        {"separate_user", checkup.isolation.separate_user},
        {"missing", checkup.missing}}},
      {"inherited_limits", {{"removed", checkup.removed_limits}, {"too_low", checkup.low_limits}}},
      {"cache", checkup.cache}};
  return report.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

class DoctorCommand {
 public:
  std::vector<Option> options() {
    return with_shared({format_option(format_, {"text", "json"})}, choices_, {"--config"});
  }

  ExitStatus run() {
    jobs::use_separate_user(choices_.toolchain);
    const Workspace workspace(choices_, printed_remarks());
    const program::Toolchain& toolchain = workspace.toolchain();
    const Checkup checkup{
        toolchain.languages(true),         sandbox::isolation_with_separate_user(),
        toolchain.missing_isolation(),     toolchain.cache_folder(),
        sandbox::raise_inherited_limits(), toolchain.low_inherited_limits()};
    print_result(format_ == Format::kJson ? checkup_json(checkup) : checkup_text(checkup));
    return ExitStatus::kPassed;
  }

 private:
  Choices choices_;
  Format format_ = Format::kText;
};

}  // namespace

Command doctor_command() {
  return command_of<DoctorCommand>(
      {"doctor",
       "Show the languages found, the isolation in force and what to install",
       {"grader doctor"}});
}

}  // namespace grader::cli
