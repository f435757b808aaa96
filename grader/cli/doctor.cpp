#include <nlohmann/json.hpp>

#include "grader/base/encoding.h"
#include "grader/base/text.h"
#include "grader/cli/commands.h"
#include "grader/cli/terminal.h"
#include "grader/cli/workspace.h"
#include "grader/sandbox/isolation.h"

namespace grader {
namespace {

struct Checkup {
  std::vector<LanguageStatus> languages;
  Isolation isolation;
  std::vector<std::string> missing;
  std::string cache;
};

std::string language_line(const LanguageStatus& language) {
  if (!language.fault.empty()) return "MISSING  " + language.fault;
  if (language.tool.empty()) return "ready";
  return fmt::format("ready    {} ({})", language.version, language.tool);
}

std::string isolation_lines(const Isolation& isolation) {
  const auto line = [](const char* what, bool present, const std::string& how, const char* needs) {
    return fmt::format("  {:<11} {}\n", what,
                       present ? "in force " + how : fmt::format("MISSING  needs {}", needs));
  };
  return line("files", isolation.landlock > 0, fmt::format("Landlock ABI {}", isolation.landlock),
              "Linux 5.13 or later with landlock in the kernel's lsm= list") +
         line("network", isolation.seccomp, "seccomp", "a kernel with seccomp filters") +
         line("processes", isolation.referrals, "seccomp notification",
              "Linux 5.7 or later, outside any sandbox that itself uses seccomp notification");
}

std::string checkup_text(const Checkup& checkup) {
  std::string text = "Languages\n";
  for (const LanguageStatus& language : checkup.languages) {
    text += fmt::format("  {:<11} {}\n", language.name, language_line(language));
  }
  text += "\nIsolation\n" + isolation_lines(checkup.isolation);
  if (!checkup.missing.empty()) {
    text += "  Until it is whole, check warns, and grade refuses unless given --no-sandbox.\n";
  }
  return printable(fmt::format("{}\nCache\n  {}\n", text, checkup.cache));
}

std::string checkup_json(const Checkup& checkup) {
  using Json = nlohmann::ordered_json;
  Json languages = Json::array();
  for (const LanguageStatus& language : checkup.languages) {
    languages.push_back({{"name", language.name},
                         {"ready", language.fault.empty()},
                         {"extensions", language.extensions},
                         {"tool", language.tool},
                         {"version", language.version},
                         {"fault", language.fault}});
  }
  const Json report{{"format", 1},
                    {"languages", languages},
                    {"isolation",
                     {{"landlock_abi", checkup.isolation.landlock},
                      {"seccomp", checkup.isolation.seccomp},
                      {"seccomp_notification", checkup.isolation.referrals},
                      {"missing", checkup.missing}}},
                    {"cache", checkup.cache}};
  return report.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

class DoctorCommand : public Command {
 public:
  Help help() const override {
    return {"doctor",
            "Show the languages found, the isolation in force and what to install",
            {"grader doctor"}};
  }

  std::vector<Option> options() override {
    return shared_options(choices_, {"--config", "--format"});
  }

  ExitStatus run() override {
    const Workspace workspace(choices_);
    const Toolchain& toolchain = workspace.toolchain();
    const Checkup checkup{toolchain.languages(), available_isolation(),
                          toolchain.missing_isolation(), toolchain.cache_folder()};
    print_result(choices_.json ? checkup_json(checkup) : checkup_text(checkup));
    return ExitStatus::kPassed;
  }

 private:
  Choices choices_;
};

}  // namespace

std::unique_ptr<Command> doctor_command() { return std::make_unique<DoctorCommand>(); }

}  // namespace grader
