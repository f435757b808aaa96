#include "grader/course/store/freezing.h"

#include <algorithm>

#include "grader/base/encoding.h"
#include "grader/base/error.h"
#include "grader/base/hash.h"
#include "grader/base/pool.h"
#include "grader/base/text.h"
#include "grader/judge/audit.h"

namespace grader::course {
namespace {

using Sources = std::map<std::string, std::string>;

constexpr std::string_view kAddedPrefix = "added ";

std::string first_few(std::vector<std::string> items, std::string_view separator) {
  constexpr size_t kMost = 8;
  if (const size_t count = items.size(); count > kMost) {
    items.resize(kMost);
    items.push_back(fmt::format("and {} more", count - kMost));
  }
  return join(items, separator);
}

[[noreturn]] void refuse_problem(const Problem& problem, const std::vector<std::string>& faults,
                                 std::string_view remedy) {
  throw HarnessError(
      fmt::format("problem {} would fail a right program, so nobody was graded:\n  {}\n{}",
                  problem.info().id, first_few(faults, "\n  "), remedy));
}

void audit_problem(const FreezeRequest& request) {
  std::vector<std::string> faults;
  for (const judge::Inspection& stored :
       judge::inspect_stored_cases(request.problem, request.saved, request.jobs)) {
    if (!stored.fault.empty()) faults.push_back(stored.fault);
  }
  if (!faults.empty())
    refuse_problem(request.problem, faults,
                   "Correct the case, the reference or the description, and grade again.");
  const std::string overruled = request.problem.jury_faults();
  if (overruled.empty()) return;
  request.tell(
      "Warning: the package's own answers count, although an accepted program contradicts them:\n "
      " " +
      with_replaced(trim(overruled), "\n", "\n  "));
}

Sources current_sources(const FreezeRequest& request) {
  Sources sources;
  for (const auto& [name, hash] : request.problem.case_sources()) sources[valid_utf8(name)] = hash;
  for (const Case& saved : request.saved)
    sources["saved case " + valid_utf8(fs::path(saved.name).filename().string())] =
        content_name(saved.input);
  return sources;
}

// The first release kept no hashes, so its cases themselves are compared with the stored ones.
Sources inferred_sources(const FreezeRequest& request, const FrozenSuite& suite) {
  Sources sources = current_sources(request);
  const auto mark_changed = [&](const std::string& name, bool input) {
    for (auto& [file, hash] : sources) {
      if (fs::path(file).replace_extension().string().ends_with(name) &&
          file.ends_with(".in") == input)
        hash.clear();
    }
  };
  for (const SuiteCase& place : request.problem.stored_cases()) {
    const Case now = place.make().value();
    const auto entry = std::ranges::find(suite.entries, now.name, &FrozenSuite::Entry::name);
    const Case then = entry == suite.entries.end() ? Case() : suite.read(*entry);
    if (now.answer != then.answer) mark_changed(now.name, false);
    if (now.input != then.input && request.problem.validate_stored(now) != then.input &&
        request.problem.validate(now.input, now.name) != then.input)
      mark_changed(now.name, true);
  }
  return sources;
}

std::vector<std::string> differences(const Sources& then, const Sources& now) {
  std::vector<std::string> changes;
  for (const auto& [name, hash] : now) {
    if (!then.contains(name)) {
      changes.push_back(name + " is new");
    } else if (then.at(name) != hash) {
      changes.push_back(name + " has changed");
    }
  }
  for (const auto& [name, hash] : then) {
    if (!now.contains(name)) changes.push_back(name + " is gone");
  }
  return changes;
}

// A suite that came without the folder of added inputs fills it.
void keep_added(const FreezeRequest& request, const FrozenSuite& suite) {
  if (fs::exists(request.added_folder)) return;
  for (const FrozenSuite::Entry& entry : suite.entries) {
    if (entry.name.starts_with(kAddedPrefix))
      write_file(request.added_folder / (entry.input_hash + ".in"), suite.read(entry).input);
  }
}

uint64_t seed_for_new_suite(const FreezeRequest& request) {
  if (!fs::exists(request.file)) return request.seed.value_or(kFixedSuiteSeed);
  try {
    const FrozenSuite replaced = FrozenSuite::load(request.file, request.scratch_file);
    keep_added(request, replaced);
    return request.seed.value_or(replaced.seed);
  } catch (const UsageError&) {
    return request.seed.value_or(kFixedSuiteSeed);  // Damage is one reason to replace it.
  }
}

FrozenSuite reopened(const FreezeRequest& request, bool& changed) {
  FrozenSuite suite = FrozenSuite::load(request.file, request.scratch_file);
  if (request.seed && request.seed != suite.seed) {
    throw UsageError(request.file.string() +
                     " was frozen with another --seed; --refreeze replaces it");
  }
  keep_added(request, suite);
  if (request.problem.info().inputs_guessed &&
      std::ranges::count(suite.entries, kGeneratedGroup, &FrozenSuite::Entry::group) > 0) {
    request.tell(
        "Warning: the frozen suite has cases that were made from that guess. They count until you "
        "grade with --refreeze.");
  }
  request.tell(fmt::format("Using the suite frozen in {}", request.file.string()));
  const Sources now = current_sources(request);
  const std::string& fingerprint = request.problem.info().fingerprint;
  if (suite.sources != now || suite.fingerprint != fingerprint) audit_problem(request);
  changed = !suite.sources || suite.fingerprint != fingerprint;
  if (!suite.sources) suite.sources = inferred_sources(request, suite);
  suite.fingerprint = fingerprint;
  if (const auto changes = differences(*suite.sources, now); !changes.empty()) {
    request.tell(fmt::format(
        "Warning: since the suite was frozen, {}. The frozen cases and answers still count. To "
        "adopt the changes, grade again with --refreeze.",
        first_few(changes, ", ")));
  }
  return suite;
}

FrozenSuite newly_made(const FreezeRequest& request) {
  audit_problem(request);
  const uint64_t seed = seed_for_new_suite(request);
  FrozenSuite suite(request.scratch_file);
  suite.seed = seed;
  suite.sources = current_sources(request);
  suite.fingerprint = request.problem.info().fingerprint;
  for (const SuiteCase& place : request.suite(suite.seed)) {
    if (const std::optional<Case> test = place.make()) suite.entries.push_back(suite.store(*test));
  }
  return suite;
}

// Returns whether any case lacked an answer.
bool fill_in_answers(const FreezeRequest& request, FrozenSuite& suite) {
  std::vector<FrozenSuite::Entry*> open;
  for (FrozenSuite::Entry& entry : suite.entries) {
    if (!entry.answer && !entry.unanswerable) open.push_back(&entry);
  }
  run_each(request.jobs, open.size(), [&](size_t index) {
    Case test = suite.read(*open[index]);
    test.answer = request.problem.solve(test.input);
    test.unanswerable = !test.answer;
    *open[index] = suite.store(test);
  });
  return !open.empty();
}

void require_passable(const FreezeRequest& request, const FrozenSuite& suite) {
  if (suite.marked_entries().empty()) {
    throw HarnessError(fmt::format(
        "problem {}: the reference answered none of the cases within its limits, so nobody was "
        "graded; make it faster, or raise limits.reference_time in problem.yaml",
        request.problem.info().id));
  }
  std::vector<std::string> faults;
  for (const FrozenSuite::Entry& entry : suite.entries) {
    if (!entry.answer || entry.answer->bytes <= static_cast<uint64_t>(request.output_limit_mb)
                                                    << 20)
      continue;
    std::string place = "the answer to " + entry.name;
    for (const auto& [file, hash] : suite.sources.value()) {
      if (file == entry.name + ".out" || file == entry.name + ".ans") place = file;
    }
    faults.push_back(fmt::format("{} has {} bytes, over the output limit of {} MB", place,
                                 with_commas(entry.answer->bytes), request.output_limit_mb));
  }
  if (!faults.empty())
    refuse_problem(request.problem, faults,
                   "Raise limits.output in problem.yaml, and grade again.");
}

}  // namespace

FrozenSuite frozen_suite(const FreezeRequest& request) {
  for (const std::string& warning : request.problem.info().warnings)
    request.tell("Warning: " + warning);
  bool changed = true;
  const bool is_new = request.refreeze || !fs::exists(request.file);
  FrozenSuite suite = is_new ? newly_made(request) : reopened(request, changed);
  const auto add = [&](const std::string& input) {
    const std::string hash = content_name(input);
    if (std::ranges::count(suite.entries, hash, &FrozenSuite::Entry::input_hash) == 0)
      suite.entries.push_back(suite.store({std::string(kAddedPrefix) + hash, kSavedGroup, input}));
  };
  for (const fs::path& file : visible_entries(request.added_folder)) {
    if (is_new) add(request.problem.validate(read_file(file), file));
  }
  for (const std::string& input : request.additions) add(input);
  changed |= fill_in_answers(request, suite);
  require_passable(request, suite);
  for (const std::string& input : request.additions)
    write_file(request.added_folder / (content_name(input) + ".in"), input);
  if (changed) suite.save(request.file);
  return suite;
}

}  // namespace grader::course
