#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "grader/cli/command.h"
#include "grader/judge/judge.h"
#include "grader/packages/open.h"

namespace grader::cli {

inline constexpr double kLongestBudget = 365 * 24 * 3600;

// The values of the options that several commands share.
struct Choices {
  std::vector<std::string> problems;
  packages::ProblemParts parts;
  std::optional<packages::Comparison> comparison;
  bool hunts_crashes = false;  // See packages::loose_spec.
  fs::path config;
  bool trusts_config = true;  // False if a results folder named it, and not the user.
  fs::path case_folder;

  std::string language;
  program::ToolchainOptions toolchain;
  judge::LimitOverrides limits;
  std::optional<int> jobs;

  std::optional<uint64_t> seed;
  std::optional<double> budget;
  std::optional<uint64_t> cases;

  bool no_fix = false;
  std::optional<double> fix_budget;

  bool json = false;
  std::optional<Locale> locale;
  fs::path out;

  // The options that decide a verdict, as they were given, for commands that repeat a run.
  std::vector<std::string> judging_words;
};

// The shared options with these names, in this order, filling in `choices`. A name in the plural
// with no dashes stands for a set: "parts" (--reference and its kin), "limits", "searches"
// (--seed, --budget, --cases), "fixes" (--no-fix, --fix-budget), "builds" (--language, --sanitize)
// and "runs" (--include, --std, --jobs, --fresh, --no-sandbox). "--problems" is a --problem that
// can be repeated.
std::vector<Option> shared_options(Choices& choices, const std::vector<std::string>& names);

Option switch_option(std::string name, std::string help, bool& target);
Option path_option(std::string name, std::string value_name, std::string help, fs::path& target);
// A required operand.
Option file_operand(std::string name, std::string help, fs::path& target);

// One of `count` equal parts of some work, numbered from 1.
struct Shard {
  int index = 1;
  int count = 1;

  bool holds(size_t position) const { return static_cast<int>(position % count) == index - 1; }
};

// --shard I/N.
Option shard_option(Shard& target);

}  // namespace grader::cli
