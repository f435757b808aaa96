#include "grader/serve/regrade_job.h"

#include <nlohmann/json.hpp>

#include "grader/base/text.h"
#include "grader/course/store/class_folder.h"
#include "grader/course/store/kept_request.h"
#include "grader/course/store/review_log.h"
#include "grader/jobs/grade/adjustments_file.h"
#include "grader/jobs/job.h"
#include "grader/serve/dispatcher.h"
#include "grader/serve/page_events.h"

namespace grader::serve {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Regrade, is_preview, locale, comparison, penalties, dropped,
                                   additions, refreeze, finds_fixes)

namespace {

void copy_part(const fs::path& from, const fs::path& to, const char* part) {
  if (fs::exists(from / part))
    fs::copy(from / part, to / part,
             fs::copy_options::recursive | fs::copy_options::overwrite_existing);
}

void copy_for_preview(const fs::path& results, const fs::path& preview) {
  const Descriptor lock = course::lock_results(results);
  fs::remove_all(preview);
  fs::create_directory(preview);
  for (const char* part : {course::kResultsFile, jobs::kKeptAdjustments, course::kAddedFolder,
                           "suite", "records", "hand-ins"})
    copy_part(results, preview, part);
  if (const auto kept = course::KeptRequest::load(results)) kept->save(preview);
}

jobs::GradeRequest grade_request(const ServeRequest& request, const Regrade& asked,
                                 const fs::path& out) {
  jobs::GradeRequest grade{.choices = request.choices,
                           .penalties = asked.penalties,
                           .changes = {.refreeze = asked.refreeze, .dropped = asked.dropped}};
  grade.choices.out = out;
  grade.choices.locale.reset();
  if (!asked.comparison.empty())
    grade.choices.comparison = packages::Comparison::parse(asked.comparison);
  if (asked.finds_fixes) grade.find_fixes = "yes";
  for (const std::string& file : asked.additions)
    grade.changes.additions.push_back(request.results / file);
  return grade;
}

void log_regrade(const fs::path& results, const Regrade& asked, course::KeptRequest before) {
  std::vector<course::LoggedChange> changes;
  const course::KeptRequest now = course::KeptRequest::load(results).value();
  for (const auto& [option, values] : now.options) {
    if (values != before.options[option])
      changes.push_back({{.column = option}, join(before.options[option], " "), join(values, " ")});
  }
  for (const std::string& file : asked.additions)
    changes.push_back({{.column = "--add-case"}, "", file});
  if (asked.refreeze) changes.push_back({{.column = "--refreeze"}});
  const Descriptor lock = course::lock_results(results);
  if (!changes.empty()) course::add_to_review_log(results, changes);
}

}  // namespace

std::string Regrade::as_text() const { return nlohmann::json(*this).dump(); }

jobs::ExitStatus run_regrade_job(const ServeRequest& request, const fs::path& folder,
                                 const Console& console) {
  const Regrade asked = nlohmann::json::parse(read_file(folder / kOrderFile));
  const fs::path preview = folder.parent_path() / "preview";
  PageEvents page(console.print, {.locale = asked.locale, .folder = preview});
  const jobs::Events events(std::ref(page));
  jobs::End end{};
  try {
    const auto before = course::KeptRequest::load(request.results);
    if (asked.is_preview) {
      copy_for_preview(request.results, preview);
    } else {
      const Descriptor lock = course::lock_results(request.results);
      // So that the programs need not run again, and get the marks that were shown.
      copy_part(preview, request.results, "records");
      fs::remove_all(preview);
    }
    end.status = jobs::perform(
        grade_request(request, asked, asked.is_preview ? preview : request.results), events);
    if (!asked.is_preview)
      log_regrade(request.results, asked, before.value_or(course::KeptRequest()));
  } catch (const std::exception& error) {
    end = jobs::ended_by(error);
  }
  events.send(end);
  return end.status;
}

}  // namespace grader::serve
