#include "grader/repair/fix_search.h"

#include <algorithm>
#include <list>
#include <mutex>

#include "grader/base/encoding.h"
#include "grader/base/error.h"
#include "grader/base/pool.h"
#include "grader/repair/edit_queue.h"
#include "grader/repair/fix_tester.h"
#include "grader/repair/screening.h"
#include "grader/repair/watcher.h"

namespace grader::repair {
namespace {

constexpr size_t kMostEditsInAFix = 4;

// The user's source, or that with edits which each mend some of its failures.
struct Variant {
  Variant(const Editable& program, const ScreeningSet& cases, std::string text)
      : outline(std::move(text), program.file.dialect), baseline(program, cases, outline) {}

  const source::Outline outline;
  Baseline baseline;
  std::optional<EditQueue> queue;
  std::optional<Watcher> watcher;
  // How many screening cases there were when it last built edits, and how often it has.
  size_t cases_watched = 0;
  int watches = 0;
  // What is left of the last round.
  std::vector<EditBatch> batches;
  std::vector<const source::Edit*> edits_made;
  // Edits that help but are not enough, the most promising last.
  std::vector<Screened> leads;
  // The other leads of the variant that it was made from, since two of them often make a fix.
  std::vector<source::Edit> promising;
  // Its nth round falls due at n times this, and the round that is due first goes next.
  double stride = 1;
  bool silences = false;
  int rounds = 0;
  int children = 0;
  bool finished = false;
};

// The order in which edits that passed are preferred. A patch of few lines is easier to understand,
// and so is an edit that silences openly.
double distrusted_cost(const Screened& result) {
  constexpr double kCostOfALine = 0.3;
  double cost = result.edit->cost + result.straying.value_or(0) +
                (!result.silences        ? 0
                 : result.edit->silences ? 1.5
                                         : 2.5);
  for (const source::Replacement& part : result.edit->parts)
    cost += kCostOfALine * static_cast<double>(1 + std::ranges::count(part.text, '\n'));
  // Among equals the first in the file wins, which is a helper rather than its call.
  return cost + 1e-9 * static_cast<double>(result.edit->parts.front().begin);
}

double lead_cost(const Screened& lead) {
  return distrusted_cost(lead) - (lead.mends ? 6 : 8) * lead.progress;
}

// The same edit, for the text that `made` leaves.
source::Edit moved_past(source::Edit edit, const source::Edit& made) {
  for (source::Replacement& part : edit.parts) {
    const size_t begin = part.begin;
    for (const source::Replacement& before : made.parts) {
      if (before.end > begin) break;
      part.begin = part.begin + before.text.size() - (before.end - before.begin);
    }
    part.end = part.end + part.begin - begin;
  }
  return edit;
}

// As in "sol.cpp:17", or else 0.
int first_line_named(const std::string& report, const std::string& file) {
  const size_t place = report.find(file + ":");
  return place == report.npos ? 0 : std::atoi(report.c_str() + place + file.size() + 1);
}

class FixSearch {
 public:
  FixSearch(search::Executor& executor, const Editable& program, const PriorRuns& prior,
            const RepairPlan& plan, RepairResult& result, const std::function<void()>& on_first_fix)
      : executor_(executor),
        program_(program),
        plan_(plan),
        result_(result),
        text_(decode_text(program.file.saved)),
        faulty_line_(first_line_named(prior.sanitizer_report, program.file.name)),
        cases_{screening_entries(executor.problem(), executor.log(), prior),
               std::min(1.0, 3 * executor.short_time_share(prior.failure_seconds)) *
                   executor.runner().time_limit()},
        tester_(executor, program, plan, prior, cases_, result, [this, &on_first_fix] {
          result_.fix_seconds = clock_.seconds();
          on_first_fix();
        }) {}

  void run() {
    if (cases_.entries.empty() || !cases_.entries.front().failing) return;
    variants_.emplace_back(program_, cases_, text_);
    while (result_.fixes.empty() && !screening_.spent()) {
      Variant* variant = next_variant();
      if (variant == nullptr) break;
      try {
        advance(*variant);
      } catch (const OutOfTime&) {
        break;
      } catch (const HarnessError&) {
        variant->finished = true;  // The verdict stands, whatever an edited program upset.
      }
    }
    if (!result_.fixes.empty()) return;
    result_.fix_seconds = clock_.seconds();
    if (result_.unfinished_fix) return;
    try {
      result_.suspect = tester_.line_that_mends_most(variants_.front().baseline, best_lead_);
      // An edit that mends them all fell short only of screening's slower build and tight limits.
      if (result_.suspect && result_.suspect->failures == result_.suspect->of)
        tester_.try_text(source::applied(text_, best_lead_.edit->parts), {best_lead_.edit}, false);
    } catch (const OutOfTime&) {
      result_.suspect.reset();
    } catch (const HarnessError&) {
      result_.suspect.reset();
    }
    if (!result_.fixes.empty() || result_.unfinished_fix) return result_.suspect.reset();
    if (!result_.suspect) result_.suspect = variants_.front().baseline.line_of_failures_only();
    if (result_.suspect) result_.source_text = text_;
  }

 private:
  bool has_time() const { return screening_.seconds_left() > 0; }

  static double child_stride(const Variant& parent) {
    return parent.stride * (parent.edits_made.empty() ? 2.5 : 1.2) * (1 + parent.children);
  }

  // The variant that is most owed a round, which may be a new one made from a lead.
  Variant* next_variant() {
    Variant* best = nullptr;
    bool as_parent = false;
    double least = 0;
    for (Variant& variant : variants_) {
      for (const bool parent : {false, true}) {
        if (parent ? variant.leads.empty() || variant.edits_made.size() + 1 == kMostEditsInAFix
                   : variant.finished)
          continue;
        const double due = parent ? child_stride(variant) : variant.stride * (1 + variant.rounds);
        if (best != nullptr && due >= least) continue;
        std::tie(best, as_parent, least) = std::tuple(&variant, parent, due);
      }
    }
    if (!as_parent) return best;
    const source::Edit* edit = best->leads.back().edit;
    const bool silences = best->silences || best->leads.back().silences;
    best->leads.pop_back();
    Variant& child = variants_.emplace_back(program_, cases_,
                                            source::applied(best->outline.text(), edit->parts));
    child.stride = least;
    child.silences = silences;
    child.edits_made = best->edits_made;
    child.edits_made.push_back(edit);
    for (const Screened& lead : best->leads)
      child.promising.push_back(moved_past(*lead.edit, *edit));
    ++best->children;
    return &child;
  }

  void advance(Variant& variant) {
    variant.baseline.update(executor_.jobs(), plan_);
    variant.finished = variant.baseline.failures().empty();
    if (variant.finished) return;
    if (!variant.queue)
      variant.queue.emplace(variant.outline, variant.baseline, program_.file.is_called,
                            variant.promising, variant.edits_made.empty() ? faulty_line_ : 0);
    std::vector<Screened> candidates;
    if (variant.batches.empty() && is_watch_due(variant)) variant.batches = watched_round(variant);
    if (variant.batches.empty()) {
      variant.batches = variant.queue->next_round(screening_.runs_left());
      ++variant.rounds;
    }
    for (Screened& each : screen_batches(variant))
      (each.candidate ? candidates : variant.leads).push_back(std::move(each));
    std::ranges::stable_sort(candidates, {}, distrusted_cost);
    demote_strays(variant, candidates);
    try_candidates(variant, candidates);
    variant.finished = variant.batches.empty() && variant.queue->empty() && !is_watch_due(variant);
    std::ranges::stable_sort(variant.leads, std::greater(), lead_cost);
    if (&variant != &variants_.front()) return;
    for (const Screened& lead : variant.leads) {
      if (!lead.mends || lead.silences || lead.progress < best_lead_.progress) continue;
      if (best_lead_.edit == nullptr || lead.progress > best_lead_.progress ||
          lead_cost(lead) < lead_cost(best_lead_))
        best_lead_ = lead;
    }
  }

  // The likeliest small edits come first, since a special case may only hide what one of them
  // mends.
  bool is_watch_due(const Variant& variant) const {
    constexpr int kRoundsBefore = 4;
    constexpr int kMostWatches = 6;
    const bool is_late =
        plan_.limit == RepairPlan::Limit::kTime && clock_.seconds() > plan_.fix_seconds / 3;
    return &variant == &variants_.front() && variant.baseline.allows_schemas() &&
           variant.cases_watched != cases_.entries.size() && variant.watches < kMostWatches &&
           (variant.rounds >= kRoundsBefore || is_late || variant.queue.value().empty());
  }

  std::vector<EditBatch> watched_round(Variant& variant) {
    variant.cases_watched = cases_.entries.size();
    ++variant.watches;
    if (!variant.watcher) variant.watcher.emplace(program_, variant.outline);
    EditBatch batch{variant.watcher->new_edits(variant.baseline, executor_.jobs(), screening_)};
    if (batch.edits.empty()) return {};
    return {std::move(batch)};
  }

  // An edit may pass because it and the real mistake cancel out. That shows in the lines that run.
  void demote_strays(const Variant& variant, std::vector<Screened>& candidates) {
    constexpr size_t kMostCompared = 3;
    constexpr double kCostOfStraying = 4;
    const auto changes_of = [&](const Screened& each) {
      return source::line_changes(variant.outline.text(),
                                  source::applied(variant.outline.text(), each.edit->parts));
    };
    const auto is_rival = [&](const Screened& other) {
      return distrusted_cost(other) < distrusted_cost(candidates[0]) + kCostOfStraying &&
             lines_touched(changes_of(other), false) !=
                 lines_touched(changes_of(candidates[0]), false);
    };
    for (size_t compared = 0; compared < kMostCompared && has_time() &&
                              std::ranges::any_of(candidates, is_rival) && !candidates[0].straying;
         ++compared) {
      const auto keeps_numbers = [](const source::LineChange& change) {
        return change.added.size() == change.removed.size();
      };
      if (!std::ranges::all_of(changes_of(candidates[0]), keeps_numbers)) return;
      Variant edited(program_, cases_,
                     source::applied(variant.outline.text(), candidates[0].edit->parts));
      edited.baseline.update(executor_.jobs(), plan_);
      candidates[0].straying = kCostOfStraying * variant.baseline.straying_of(edited.baseline);
      std::ranges::stable_sort(candidates, {}, distrusted_cost);
    }
  }

  // A batch pauses at its third candidate, and all do once the first one's rivals have been tried.
  std::vector<Screened> screen_batches(Variant& variant) {
    constexpr int kMostCandidates = 3;
    constexpr uint64_t kEditsWorthABuild = 100;
    search::Budget rivals = plan_.for_rivals();
    bool has_candidate = false;
    std::mutex counting;
    const auto is_open = [&] { return has_time() && !rivals.spent(); };
    const auto go_on = [&](int candidates) {
      const std::lock_guard lock(counting);
      has_candidate = has_candidate || candidates > 0;
      if (candidates == kMostCandidates || !is_open()) return false;
      if (has_candidate) rivals.take(1);
      screening_.take(1);
      ++result_.edits_tried;
      const bool timed = plan_.limit == RepairPlan::Limit::kTime;
      executor_.count_run(timed ? std::optional(screening_.seconds_left()) : std::nullopt);
      return true;
    };
    std::vector<std::vector<Screened>> kept(variant.batches.size());
    run_each(executor_.jobs(), kept.size(), [&](size_t i) {
      EditBatch& batch = variant.batches[i];
      if (const std::lock_guard lock(counting);
          !is_open() ||
          (has_candidate && !batch.together && rivals.runs_left() < kEditsWorthABuild))
        return;
      if (batch.runs.empty()) {
        batch.runs = batch.together ? program_.build_together(variant.outline, batch.edits)
                                    : std::vector{program_.build_alone(source::applied(
                                          variant.outline.text(), batch.edits[0]->parts))};
      }
      kept[i] = screen(variant.baseline, batch, screening_, go_on);
    });
    std::erase_if(variant.batches,
                  [](const EditBatch& batch) { return batch.screened == batch.edits.size(); });
    std::vector<Screened> all;
    for (const std::vector<Screened>& some : kept) all.insert(all.end(), some.begin(), some.end());
    mark_silencers(variant.outline.text(), all);
    return all;
  }

  // A counterexample to one candidate screens the next.
  void try_candidates(Variant& variant, const std::vector<Screened>& candidates) {
    // An edit that is much less natural than the best is no help as an alternative.
    constexpr double kMostExtraCost = 2.5;
    const size_t screened_on = cases_.entries.size();
    double best_cost = 0;
    for (const Screened& candidate : candidates) {
      const bool first = result_.fixes.empty();
      if (!has_time() && &candidate != &candidates.front()) return;
      if (!first && (result_.fixes.size() >= plan_.most_fixes ||
                     distrusted_cost(candidate) > best_cost + kMostExtraCost))
        return;
      if (!first && candidate.silences) continue;
      const Case* refuting = refuting_case(candidate, screened_on);
      if (refuting == nullptr) refuting = try_candidate(variant, candidate);
      if (first) best_cost = distrusted_cost(candidate);
      if (refuting == nullptr || !result_.fixes.empty()) continue;
      // If the variant fails there too, that may be a second fault.
      variant.baseline.update(executor_.jobs(), plan_);
      if (std::ranges::count(variant.baseline.failures(), refuting, &Baseline::Run::test) > 0)
        variant.leads.push_back({.edit = candidate.edit,
                                 .progress = 0.99,
                                 .mends = true,
                                 .silences = candidate.silences});
    }
  }

  const Case* refuting_case(const Screened& candidate, size_t from) const {
    for (size_t i = from; i < cases_.entries.size(); ++i) {
      const Case& test = cases_.entries[i].test;
      if (!candidate.run(test, cases_.ample_seconds).passed()) return &test;
    }
    return nullptr;
  }

  const Case* try_candidate(const Variant& variant, const Screened& candidate) {
    FixTester::Edits edits = variant.edits_made;
    edits.push_back(candidate.edit);
    return tester_.try_trimmed(source::applied(variant.outline.text(), candidate.edit->parts),
                               edits, variant.silences || candidate.silences, candidate.run);
  }

  const Stopwatch clock_;
  search::Executor& executor_;
  const Editable& program_;
  const RepairPlan& plan_;
  RepairResult& result_;
  const std::string text_;
  const int faulty_line_;
  search::Budget screening_ = plan_.for_screening();
  ScreeningSet cases_;
  FixTester tester_;
  std::list<Variant> variants_;
  Screened best_lead_;
};

}  // namespace

void search_for_fix(search::Executor& executor, const Editable& program, const PriorRuns& prior,
                    const RepairPlan& plan, RepairResult& result,
                    const std::function<void()>& on_first_fix) {
  executor.progress().stage = search::Progress::Stage::kFixing;
  FixSearch(executor, program, prior, plan, result, on_first_fix).run();
}

}  // namespace grader::repair
