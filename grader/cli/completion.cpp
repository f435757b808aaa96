// Writes each shell's completion script from the commands' options.

#include <fmt/core.h>

#include "grader/base/text.h"
#include "grader/cli/commands.h"
#include "grader/cli/terminal.h"

namespace grader::cli {
namespace {

// What a shell can offer for a value, going by the name that stands for it in help.
struct Offer {
  explicit Offer(const std::string& value_name)
      : folders(value_name == "DIR"),
        files(value_name == "FILE" || value_name == "CSV" || value_name.ends_with("PATH")),
        words(value_name == lower_case(value_name) ? with_replaced(value_name, "|", " ") : "") {}

  bool folders;
  bool files;
  std::string words;
};

std::string bash_action(const Offer& offer) {
  if (offer.folders) return "compopt -o dirnames";
  return offer.files ? "compopt -o default" : "words=" + shell_quote(offer.words);
}

std::string bash_branches(const Command& command) {
  const std::string& name = command.help.name;
  std::vector<std::string> names{"--help"};
  std::string values;
  Offer operand("");
  for (const Option& option : command.options) {
    if (option.is_operand()) {
      operand = Offer(option.value_name);
      continue;
    }
    names.push_back(option.name);
    if (option.value_name.empty()) continue;
    values += fmt::format("    '{} {} '*) {} ;;\n", name, option.name,
                          bash_action(Offer(option.value_name)));
  }
  return fmt::format("{1}    '{0} '*' -'*) words={2} ;;\n    '{0} '*) {3} ;;\n", name, values,
                     shell_quote(join(names, " ")), bash_action(operand));
}

std::string bash_script() {
  std::string names;
  std::string branches;
  for (const auto& command : all_commands()) {
    names += command.help.name + " ";
    branches += bash_branches(command);
  }
  // Bash makes three words of --option=value.
  return fmt::format(R"sh(_grader() {{
  local words='' before=$3 typed=$2
  [[ $before == = ]] && before=${{COMP_WORDS[COMP_CWORD - 2]}}
  ((COMP_CWORD == 1)) && words='{}--help --version'
  ((COMP_CWORD > 1)) && case "${{COMP_WORDS[1]}} $before ${{typed:0:1}}" in
{}  esac
  COMPREPLY=($(compgen -W "$words" -- "$typed"))
}}
complete -F _grader grader
)sh",
                     names, branches);
}

std::string zsh_specification(const Option& option) {
  const Offer offer(option.value_name);
  std::string action = offer.words.empty() ? " " : "(" + offer.words + ")";
  if (offer.files || offer.folders) action = offer.files ? "_files" : "_files -/";
  const std::string value = fmt::format(":{}:{}", option.value_name, action);
  const char* again = option.repeatable ? "*" : "";
  if (option.is_operand()) return again + value;
  const std::string help = with_replaced(option.help, "]", "\\]");
  return option.value_name.empty() ? fmt::format("{}[{}]", option.name, help)
                                   : fmt::format("{}{}=[{}]{}", again, option.name, help, value);
}

std::string zsh_script() {
  std::string names;
  std::string branches;
  for (const auto& command : all_commands()) {
    const Command::Help& help = command.help;
    names += "    " + shell_quote(help.name + ":" + help.summary) + "\n";
    branches += "    " + help.name + ") _arguments --help";
    for (const Option& option : command.options)
      branches += " \\\n      " + shell_quote(zsh_specification(option));
    branches += " ;;\n";
  }
  // The last line serves both a file on $fpath and one that is sourced.
  return fmt::format(R"sh(#compdef grader
_grader() {{
  local -a names=(
{}  )
  if ((CURRENT == 2)); then _describe command names; return; fi
  shift words
  ((CURRENT--))
  case $words[1] in
{}  esac
}}
if [[ $funcstack[1] == _grader ]]; then _grader "$@"; else compdef _grader grader; fi
)sh",
                     names, branches);
}

std::string fish_script() {
  std::string script = "complete -c grader -f\n";
  for (const auto& command : all_commands()) {
    const Command::Help& help = command.help;
    script += fmt::format("complete -c grader -n __fish_use_subcommand -a {} -d {}\n", help.name,
                          shell_quote(help.summary));
    for (const Option& option : command.options) {
      const Offer offer(option.value_name);
      script += fmt::format("complete -c grader -n '__fish_seen_subcommand_from {}'", help.name);
      if (!option.is_operand()) {
        script += " -l " + option.name.substr(2) + " -d " + shell_quote(option.help);
        if (!option.value_name.empty()) script += offer.files ? " -r" : " -x";
      }
      if (offer.files) script += " -F";
      if (offer.folders) script += " -a '(__fish_complete_directories)'";
      if (!offer.words.empty()) script += " -a " + shell_quote(offer.words);
      script += '\n';
    }
  }
  return script;
}

class CompletionCommand {
 public:
  std::vector<Option> options() {
    return {{.name = "SHELL",
             .value_name = "bash|zsh|fish",
             .help = "bash, zsh or fish",
             .take =
                 [this](const std::string& text) {
                   shell_ = chosen_value(text, {"bash", "zsh", "fish"});
                 },
             .required = true}};
  }

  ExitStatus run() {
    if (shell_ == "bash") print_result(bash_script());
    if (shell_ == "zsh") print_result(zsh_script());
    if (shell_ == "fish") print_result(fish_script());
    return ExitStatus::kPassed;
  }

 private:
  std::string shell_;
};

}  // namespace

Command completion_command() {
  return command_of<CompletionCommand>(
      {"completion", "Print a shell's completion script", {"source <(grader completion bash)"}});
}

}  // namespace grader::cli
