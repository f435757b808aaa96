#include "grader/course/placing/candidates.h"

#include <algorithm>

#include "grader/base/hash.h"
#include "grader/course/intake/history.h"
#include "grader/course/intake/names.h"
#include "grader/course/intake/platforms/uploads.h"
#include "grader/course/placing/file_names.h"

namespace grader::course {
namespace {

std::vector<program::OwnFiles::File> shelf_of(const HandIn& latest,
                                              const std::vector<const HandIn*>& older) {
  std::vector<const HandIn*> versions{&latest};
  // What the teacher has taken out of a folder is gone.
  std::ranges::copy_if(older, std::back_inserter(versions), [&](const HandIn* version) {
    return version->origin != latest.origin || version->platform == Platform::kBlackboard;
  });
  std::vector<program::OwnFiles::File> shelf;
  std::set<fs::path> names;
  for (const HandIn* version : versions) {
    for (const HandedFile& file : version->files) {
      const fs::path former =
          version->platform == Platform::kCanvas ? name_before_canvas(file.name) : fs::path();
      const bool is_new = names.insert(file.name).second;
      if (file.copy.empty() || (!is_new && version != &latest)) continue;
      shelf.push_back({file.name, file.copy, former});
      names.insert(former);
    }
  }
  return shelf;
}

std::string hash_of(const program::Source& source) {
  std::string hashes = sha256_of_file(source.file);
  for (const fs::path& companion : source.companions) hashes += sha256_of_file(companion);
  return content_name(hashes);
}

}  // namespace

Candidates::Candidates(const HandIn& hand_in, const std::vector<const HandIn*>& older,
                       const Bench& bench)
    : hand_in_(hand_in), bench_(bench), files_(shelf_of(hand_in, older), bench.toolchain) {
  const std::vector<const Examiner*>& examiners = bench.examiners;
  size_t next = 0;
  for (const HandedFile& file : hand_in.files) {
    if (file.copy.empty()) continue;
    Candidate candidate{next++, &file};
    if (is_header(file.name) || !bench.kinds.is_source(file.copy)) continue;
    const std::string id = problem_of(file, bench.kinds);
    bool from_kit = false;
    for (size_t problem = 0; problem < examiners.size(); ++problem) {
      const BuildRules& rules = examiners[problem]->build_rules();
      if (examiners[problem]->id() == id) candidate.named = problem;
      if (rules.drivers.empty()) continue;
      from_kit |= files_.is_from_kit(candidate.index, rules);
      if (files_.serves_driver(candidate.index, rules)) candidate.serves.insert(problem);
    }
    const bool for_another_problem = !id.empty() && !candidate.named;
    if (!file.chosen_for.empty() || (!from_kit && !for_another_problem))
      list_.push_back(std::move(candidate));
  }
  const size_t most = 16 + 4 * examiners.size();
  std::ranges::stable_sort(list_, std::greater(), [&](const Candidate& one) {
    const HandedFile& file = *one.file;
    return std::tuple(!file.chosen_for.empty(), !one.serves.empty(), files_.can_start(one.index),
                      one.named.has_value(), !looks_set_aside(file.name),
                      natural_key(file.name.string()));
  });
  for (; list_.size() > most; list_.pop_back()) {
    if (files_.can_start(list_.back().index)) untried_.push_back(list_.back().file->name);
  }
  find_helpers();
}

void Candidates::find_helpers() {
  if (list_.size() < 2) return;
  std::set<fs::path> used;
  for (const Candidate& candidate : list_) {
    if (!files_.can_start(candidate.index) && used.contains(candidate.file->copy)) continue;
    for (const program::Source& source : files_.programs(candidate.index))
      used.insert(source.companions.begin(), source.companions.end());
  }
  for (Candidate& candidate : list_)
    candidate.is_helper = used.contains(candidate.file->copy) && !files_.can_start(candidate.index);
}

bool Candidates::serves(size_t candidate, size_t problem) const {
  return list_[candidate].serves.contains(problem);
}

bool Candidates::is_eligible(size_t candidate, size_t problem) const {
  const auto serves_it = [&](const Candidate& one) { return one.serves.contains(problem); };
  const Candidate& own = list_[candidate];
  if (!own.file->chosen_for.empty())
    return own.file->chosen_for.contains(bench_.examiners[problem]->id());
  return std::ranges::any_of(list_, serves_it) ? serves_it(own) : !own.is_helper;
}

const OwnProgram& Candidates::program(size_t candidate, size_t problem) {
  Trial& trial = trials_[{candidate, problem}];
  if (trial.program) return *trial.program;
  const Examiner& examiner = *bench_.examiners[problem];
  std::vector<program::Source> variants =
      files_.programs(list_[candidate].index, examiner.build_rules());
  size_t best = 0;
  for (size_t i = 0; variants.size() > 1 && i < variants.size() && trial.samples != 1; ++i) {
    const double share = examiner.share_of_samples(variants[i]);
    if (share <= trial.samples) continue;
    best = i;
    trial.samples = share;
  }
  return trial.program.emplace(
      OwnProgram{&hand_in_, list_[candidate].file, variants.at(best), hash_of(variants[best])});
}

double Candidates::samples(size_t candidate, size_t problem) {
  if (!is_eligible(candidate, problem)) return 0;
  const program::Source& source = program(candidate, problem).source;
  std::optional<double>& share = trials_[{candidate, problem}].samples;
  return share ? *share : share.emplace(bench_.examiners[problem]->share_of_samples(source));
}

Showing Candidates::showing(size_t candidate, size_t problem) {
  if (!is_eligible(candidate, problem)) return {};
  const program::Source& source = program(candidate, problem).source;
  std::optional<Showing>& shown = trials_[{candidate, problem}].showing;
  return shown ? *shown : shown.emplace(bench_.examiners[problem]->try_suite(source));
}

}  // namespace grader::course
