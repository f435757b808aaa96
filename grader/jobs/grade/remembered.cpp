#include "grader/jobs/grade/remembered.h"

#include <algorithm>
#include <set>

#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/jobs/configuration.h"
#include "grader/program/cache.h"
#include "reference/marble_escape.h"

namespace grader::jobs {
namespace {

using Values = std::vector<std::string>;

std::string whole_path(const fs::path& path) { return fs::weakly_canonical(fs::absolute(path)); }

std::string problem_place(const std::string& problem) {
  return contains(marble::problem_ids(), problem) ? problem : whole_path(problem);
}

// Each kind of option as the values that would give it, and back.
template <typename Value>
Values values_of(const std::optional<Value>& value) {
  return value ? Values{fmt::format("{}", *value)} : Values();
}
Values values_of(const std::optional<packages::Comparison>& how) {
  return how ? Values{how->text()} : Values();
}
Values values_of(const std::optional<Locale>& locale) {
  return locale ? Values{locale_code(*locale)} : Values();
}
Values values_of(const Values& values) { return values; }
Values values_of(const fs::path& path) {
  return path.empty() ? Values() : Values{whole_path(path)};
}
Values values_of(const std::vector<fs::path>& paths) {
  Values values(paths.size());
  std::ranges::transform(paths, values.begin(), whole_path);
  return values;
}

void take_values(const Values& values, std::optional<std::string>& text) { text = values[0]; }
void take_values(const Values& values, std::optional<double>& number) {
  number = number_value(values[0], 0.001, 3600);
}
template <std::integral Number>
void take_values(const Values& values, std::optional<Number>& number) {
  number = integer_value(values[0], 0, INT64_MAX);
}
void take_values(const Values& values, std::optional<packages::Comparison>& how) {
  how = packages::Comparison::parse(values[0]);
}
void take_values(const Values& values, std::optional<Locale>& locale) {
  locale = locale_called(values[0]);
}
void take_values(const Values& values, Values& all) { all = values; }
void take_values(const Values& values, fs::path& path) { path = values[0]; }
void take_values(const Values& values, std::vector<fs::path>& paths) {
  paths.assign(values.begin(), values.end());
}

std::string shown_values(Values values) {
  for (std::string& value : values) {
    if (value.starts_with('/')) value = fs::proximate(value);
  }
  return join(values, " and ");
}

// A results folder may come from someone else, and a configuration can name commands. So one that
// is merely kept there may change them only if this user has named it before.
bool was_ever_named(const std::string& config, bool is_named_now) {
  const program::Cache cache(INT64_MAX);
  const auto mark = [](const fs::path& folder) {
    write_file(folder / "named", "");
    return true;
  };
  const std::string key = "named configuration " + config;
  return (is_named_now ? cache.find_or_make(key, mark) : cache.find(key)).has_value();
}

}  // namespace

// The file as it is now, or as it was if it is gone.
course::KeptRequest::File Remembered::as_it_is_now(course::KeptRequest::File file,
                                                   const fs::path& copy) const {
  if (file.path.empty()) return file;
  if (fs::is_regular_file(file.path)) return {file.path, read_file(file.path)};
  events_.remark(fmt::format("{} is gone, so its copy {} is used",
                             fs::proximate(file.path).string(), copy.string()));
  return file;
}

void Remembered::tell_of_change(const char* what, const course::KeptRequest::File& before,
                                const course::KeptRequest::File& now) const {
  if (now.text == before.text) return;
  events_.remark(
      fmt::format("Changed since the last run: the {}, {}", what,
                  now.path.empty() ? "which is dropped" : fs::proximate(now.path).string()));
}

template <typename Value>
void Remembered::recall(const std::string& option, Value& value) {
  const Values kept =
      before_ && before_->options.contains(option) ? before_->options.at(option) : Values();
  Values given = values_of(value);
  if (given.empty() && !kept.empty() && !request_.forget_options) {
    take_values(given = kept, value);
    recalled_.push_back(option + " " + shown_values(kept));
  } else if (before_ && given != kept) {
    events_.remark(fmt::format("Changed since the last run: {} is {}, and was {}", option,
                               given.empty() ? "dropped" : shown_values(given),
                               kept.empty() ? "not given" : shown_values(kept)));
  }
  if (!given.empty()) now_.options[option] = given;
}

Remembered::Remembered(GradeRequest& request, const Events& events)
    : request_(request), events_(events), before_(course::KeptRequest::load(request.choices.out)) {
  Choices& choices = request.choices;
  if (before_) now_.merged = before_->merged;
  now_.for_gradescope = !request.gradescope.empty();
  recall_assignment();
  recall_config();
  recall("--reveal", request.reveal);
  recall("--hidden-cases", request.hidden_cases);
  recall_penalties();
  recall("--drop-case", request.changes.dropped);
  recall("--find-fixes", request.find_fixes);
  recall("--compare", choices.comparison);
  recall("--seed", choices.seed);
  recall("--case-dir", choices.case_folder);
  recall("--search-cases", request.search_cases);
  recall("--time-limit", choices.limits.time_limit);
  recall("--memory-limit", choices.limits.memory_limit_mb);
  recall("--std", choices.toolchain.standards);
  recall("--include", choices.toolchain.include_folders);
  recall("--lang", choices.locale);
  if (!recalled_.empty())
    events_.remark(fmt::format("Kept in {}: {}", choices.out.string(), join(recalled_, ", ")));
}

// Each fault's is kept until another is given for that fault.
void Remembered::recall_penalties() {
  Values& given = request_.penalties;
  if (before_ && !given.empty() && !request_.forget_options &&
      before_->options.contains("--penalty")) {
    for (const std::string& kept : before_->options.at("--penalty")) {
      const auto is_same_fault = [&](const std::string& each) {
        return each.starts_with(kept.substr(0, kept.find('=') + 1));
      };
      if (std::ranges::none_of(given, is_same_fault)) given.push_back(kept);
    }
  }
  std::ranges::sort(given);
  recall("--penalty", given);
}

void Remembered::recall_assignment() {
  Choices& choices = request_.choices;
  assignment_is_given_ = !request_.assignment.empty();
  if (assignment_is_given_ && !choices.problems.empty())
    throw UsageError("give --problem or --assignment, not both");
  if (assignment_is_given_) {
    now_.assignment = {whole_path(request_.assignment), read_file(request_.assignment)};
  } else if (before_ && !(request_.forget_options && !choices.problems.empty())) {
    now_.assignment =
        as_it_is_now(before_->assignment, course::KeptRequest::assignment_copy(choices.out));
    if (!now_.assignment.path.empty()) {
      recalled_.push_back("--assignment " + shown_values({now_.assignment.path}));
    } else if (choices.problems.empty() && before_->options.contains("--problem")) {
      choices.problems = before_->options.at("--problem");
      recalled_.push_back("--problem " + shown_values(choices.problems));
    }
  }
  if (before_) tell_of_change("assignment", before_->assignment, now_.assignment);
}

void Remembered::recall_config() {
  Choices& choices = request_.choices;
  const fs::path copy = course::KeptRequest::config_copy(choices.out);
  const bool has_kept = before_ && !before_->config.path.empty() && !request_.forget_options;
  const bool has_local = fs::exists(kConfigName);
  if (!choices.config.empty() || (!has_kept && has_local)) {
    const fs::path file = choices.config.empty() ? kConfigName : choices.config;
    now_.config = {whole_path(file), read_file(file)};
    now_.config_was_named = !choices.config.empty() && was_ever_named(now_.config.text, true);
    if (has_kept && now_.config.path == whole_path(copy)) now_.config.path = before_->config.path;
  } else if (has_kept) {
    now_.config = as_it_is_now(before_->config, copy);
    now_.config_was_named = before_->config_was_named;
    choices.config = fs::is_regular_file(now_.config.path) ? fs::proximate(now_.config.path) : copy;
    choices.trusts_config = now_.config_was_named && was_ever_named(now_.config.text, false);
    if (!has_local || whole_path(kConfigName) != now_.config.path) {
      recalled_.push_back(fmt::format("--config {}{}", choices.config.string(),
                                      has_local ? " (in place of ./config.yaml)" : ""));
    }
  }
  if (before_) tell_of_change("configuration", before_->config, now_.config);
}

course::Assignment Remembered::assignment(double max_score) const {
  const Values& problems = request_.choices.problems;
  course::Assignment assignment;
  const course::KeptRequest::File& file = now_.assignment;
  if (file.path.empty()) {
    for (const std::string& problem : problems) assignment.parts.push_back({problem});
    return assignment;
  }
  const fs::path path = assignment_is_given_ ? request_.assignment : fs::proximate(file.path);
  assignment = course::read_assignment(Yaml::parse(file.text, path), path.parent_path(), max_score);
  const auto places = [](const auto& all, auto problem_of) {
    std::set<std::string> found;
    for (const auto& each : all) found.insert(problem_place(std::invoke(problem_of, each)));
    return found;
  };
  if (problems.empty() || places(problems, std::identity()) ==
                              places(assignment.parts, &course::Assignment::Part::problem))
    return assignment;
  throw UsageError(
      fmt::format("{} holds the assignment {}, which has other problems. Give another assignment "
                  "an --out of its own",
                  request_.choices.out.string(), path.string()));
}

// Two weeks' folders can have one name. The same problem keeps its place, or most of its files.
bool Remembered::is_same_problem(const Problem& problem, const std::string& place,
                                 const course::ClassFolder& folder) const {
  const fs::path file = folder.suite_file(problem.info().id);
  if (before_ && before_->options.contains("--problem") &&
      contains(before_->options.at("--problem"), place))
    return true;
  const std::map<std::string, std::string> then = course::FrozenSuite::sources_in(file);
  const std::map<std::string, std::string> now = problem.case_sources();
  const auto is_unchanged = [&](const auto& source) {
    return then.contains(source.first) && then.at(source.first) == source.second;
  };
  const auto unchanged = static_cast<size_t>(std::ranges::count_if(now, is_unchanged));
  const auto earlier = std::ranges::find(folder.earlier().value().problems, problem.info().id,
                                         &course::GradedProblem::id);
  if (unchanged == now.size() || then.empty()) return true;
  // With no kept request, the place may well be the same.
  if (!before_) return unchanged > 0 || earlier->title == problem.info().title;
  return earlier->title == problem.info().title &&
         2 * unchanged > std::min(now.size(), then.size());
}

void Remembered::require_same_assignment(const course::Assignment& assignment,
                                         const AssignedProblems& problems,
                                         const course::ClassFolder& folder) const {
  const std::optional<course::ClassResults>& earlier = folder.earlier();
  if (!earlier) return;
  const std::string out = request_.choices.out;
  if (now_.for_gradescope && (before_ ? !before_->for_gradescope : earlier->students.size() > 1)) {
    throw UsageError(out +
                     " holds a class's results, which --gradescope would replace with one "
                     "submission's; give it an --out of its own");
  }
  const bool same_file =
      before_ && !now_.assignment.path.empty() && before_->assignment.path == now_.assignment.path;
  Values ids;
  Values missing;
  for (const course::GradedProblem& problem : earlier->problems) {
    ids.push_back(problem.id);
    const AssignedProblems::Entry* entry = problems.find(problem.id);
    if (entry == nullptr ||
        !is_same_problem(*entry->problem, problem_place(entry->part.problem), folder))
      missing.push_back(problem.id);
  }
  const bool retitled = !same_file && !earlier->title.empty() && !assignment.title.empty() &&
                        earlier->title != assignment.title;
  // Only an edit of the assignment's own file takes a problem out.
  if (retitled || missing.size() == ids.size() || (!missing.empty() && !same_file)) {
    throw UsageError(
        fmt::format("{} holds the results of another assignment ({}), with its hand-ins and "
                    "adjustments. Give this one an --out of its own",
                    out, retitled ? earlier->title : "problem " + join(ids, ", ")));
  }
  if (problems.entries().size() != ids.size() || !missing.empty())
    events_.remark("Changed since the last run: the problems, which were " + join(ids, ", "));
}

void Remembered::keep_settings_of(const course::ClassResults& earlier,
                                  course::GradingSettings& settings,
                                  course::Assignment& assignment) {
  if (request_.forget_options) return;
  if (now_.assignment.path.empty()) assignment.late_rule = earlier.late_rule;
  if (before_ || settings.reveal == earlier.reveal) return;
  const std::string& level = course::kRevealLevels.at(static_cast<size_t>(earlier.reveal));
  if (request_.reveal)
    return events_.remark(fmt::format("Changed since the last run: --reveal is {}, and was {}",
                                      *request_.reveal, level));
  settings.reveal = earlier.reveal;
  now_.options["--reveal"] = {level};
  events_.remark(fmt::format("Kept in {}: --reveal {}", request_.choices.out.string(), level));
}

void Remembered::save(const AssignedProblems& problems) {
  for (const AssignedProblems::Entry& entry : problems.entries())
    now_.options["--problem"].push_back(problem_place(entry.part.problem));
  now_.save(request_.choices.out);
}

}  // namespace grader::jobs
