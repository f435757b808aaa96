#include "grader/cli/command_line.h"

#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/cli/commands.h"

namespace grader::cli {
namespace {

using Commands = std::vector<Command>;

void declare_option(CLI::App& parser, const Option& option) {
  const auto take = [option](const std::string& value) {
    try {
      option.take(value);
    } catch (const UsageError& error) {
      throw UsageError(option.name + ": " + error.what());
    }
  };
  if (option.value_name.empty()) {
    parser.add_flag_callback(
        option.name, [take] { take(""); }, option.help);
    return;
  }
  CLI::Option* declared = parser.add_option(
      option.name,
      [take](const CLI::results_t& values) {
        for (const std::string& value : values) take(value);
        return true;
      },
      option.help);
  const bool operand = option.is_operand();
  declared->option_text(operand ? " " : option.value_name)->required(option.required);
  if (option.repeatable) {
    declared->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    if (operand) declared->expected(1, -1)->allow_extra_args();
  }
}

// Advice for an option that only other commands have, or empty.
std::string commands_with(const Commands& commands, const std::string& option) {
  std::vector<std::string> names;
  for (const auto& command : commands) {
    const std::vector<Option>& options = command.options;
    if (std::ranges::count(options, option, &Option::name) > 0) names.push_back(command.help.name);
  }
  return names.empty() ? "" : "; it belongs to " + join(names, ", ");
}

// CLI11 would report a misspelt option only as a stray argument, or as a missing one.
void refuse_unknown_options(const Commands& commands, const std::vector<Option>& options,
                            const std::string& command, const std::vector<std::string>& words) {
  std::vector<std::string> known{"--help", "-h"};
  for (const Option& option : options) known.push_back(option.name);
  for (size_t i = 0; i < words.size() && words[i] != "--"; ++i) {
    if (!words[i].starts_with("-") || words[i] == "-") continue;
    const std::string name = words[i].substr(0, words[i].find('='));
    if (std::find(known.begin(), known.end(), name) == known.end()) {
      std::string advice = commands_with(commands, name);
      if (advice.empty()) advice = suggestion(name, known);
      if (advice.empty()) advice = "; see its --help, or put -- before a file of that name";
      throw UsageError(fmt::format("{} has no option {}{}", command, name, advice));
    }
    const bool value_follows = std::any_of(options.begin(), options.end(), [&](const Option& o) {
      return o.name == words[i] && !o.value_name.empty();
    });
    if (value_follows) ++i;
  }
}

std::string examples_footer(const std::vector<std::string>& examples) {
  return "Examples:\n  " + join(examples, "\n  ");
}

void print_overview(const Commands& commands) {
  std::cout << kPurpose << ".\nUsage: grader COMMAND [OPTIONS]\n\nCommands:\n";
  std::vector<std::string> examples;
  for (const auto& command : commands) {
    const Command::Help& help = command.help;
    std::cout << "  " << std::left << std::setw(12) << help.name << help.summary << '\n';
    examples.push_back(help.examples.front());
  }
  std::cout
      << '\n'
      << examples_footer(examples)
      << "\n\n'grader COMMAND --help' lists a command's options; 'grader --version' gives the "
         "version.\n";
}

const Command& command_named(const Commands& commands, const std::string& name) {
  std::vector<std::string> names;
  for (const auto& command : commands) {
    names.push_back(command.help.name);
    if (names.back() == name) return command;
  }
  const std::string advice = suggestion(name, names);
  throw UsageError("unknown command '" + name + "'" +
                   (advice.empty() ? "; the commands are " + join(names, ", ") : advice));
}

}  // namespace

const Command* parse_command_line(const Commands& commands, int argc, const char* const* argv) {
  if (argc < 2) throw UsageError("no command given; see 'grader --help'");
  const std::string name = argv[1];
  if (name == "--help" || name == "-h" || name == "help") {
    print_overview(commands);
    return nullptr;
  }
  if (name == "--version") {
    std::cout << "grader " GRADER_VERSION "\n";
    return nullptr;
  }
  const Command& command = command_named(commands, name);
  const std::vector<Option>& options = command.options;
  refuse_unknown_options(commands, options, name, {argv + 2, argv + argc});

  CLI::App parser(command.help.summary, "grader " + name);
  parser.footer(examples_footer(command.help.examples));
  for (const Option& option : options) declare_option(parser, option);
  try {
    parser.parse(argc - 1, argv + 1);
  } catch (const CLI::CallForHelp&) {
    std::cout << parser.help();
    return nullptr;
  } catch (const CLI::ParseError& error) {
    throw UsageError(std::string(error.what()) + "; see 'grader " + name + " --help'");
  }
  return &command;
}

}  // namespace grader::cli
