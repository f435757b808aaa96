#include "grader/jobs/grade/assigned_problems.h"

#include <fnmatch.h>

#include <algorithm>
#include <set>

#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/course/intake/names.h"
#include "grader/course/placing/file_names.h"
#include "grader/course/store/freezing.h"
#include "reference/marble_escape.h"

namespace grader::jobs {

AssignedProblems::AssignedProblems(const Workspace& workspace, const course::Assignment& assignment)
    : workspace_(workspace) {
  for (const course::Assignment::Part& part : assignment.parts) add(part);
}

void AssignedProblems::add(const course::Assignment::Part& part) {
  Entry entry{part, workspace_.open_problem(part.problem)};
  if (std::ranges::count(entries_, entry.id(), &Entry::id) > 0) {
    throw UsageError("problem " + entry.id() + " is given twice");
  }
  entries_.push_back(std::move(entry));
}

const AssignedProblems::Entry* AssignedProblems::find(const std::string& id) const {
  const auto entry = std::ranges::find(entries_, id, &Entry::id);
  return entry == entries_.end() ? nullptr : &*entry;
}

void AssignedProblems::infer(const std::vector<course::HandIn>& hand_ins, const fs::path& download,
                             const std::optional<course::ClassResults>& earlier) {
  for (const course::GradedProblem& problem :
       earlier ? earlier->problems : std::vector<course::GradedProblem>()) {
    if (!contains(marble::problem_ids(), problem.id)) {
      throw UsageError(fmt::format(
          "the results in --out are for problem {}; give --problem or --assignment once more",
          problem.id));
    }
    add({.problem = problem.id});
  }
  if (!entries_.empty()) return;
  const course::FileKinds kinds = file_kinds();
  std::set<std::string> named;
  for (const course::HandIn& hand_in : hand_ins) {
    for (const course::HandedFile& file : hand_in.files) {
      if (!file.copy.empty() && kinds.is_source(file.copy))
        named.insert(course::problem_of(file, kinds));
    }
  }
  for (const std::string& id : marble::problem_ids()) {
    if (!named.contains(id)) continue;
    workspace_.events().remark(
        fmt::format("Problem {} (from the students' paths; --problem chooses)", id));
    add({.problem = id});
  }
  if (!entries_.empty()) return;
  entries_.push_back({{workspace_.problem_name(download)},
                      workspace_.choose_problem(download, Workspace::Nearby::kNothing)});
}

std::string AssignedProblems::problem_named(const std::string& name) const {
  const Entry* best = nullptr;
  size_t longest = 0;
  for (const Entry& entry : entries_) {
    for (const std::string& pattern : entry.part.files) {
      if (fnmatch(pattern.c_str(), name.c_str(), FNM_CASEFOLD) == 0) return entry.id();
    }
    // A built-in problem's title is a part of its siblings', which problem_in_path tells apart.
    const bool built_in = contains(marble::problem_ids(), entry.id());
    // Of "sum" and "sum2", the longer is the one that "sum2.py" is named after.
    const auto title = course::title_in(name, built_in ? std::vector{entry.id()} : entry.titles());
    if (!title || title->size() < longest) continue;
    // A title that two problems share tells nothing, unless it is the id of one.
    if (title->size() > longest) {
      best = &entry;
    } else if (best == nullptr || !course::name_contains(name, best->id())) {
      best = course::name_contains(name, entry.id()) ? &entry : nullptr;
    }
    longest = title->size();
  }
  if (best != nullptr) return best->id();
  // With one problem set, a title is too often a sibling's to turn a file away for.
  return entries_.size() == 1 ? "" : problem_in_path(fs::path("/") / name);
}

course::FileKinds AssignedProblems::file_kinds() const {
  const auto language_of = [this](const fs::path& name) {
    // By the name alone: the toolchain would look into a file of that name in the current folder.
    return workspace_.toolchain().language_of("/dev/null" / name.filename()).value_or("");
  };
  course::FileKinds kinds{language_of,
                          [this](const std::string& name) { return problem_named(name); },
                          entries_.size() > 1};
  for (const Entry& entry : entries_) kinds.titles[entry.id()] = entry.titles();
  return kinds;
}

const AssignedProblems::Entry& AssignedProblems::entry_for_case(const fs::path& file) const {
  const std::string folder = fs::absolute(file).lexically_normal().parent_path().filename();
  for (const Entry& entry : entries_) {
    if (entries_.size() == 1 || course::safe_file_name(entry.id()) == folder) return entry;
  }
  throw UsageError(fmt::format("--add-case {}: put it in a folder named after its problem, like {}",
                               file.string(), entries_.front().id()));
}

course::FrozenSuite AssignedProblems::freeze(const Entry& entry, const course::ClassFolder& folder,
                                             const SuiteChanges& changes) const {
  const Problem& problem = *entry.problem;
  course::FreezeRequest request{
      .problem = problem,
      .saved = workspace_.saved_cases(problem),
      .suite = [&](uint64_t seed) { return workspace_.suite(problem, seed); },
      .file = folder.suite_file(entry.id()),
      .scratch_file = folder.work() / (".suite-" + course::safe_file_name(entry.id())),
      .added_folder = folder.added_folder(entry.id()),
      .seed = workspace_.choices().seed,
      .refreeze = changes.refreeze,
      .output_limit_mb =
          problem.info().output_limit_mb.value_or(workspace_.toolchain().base_limits().output_mb),
      .jobs = workspace_.jobs(),
      .tell = [this](const std::string& text) { workspace_.events().remark(text); }};
  for (const fs::path& addition : changes.additions) {
    if (&entry_for_case(addition) == &entry)
      request.additions.push_back(problem.validate(read_file(addition), addition));
  }
  return course::frozen_suite(request);
}

std::vector<course::ProblemGrader> AssignedProblems::graders(const course::GradingContext& context,
                                                             const SuiteChanges& changes) const {
  std::vector<course::ProblemGrader> all;
  all.reserve(entries_.size());
  std::set<std::string> unknown(changes.dropped.begin(), changes.dropped.end());
  unknown.erase(course::kNobody);
  for (const Entry& entry : entries_) {
    course::FrozenSuite suite = freeze(entry, context.folder, changes);
    std::erase_if(suite.entries, [&](const course::FrozenSuite::Entry& each) {
      const std::string whole = entry.id() + ":" + each.name;
      const std::string& name =
          entries_.size() > 1 || contains(changes.dropped, whole) ? whole : each.name;
      unknown.erase(name);
      return contains(changes.dropped, name);
    });
    // Anyone with the tool can make the generated cases, and has the built-in ones.
    std::vector<std::string> public_groups{kSampleGroup, kGeneratedGroup, kLargestGroup};
    // A folder of hidden cases may have one of those names.
    for (const SuiteCase& stored : entry.problem->stored_cases()) {
      if (stored.group != kSampleGroup) std::erase(public_groups, stored.group);
    }
    for (const GroupScoring& group : entry.problem->info().default_groups) {
      if (!workspace_.has_own_boards()) public_groups.push_back(group.name);
    }
    all.emplace_back(context, *entry.problem, suite, entry.part.points, std::move(public_groups));
  }
  if (!unknown.empty()) {
    throw UsageError(
        fmt::format("--drop-case: there is no case '{}'. Name it as {}, or give - to drop none",
                    *unknown.begin(), entries_.size() > 1 ? "PROBLEM:NAME" : "results.json does"));
  }
  return all;
}

}  // namespace grader::jobs
