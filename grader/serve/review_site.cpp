#include <nlohmann/json.hpp>

#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/check/findings_json.h"
#include "grader/course/store/class_folder.h"
#include "grader/course/store/kept_request.h"
#include "grader/course/store/kept_work.h"
#include "grader/course/zip.h"
#include "grader/jobs/grade/review.h"
#include "grader/report/class_summary.h"
#include "grader/report/review_view.h"
#include "grader/serve/regrade_job.h"
#include "grader/serve/site.h"
#include "grader/serve/submission.h"

namespace grader::serve {
namespace {

using Json = nlohmann::json;

constexpr const char* kFeedbackZip = "feedback.zip";

// Answers the page from the results folder as it is now.
class ReviewDesk {
 public:
  explicit ReviewDesk(const fs::path& folder) : review_(folder) {}

  Json overview(const Json& asked) {
    constexpr size_t kMostLogged = 200;
    review_.refresh();
    Json view = report::review_overview(review_.results(), locale_in(asked));
    auto options =
        course::KeptRequest::load(review_.folder()).value_or(course::KeptRequest()).options;
    std::erase(options["--drop-case"], course::kNobody);
    view.update({{"version", review_.version()},
                 {"needs_grading", review_.needs_grading()},
                 {"comparison", join(options["--compare"], "")},
                 {"dropped", options["--drop-case"]},
                 {"downloads", downloads()},
                 {"log", Json::array()}});
    const std::vector<course::LoggedChange> log = course::read_review_log(review_.folder());
    for (auto change = log.rbegin(); change != log.rend() && view["log"].size() < kMostLogged;
         ++change) {
      const auto& [student, problem, column, at] = change->place;
      view["log"].push_back({{"time", change->time},
                             {"student", student},
                             {"problem", problem},
                             {"column", column},
                             {"at", at},
                             {"before", change->before},
                             {"value", change->after}});
    }
    return view;
  }

  Json student(const Json& asked) {
    review_.refresh();
    const auto& all = review_.results().students;
    const auto found =
        std::ranges::find(all, asked.at("name").get<std::string>(),
                          [](const course::StudentResult& each) { return each.student.name; });
    if (found == all.end()) throw Refusal{404, phrase("There is no such student.")};
    Json view =
        report::review_student(review_.results(), *found, review_.sheet(),
                               course::KeptWork::load(review_.folder()).history, locale_in(asked));
    view["version"] = review_.version();
    return view;
  }

  Json decide(const Json& asked) {
    std::vector<jobs::Decision> decisions;
    for (const Json& each : asked.at("decisions")) {
      decisions.push_back(
          {{each.at("student"), each.value("problem", ""), each.at("column"), each.value("at", "")},
           each.at("value"),
           each.value("adds", false)});
    }
    if (!review_.decide(asked.at("version"), decisions)) throw outdated();
    return overview(asked);
  }

  Reply download(const Json& asked) {
    review_.refresh();
    const std::string name = chosen_value(asked.at("name"), downloads());
    if (name != kFeedbackZip)
      return {.type = "application/octet-stream", .body = read_file(review_.folder() / name)};
    const auto& all = review_.results().students;
    std::vector<std::string> names;
    names.reserve(all.size());
    for (const course::StudentResult& each : all) names.push_back(each.page);
    return {.type = "application/zip", .body = course::zip_archive(names, [&](size_t i) {
                                         return read_file(review_.folder() / names[i]);
                                       })};
  }

  Regrade regrade(const Json& asked) {
    review_.refresh();
    if (asked.at("version") != review_.version()) throw outdated();
    Regrade regrade{.is_preview = asked.at("preview"),
                    .locale = locale_in(asked),
                    .comparison = asked.value("comparison", ""),
                    .dropped = asked.value("dropped", std::vector<std::string>()),
                    .refreeze = asked.value("refreeze", false),
                    .finds_fixes = asked.value("find_fixes", false)};
    if (asked.contains("dropped") && regrade.dropped.empty()) regrade.dropped = {course::kNobody};
    for (const auto& [fault, percent] : asked.value("penalties", std::map<std::string, double>()))
      regrade.penalties.push_back(fmt::format("{}={}", fault, percent));
    const std::vector<report::FoundCase> found = report::found_cases(review_.results());
    for (const size_t place : asked.value("added", std::vector<size_t>())) {
      if (place >= found.size()) throw UsageError("There is no such case to add.");
      regrade.additions.push_back(found[place].file);
    }
    return regrade;
  }

 private:
  static Refusal outdated() {
    return {409, phrase("The marks have changed meanwhile, in another tab or by a run of grade. "
                        "Nothing was saved: look again, and repeat it if it still applies.")};
  }

  std::vector<std::string> downloads() const {
    std::vector<std::string> names{"grades.csv", "canvas.csv", kFeedbackZip};
    if (!review_.results().worksheet.empty()) names.emplace_back(course::kMoodleFile);
    if (review_.results().takes_feedback_archive()) names.emplace_back(course::kMoodleFeedbackFile);
    return names;
  }

  jobs::Review review_;
};

// `answer` gets the request as an object with no key but these.
Site::Route route_for(std::vector<std::string> keys,
                      std::function<void(const std::shared_ptr<Exchange>&, const Json&)> answer) {
  keys.emplace_back("lang");
  return [keys = std::move(keys),
          answer = std::move(answer)](const std::shared_ptr<Exchange>& exchange) {
    try {
      answer(exchange, read_object(exchange->request().body, keys));
    } catch (const Json::exception& error) {
      throw UsageError("The request is malformed: " + check::json_error_cause(error));
    }
  };
}

}  // namespace

Site review_site(const Hosting& hosting) {
  const auto desk = std::make_shared<ReviewDesk>(hosting.request.results);
  Site site{.script = "review.js",
            .largest_body = 4 << 20,
            .jobs = std::make_unique<Dispatcher>(hosting.loop, JobRules{.most_waiting = 4},
                                                 hosting.folder)};
  const Json setup = common_setup(hosting);
  const auto asking = [&](Json (ReviewDesk::*member)(const Json&)) {
    return [desk, member](const auto& exchange, const Json& asked) {
      exchange->reply(json_reply(((*desk).*member)(asked)));
    };
  };
  site.routes = {
      {"/setup", route_for({}, [setup](const auto& exchange,
                                       const Json&) { exchange->reply(json_reply(setup)); })},
      {"/overview", route_for({}, asking(&ReviewDesk::overview))},
      {"/student", route_for({"name"}, asking(&ReviewDesk::student))},
      {"/decide", route_for({"version", "decisions"}, asking(&ReviewDesk::decide))},
      {"/download",
       route_for({"name"}, [desk](const auto& exchange,
                                  const Json& asked) { exchange->reply(desk->download(asked)); })},
      {"/regrade",
       route_for({"browser", "version", "preview", "comparison", "penalties", "dropped", "added",
                  "refreeze", "find_fixes"},
                 [desk, jobs = site.jobs.get()](const auto& exchange, const Json& asked) {
                   jobs->submit(exchange, browser_in(asked), desk->regrade(asked).as_text());
                 })}};
  return site;
}

}  // namespace grader::serve
