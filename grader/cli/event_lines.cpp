#include <nlohmann/json.hpp>
#include <set>
#include <utility>

#include "grader/base/stopwatch.h"
#include "grader/base/text.h"
#include "grader/check/findings_json.h"
#include "grader/cli/display.h"
#include "grader/cli/terminal.h"
#include "grader/course/store/class_json.h"
#include "grader/report/github.h"
#include "grader/report/regress_report.h"

namespace grader::cli {
namespace {

class EventLines {
 public:
  void operator()(const jobs::Event& event) {
    std::visit([this](const auto& one) { write(one); }, event);
  }

 private:
  using Json = nlohmann::json;
  static constexpr double kSecondsBetweenProgress = 0.1;

  static void line(const char* event, Json fields) {
    fields["event"] = event;
    const std::string text = fields.dump(-1, ' ', false, Json::error_handler_t::replace);
    print_result(report::json_without_workflow_commands(text) + "\n");
  }

  void write(const jobs::Remark& remark) { line("remark", {{"text", trim(remark.text)}}); }

  void write(const jobs::Phase& phase) {
    if (phase.name == std::string_view("compiling")) {
      inputs_told_.clear();
      fixes_told_ = 0;
    }
    line("phase", {{"phase", phase.name}});
  }

  void write(const jobs::ProgramProgress& now) {
    if (since_progress_ && since_progress_->seconds() < kSecondsBetweenProgress) return;
    since_progress_.emplace();
    line("progress", {{"runs", now.progress.runs}, {"seconds", now.progress.seconds}});
  }

  void write(const jobs::ClassProgress& now) {
    line("progress", {{"done", now.progress.done}, {"total", now.progress.programs}});
  }

  void write(const jobs::FirstCounterexample& first) { tell_once(first.found); }

  void write(const jobs::ProgramReport& report) {
    for (const explain::Counterexample& found : report.findings.counterexamples) tell_once(found);
    if (report.kind == jobs::ProgramReport::Kind::kBeforeFix) return;
    result_ = report::findings_as_json(report.findings, report.style);
    const Json whole = Json::parse(result_);
    for (const Json& fixes = whole.at("fixes"); fixes_told_ < fixes.size(); ++fixes_told_)
      line("fix", {{"fix", fixes[fixes_told_]}});
  }

  void write(const jobs::ClassReport& report) { result_ = course::class_as_json(report.results); }

  void write(const jobs::Checked& checked) {
    line("check", {{"check", report::check_as_json(checked.check)}});
    line("progress", {{"done", checked.done}, {"total", checked.total}});
  }

  void write(const jobs::RegressReport& report) {
    result_ = report::regress_as_json(report.results);
  }

  void write(const jobs::End& end) {
    Json fields{{"status", static_cast<int>(end.status)}};
    if (!result_.empty()) fields["result"] = Json::parse(std::exchange(result_, ""));
    if (!end.error.empty()) fields["error"] = end.error;
    line("result", std::move(fields));
  }

  void tell_once(const explain::Counterexample& found) {
    if (inputs_told_.insert(found.input).second)
      line("counterexample", {{"counterexample", check::counterexample_to_json(found)}});
  }

  std::string result_;  // As --format json prints it.
  std::set<std::string> inputs_told_;
  size_t fixes_told_ = 0;
  std::optional<Stopwatch> since_progress_;
};

}  // namespace

Display event_lines() { return EventLines(); }

}  // namespace grader::cli
