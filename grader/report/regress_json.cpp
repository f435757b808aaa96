#include <nlohmann/json.hpp>

#include "grader/base/error.h"
#include "grader/check/findings_json.h"
#include "grader/report/excerpt.h"
#include "grader/report/regress_report.h"

namespace grader::report {
namespace {

nlohmann::json change_as_json(regress::RegressCheck::Change change) {
  if (change == regress::RegressCheck::Change::kNone) return nullptr;
  return change == regress::RegressCheck::Change::kNewlyFailing ? "newly-failing" : "newly-passing";
}

nlohmann::json gap_as_json(const repair::Gap& gap) {
  nlohmann::json object{{"line", gap.changes.front().line},
                        {"input", gap.input},
                        {"verdict", judge::verdict_code(gap.judgement.verdict)},
                        {"expected", gap.judgement.expected.value_or("")}};
  for (const source::LineChange& change : gap.changes)
    object["changes"].push_back(
        {{"line", change.line}, {"removed", change.removed}, {"added", change.added}});
  return object;
}

regress::RegressCheck::Status status_from_json(const nlohmann::json& name,
                                               const std::string& origin) {
  using enum regress::RegressCheck::Status;
  for (const auto status : {kPassed, kFailed, kKnown, kSkipped, kError}) {
    if (name.get<std::string>() == status_name(status)) return status;
  }
  throw UsageError(fmt::format("{}: {} is not a status", origin, name.dump()));
}

regress::EarlierCheck earlier_check(const nlohmann::json& check, const std::string& origin) {
  regress::EarlierCheck earlier{.status = status_from_json(check.at("status"), origin)};
  if (check.contains("case_seconds")) earlier.case_seconds = check.at("case_seconds").get<double>();
  if (check.contains("report")) {
    for (explain::Counterexample& found :
         check::findings_from_json(check.at("report"), origin).counterexamples) {
      earlier.counterexamples.push_back(std::move(found.input));
    }
  }
  return earlier;
}

}  // namespace

nlohmann::json check_as_json(const regress::RegressCheck& check) {
  nlohmann::json object{{"id", check.id()},
                        {"problem", check.problem},
                        {"file", check.file.string()},
                        {"status", status_name(check.status)},
                        {"message", check.message},
                        {"details", check.details},
                        {"known_reason", check.known_reason},
                        {"change", change_as_json(check.change)},
                        {"warnings", check.warnings},
                        {"seconds", check.seconds},
                        {"rerun", shell_command(check.rerun_command)}};
  if (check.case_seconds) object["case_seconds"] = *check.case_seconds;
  if (check.line > 0) object["line"] = check.line;
  if (check.score) object["score"] = *check.score;
  for (const repair::Gap& gap : check.gaps) object["gaps"].push_back(gap_as_json(gap));
  if (check.findings) object["report"] = check::findings_to_json(*check.findings);
  if (check.reach) {
    object["reach"] = {{"lines", check.reach->lines},
                       {"unreached_lines", check.reach->unreached_lines},
                       {"one_way_lines", check.reach->one_way_lines},
                       {"untraced_cases", check.reach->untraced_cases}};
  }
  for (const explain::MistakeCoverage& mistake : check.strength) {
    object["strength"][mistake.id] = mistake.cases;
  }
  return object;
}

std::string regress_as_json(const regress::RegressResults& results) {
  nlohmann::json object{{"format", check::kReportFormat},    {"seed", results.seed},
                        {"seconds", results.seconds},        {"interrupted", results.interrupted},
                        {"checks", nlohmann::json::array()}, {"saved", nlohmann::json::array()}};
  for (const regress::RegressCheck& check : results.checks) {
    object["checks"].push_back(check_as_json(check));
    for (const fs::path& file : check.saved) object["saved"].push_back(file.string());
  }
  return check::json_text(object);
}

void load_baseline(const fs::path& file, regress::Baseline& baseline) {
  const nlohmann::json results = check::parse_versioned_json(read_file(file), file);
  try {
    for (const nlohmann::json& check : results.at("checks")) {
      baseline[check.at("id").get<std::string>()] = earlier_check(check, file);
    }
  } catch (const nlohmann::json::exception& error) {
    throw UsageError(fmt::format("{}: not the JSON of grader regress: {}", file.string(),
                                 check::json_error_cause(error)));
  }
}

void write_regress_files(const regress::RegressResults& results, const fs::path& folder) {
  write_file(folder / "regress.json", regress_as_json(results));
  for (const regress::RegressCheck& check : results.checks) {
    if (!check.findings || check.findings->counterexamples.empty()) continue;
    write_report_files(*check.findings, {.check_command = check.check_command},
                       folder / check.id());
  }
}

}  // namespace grader::report
