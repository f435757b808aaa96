#pragma once

#include <string>
#include <vector>

#include "grader/cli/command.h"
#include "grader/cli/display.h"
#include "grader/jobs/workspace.h"

namespace grader::cli {

inline constexpr double kLongestBudget = 365 * 24 * 3600;

using jobs::Choices;
using jobs::Workspace;

// `own`, and then the shared options with these names, in this order, filling in `choices`. A name
// in the plural with no dashes stands for a set: "parts" (--reference and its kin), "limits",
// "statements" (--statement, --limits), "searches" (--seed, --budget, --cases), "fixes" (--no-fix,
// --fix-budget), "builds" (--language, --sanitize) and "runs" (--include, --std, --jobs, --fresh,
// --no-sandbox). "--problems" is a --problem that can be repeated, and "results" a required --out.
std::vector<Option> with_shared(std::vector<Option> own, Choices& choices,
                                const std::vector<std::string>& names);

Option switch_option(std::string name, std::string help, bool& target);
Option path_option(std::string name, std::string value_name, std::string help, fs::path& target);
// A required operand.
Option file_operand(std::string name, std::string help, fs::path& target);

// --shard I/N.
Option shard_option(jobs::Shard& target);
// `names` are those of Format, in its order.
Option format_option(Format& target, const std::vector<std::string>& names);

}  // namespace grader::cli
