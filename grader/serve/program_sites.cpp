// The check page and the practice page.

#include <malloc.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "grader/base/cores.h"
#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/jobs/isolation_check.h"
#include "grader/jobs/practice.h"
#include "grader/program/language.h"
#include "grader/serve/companion.h"
#include "grader/serve/page_events.h"
#include "grader/serve/page_job.h"
#include "grader/serve/site.h"
#include "grader/serve/submission.h"

namespace grader::serve {
namespace {

using Json = nlohmann::json;

constexpr size_t kLargestCheck = size_t{16} << 20;
constexpr size_t kLargestPractice = 128 << 10;
constexpr int kPracticeSeconds = 60;
constexpr int kPracticeRunsAMinute = 10;

// With the routes that both pages have. `setup` is what else the page is told as it opens.
Site program_site(const Hosting& hosting, Site site, JobRules rules, Menu menu,
                  const std::vector<jobs::ProblemSheet>& sheets, Json setup) {
  setup["largest_request"] = site.largest_body;
  setup.update(common_setup(hosting));
  setup["languages"] = Json::array();
  for (const Menu::Language& language : menu.languages) setup["languages"].push_back(language.name);
  for (const jobs::ProblemSheet& sheet : sheets) {
    menu.problems.push_back({sheet.name, sheet.cases});
    setup["problems"].push_back(
        {{"title", {{"en", sheet.title.english}, {"ko", sheet.title.in(Locale::kKorean)}}},
         {"blocks", blocks_as_json(sheet.statement)},
         {"samples", samples_as_json(sheet.samples)},
         {"seconds", sheet.limits.cpu_seconds},
         {"megabytes", sheet.limits.memory_mb}});
  }
  write_file(hosting.folder / kMenuFile, menu.as_json().dump());
  site.jobs = std::make_unique<Dispatcher>(hosting.loop, std::move(rules), hosting.folder);
  Dispatcher& jobs = *site.jobs;
  site.routes["/setup"] = [reply = json_reply(setup)](const auto& exchange) {
    exchange->reply(reply);
  };
  site.routes["/run"] = [&jobs, menu](const auto& exchange) {
    std::string body = std::move(exchange->request().body);
    const std::string browser = read_submission(body, menu).browser;
    jobs.submit(exchange, browser, std::move(body));
  };
  site.routes["/text"] = [](const auto& exchange) {
    exchange->reply(json_reply(text_of_file(exchange->request().body)));
  };
  site.routes["/stop"] = [&jobs](const auto& exchange) {
    jobs.stop(browser_in(read_object(exchange->request().body, {"browser"})));
    exchange->reply(json_reply(Json::object()));
  };
  return site;
}

// What the extension sent last waits here until a page asks for it.
void listen_to_companion(const Hosting& hosting, Site& site) {
  const auto latest = std::make_shared<Json>();
  site.routes["/companion"] = [latest](const auto& exchange) {
    exchange->reply(json_reply(std::exchange(*latest, {})));
  };
  const auto remark = [&hosting](std::string_view text) { hosting.console.remarks.remark(text); };
  const auto take = [latest](const packages::CompanionPost& post) {
    std::vector<statement::Example> samples;
    for (const packages::NewProblem::Sample& sample : post.problem.samples)
      samples.push_back({sample.input, sample.answer.value_or("")});
    *latest = {{"title", post.problem.title},
               {"seconds", post.problem.time_limit},
               {"megabytes", post.problem.memory_limit_mb},
               {"samples", samples_as_json(samples)},
               {"interactive", post.interactive}};
  };
  const std::optional<uint16_t> port = hosting.request.companion_port;
  try {
    site.companion = std::make_unique<Listener>(
        hosting.loop, "127.0.0.1", port.value_or(kCompanionPort), companion_service(remark, take));
    site.remarks.push_back(fmt::format(
        "Competitive Companion's button fills the page in (port {}).", site.companion->port()));
  } catch (const UsageError& error) {
    if (port) throw;
    site.remarks.push_back(
        fmt::format("Competitive Companion cannot fill the page in: {}.", error.what()));
  }
}

// Each has cores of its own, unless there are more places than cores.
std::vector<std::vector<int>> places_for(int jobs) {
  const std::vector<int> cores = allowed_cores();
  std::vector<std::vector<int>> places(jobs);
  for (size_t i = 0; i < cores.size() && places.size() <= cores.size(); ++i)
    places[i % places.size()].push_back(cores[i]);
  return places;
}

}  // namespace

Site check_site(const Hosting& hosting) {
  const jobs::Workspace workspace(hosting.request.choices, hosting.console.remarks);
  std::vector<jobs::ProblemSheet> sheets;
  for (const std::string& name : workspace.choices().problems)
    sheets.push_back(jobs::sheet_of(workspace, name, *workspace.open_problem(name)));
  const bool has_own = !sheets.empty();
  for (jobs::ProblemSheet& sheet : jobs::built_in_sheets(workspace)) {
    if (!contains(workspace.choices().problems, sheet.name)) sheets.push_back(std::move(sheet));
  }
  Menu menu;
  for (const program::Language& language :
       program::read_languages(workspace.config().at("languages"))) {
    if (!language.extensions.empty())
      menu.languages.push_back({language.name, language.extensions[0]});
  }
  Site site = program_site(hosting, {"check.js", kLargestCheck}, {.most_waiting = 8}, menu, sheets,
                           {{"opens_with_problem", has_own}});
  listen_to_companion(hosting, site);
  return site;
}

Site practice_site(const Hosting& hosting) {
  const ServeRequest& request = hosting.request;
  jobs::Choices choices = request.choices;
  choices.heeds_include_variables = false;
  jobs::require_isolation(choices, {}, hosting.console.remarks);
  Menu menu{.is_practice = true};
  const int seconds =
      std::max(1, static_cast<int>(std::ceil(choices.budget.value_or(kPracticeSeconds))));
  JobRules rules{.seconds = seconds, .jobs_a_minute = kPracticeRunsAMinute};
  std::vector<jobs::ProblemSheet> sheets;
  {
    const jobs::Workspace workspace(choices, hosting.console.remarks);
    sheets = jobs::prepare_practice(workspace, request.practice, hosting.folder / "cases");
    for (const program::LanguageStatus& language : workspace.toolchain().languages()) {
      if (language.fault.empty() && !language.extensions.empty())
        menu.languages.push_back({language.name, language.extensions[0]});
    }
    rules.places = places_for(workspace.jobs());
  }
  ::malloc_trim(0);
  return program_site(hosting, {"practice.js", kLargestPractice}, rules, menu, sheets,
                      {{"seconds", seconds}, {"runs_a_minute", kPracticeRunsAMinute}});
}

}  // namespace grader::serve
