#include "grader/report/github.h"

#include <cstdlib>

#include "grader/base/encoding.h"
#include "grader/base/files.h"
#include "grader/base/text.h"
#include "grader/report/excerpt.h"
#include "grader/report/regress_report.h"

namespace grader::report {
namespace {

constexpr size_t kLongestSummaryBlock = 8 << 10;
constexpr size_t kLongestSummaryPart = 300 << 10;

// Makes the text printable, and writes each of `special` by `pattern`, which gets its code.
std::string with_encoded(std::string_view text, std::string_view special, const char* pattern) {
  std::string encoded;
  for (const char c : printable(text)) {
    const bool plain = special.find(c) == std::string_view::npos;
    encoded += plain ? std::string(1, c) : fmt::format(fmt::runtime(pattern), int{c});
  }
  return encoded;
}

std::string annotation(const char* level, const regress::RegressCheck& check,
                       const std::string& message) {
  const auto property = [](const std::string& text) {
    return with_encoded(text, "%\n:,", "%{:02X}");
  };
  // The runner takes the path from the workspace, whatever folder the step works in.
  const std::string workspace = environment_value("GITHUB_WORKSPACE");
  std::string file;
  if (!check.file.empty())
    file = "file=" +
           property(fs::proximate(fs::absolute(check.file), workspace.empty() ? "." : workspace)) +
           ",";
  if (check.line > 0) file += fmt::format("line={},", check.line);
  return fmt::format("::{} {}title={}::{}\n", level, file, property(check.id()),
                     with_encoded(without_workflow_commands(message), "%\n", "%{:02X}"));
}

// Character references stay text in both Markdown and HTML.
std::string markdown_text(std::string_view text) {
  return with_encoded(text, "\n!#$&*:<>@[\\]_`|~", "&#{};");
}

std::string summary_table(const regress::RegressResults& results) {
  std::string rows;
  for (const regress::RegressCheck& check : results.checks) {
    const std::vector<std::string> remarks = check_remarks(check);
    if (check.status == regress::RegressCheck::Status::kPassed && remarks.empty()) continue;
    if (rows.size() > kLongestSummaryPart) break;
    rows += fmt::format("| {} | {} | {} | {} |\n", status_name(check.status),
                        markdown_text(check.id()), markdown_text(clip(check.message, 400)),
                        markdown_text(clip(join(remarks, "; "), 400)));
  }
  if (rows.empty()) return "";
  return "| Status | Check | Result | Remarks |\n|---|---|---|---|\n" + rows + "\n";
}

std::string folded_block(const std::string& title, const std::string& text) {
  return fmt::format("<details><summary>{}</summary><pre>{}</pre></details>\n\n",
                     markdown_text(title), markdown_text(clip(text, kLongestSummaryBlock)));
}

std::string summary_blocks(const regress::RegressResults& results) {
  std::string blocks;
  for (const regress::RegressCheck& check : results.checks) {
    if (blocks.size() > kLongestSummaryPart) return blocks + "The log has the rest.\n";
    if (check.surprising()) blocks += folded_block(check.id(), check_in_full(check, {}));
    std::string strength;
    for (const explain::MistakeCoverage& mistake : check.strength) {
      strength += fmt::format("{:>5}  {}\n", mistake.cases, mistake.id);
    }
    if (strength.empty()) continue;
    blocks += folded_block("Cases that catch each known mistake of " + check.problem, strength);
  }
  return blocks;
}

}  // namespace

bool in_github_actions() {
  const char* value = std::getenv("GITHUB_ACTIONS");
  return value != nullptr && std::string_view(value) == "true";
}

std::string without_workflow_commands(std::string_view text) {
  const std::string lines = with_replaced(text, "##[", "##\\x5b");
  std::string safe;
  // The runner skips any Unicode space before a command, so only ASCII counts as a line's opening.
  bool opened = false;
  for (size_t i = 0; i < lines.size(); ++i) {
    const auto byte = static_cast<unsigned char>(lines[i]);
    safe += !opened && lines.compare(i, 2, "::") == 0 ? "\\x3a" : lines.substr(i, 1);
    opened = byte != '\n' && (opened || (byte > ' ' && byte <= '~'));
  }
  return safe;
}

std::string json_without_workflow_commands(std::string_view json) {
  return with_replaced(json, "##[", "##\\u005b");
}

std::string github_annotations(const regress::RegressResults& results) {
  std::string commands;
  for (const regress::RegressCheck& check : results.checks) {
    if (check.surprising()) {
      const std::string cause(trim(clip(check.message + "\n" + check.details, 2000)));
      commands += annotation("error", check, cause + "\n" + shell_command(check.rerun_command));
    }
    for (const std::string& warning : check.warnings) {
      commands += annotation("warning", check, warning);
    }
  }
  return commands;
}

void append_github_summary(const regress::RegressResults& results) {
  const char* path = std::getenv("GITHUB_STEP_SUMMARY");
  if (path == nullptr || *path == '\0') return;
  append_file(path, fmt::format("### grader regress: {}\n\n{}{}", regress_totals(results),
                                summary_table(results), summary_blocks(results)));
}

}  // namespace grader::report
