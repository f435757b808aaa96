#include "grader/serve/page_job.h"

#include <nlohmann/json.hpp>

#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/jobs/job.h"
#include "grader/jobs/workspace.h"
#include "grader/sandbox/run_gate.h"
#include "grader/serve/dispatcher.h"
#include "grader/serve/page_events.h"
#include "grader/serve/submission.h"

namespace grader::serve {
namespace {

fs::path saved(const fs::path& file, std::string_view text) {
  write_file(file, text);
  return file;
}

fs::path saved(const fs::path& stem, const Submission::Program& program) {
  return saved(stem.string() + program.language.extension, program.text);
}

// The server's own choices, with the submission's texts as files in `folder`.
jobs::Choices choices_for(jobs::Choices choices, const Submission& sent, const fs::path& folder) {
  choices.locale = sent.locale;
  choices.toolchain.pasted_folder = folder;
  choices.problems.clear();
  if (sent.problem) choices.problems = {sent.problem->name};
  if (sent.program) choices.language = sent.program->language.name;
  choices.hunts_crashes = true;
  if (sent.reference) choices.parts.reference = saved(folder / "accepted", *sent.reference);
  if (!trim(sent.statement).empty())
    choices.statement = saved(folder / "statement", sent.statement);
  for (size_t i = 0; i < sent.samples.size(); ++i) {
    choices.parts.tests = folder / "samples";
    const std::string stem = choices.parts.tests / std::to_string(i + 1);
    saved(stem + ".in", sent.samples[i].input);
    if (!trim(sent.samples[i].answer).empty()) saved(stem + ".out", sent.samples[i].answer);
  }
  choices.input_limits = sent.limits;
  choices.parts.time_limit = sent.time_limit;
  choices.parts.memory_limit_mb = sent.memory_limit_mb;
  if (!sent.problem && choices.statement.empty() && sent.samples.empty()) {
    throw UsageError(
        phrase("Paste the statement, add a sample, or pick a problem.").in(sent.locale));
  }
  return choices;
}

// What the statement says, before any program is run.
void read_problem(jobs::Choices choices, const PageEvents& page, const jobs::Events& events) {
  const jobs::Workspace workspace(std::move(choices), events);
  if (const auto& file = workspace.statement()) {
    page.tell("statement", {{"blocks", blocks_as_json(file->content.blocks)},
                            {"examples", file->content.examples.size()}});
  }
  page.tell_rules(workspace.choose_problem({})->inferred_rules().value_or(InputRules()));
}

}  // namespace

jobs::ExitStatus run_page_job(ServeRequest request, const fs::path& folder,
                              const Console& console) {
  const Menu menu =
      Menu::from_json(nlohmann::json::parse(read_file(folder.parent_path() / kMenuFile)));
  const Submission sent = read_submission(read_file(folder / kOrderFile), menu);
  fs::remove(folder / kOrderFile);
  PageEvents::Audience audience{.locale = sent.locale, .folder = folder};
  if (menu.is_practice) audience.teacher = [&](auto text) { console.remarks.remark(text); };
  PageEvents page(console.print, audience);
  const jobs::Events events(std::ref(page));
  jobs::End end{};
  try {
    jobs::Choices choices = choices_for(std::move(request.choices), sent, folder);
    if (!sent.program) {
      read_problem(std::move(choices), page, events);
    } else if (const fs::path file = saved(folder / "program", *sent.program); menu.is_practice) {
      sandbox::RunGate::shared().share_through(folder.parent_path());
      choices.jobs = 1;
      return jobs::run(jobs::PracticeRequest{choices, file, sent.problem->cases, request.reveal},
                       events);
    } else {
      const fs::path input = sent.input ? saved(folder / "input", *sent.input) : fs::path();
      return jobs::run(jobs::CheckRequest{choices, file, input, sent.earlier}, events);
    }
  } catch (const std::exception& error) {
    end = jobs::ended_by(error);
  }
  events.send(end);
  return end.status;
}

}  // namespace grader::serve
