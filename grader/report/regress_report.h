#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "grader/regress/history.h"
#include "grader/regress/results.h"
#include "grader/report/check_report.h"

namespace grader::report {

// "passed", "failed", "known", "skipped" or "error".
std::string_view status_name(regress::RegressCheck::Status status);

// One line, for as soon as the check is made.
std::string check_as_line(const regress::RegressCheck& check, const ReportStyle& style);
// How it compares with the baseline and the list of known failures, and its warnings.
std::vector<std::string> check_remarks(const regress::RegressCheck& check);
// All that is known of a check that did not pass, with the commands that reproduce it.
std::string check_in_full(const regress::RegressCheck& check, ReportStyle style);
// Such as "52 passed, 1 failed, in 40 s with seed 7".
std::string regress_totals(const regress::RegressResults& results);
// What follows those lines: the suites' strength, the failures in full, changes and the totals.
std::string regress_as_text(const regress::RegressResults& results, const ReportStyle& style);

nlohmann::json check_as_json(const regress::RegressCheck& check);
std::string regress_as_json(const regress::RegressResults& results);
// Adds the checks of a file that regress_as_json wrote. Throws UsageError.
void load_baseline(const fs::path& file, regress::Baseline& baseline);
// Writes regress.json, and the files of write_report_files for each program with counterexamples.
void write_regress_files(const regress::RegressResults& results, const fs::path& folder);

std::string regress_as_junit(const regress::RegressResults& results);

}  // namespace grader::report
