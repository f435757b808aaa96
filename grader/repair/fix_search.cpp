#include "grader/repair/fix_search.h"

#include <algorithm>
#include <list>
#include <mutex>

#include "grader/base/encoding.h"
#include "grader/base/error.h"
#include "grader/base/pool.h"
#include "grader/repair/confirmation.h"
#include "grader/repair/edit_queue.h"
#include "grader/repair/screening.h"

namespace grader::repair {
namespace {

constexpr size_t kMostEditsInAFix = 4;

// The user's source, or that with edits which each mend some of its failures.
struct Draft {
  Draft(const Builder& builder, const ScreeningSet& cases, std::string text)
      : outline(std::move(text), builder.dialect), baseline(builder, cases, outline) {}

  const source::Outline outline;
  Baseline baseline;
  std::optional<EditQueue> queue;
  // What is left of the last wave.
  std::vector<Load> loads;
  std::vector<const source::Edit*> edits_made;
  // Edits that help but are not enough, the most promising last.
  std::vector<Screened> leads;
  // The other leads of the draft that it was made from, since two of them often make a fix.
  std::vector<source::Edit> promising;
  // Drafts share the time in inverse proportion to this.
  double handicap = 1;
  bool silences = false;
  int waves = 0;
  int children = 0;
  bool finished = false;
};

// The order in which edits that passed are preferred. A patch of few lines is easier to understand,
// and so is an edit that silences openly.
double distrusted_cost(const Screened& result) {
  constexpr double kCostOfALine = 0.3;
  double cost = result.edit->cost + (!result.silences ? 0 : result.edit->silences ? 1.5 : 2.5);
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

// The lines that the changes touch, in the text before them or after.
std::vector<int> lines_touched(const std::vector<source::LineChange>& changes, bool after) {
  std::vector<int> lines;
  int shift = 0;
  for (const source::LineChange& change : changes) {
    const auto count = static_cast<int>((after ? change.added : change.removed).size());
    for (int i = 0; i < std::max(count, 1); ++i) lines.push_back(change.line + shift + i);
    if (after) shift += count - static_cast<int>(change.removed.size());
  }
  lines.erase(std::unique(lines.begin(), lines.end()), lines.end());
  return lines;
}

class FixSearch {
 public:
  FixSearch(search::Executor& executor, const Builder& builder, const Evidence& evidence,
            const RepairPlan& plan, RepairResult& result)
      : executor_(executor),
        builder_(builder),
        plan_(plan),
        result_(result),
        text_(decode_text(builder.saved)),
        cases_{screening_entries(executor.problem(), executor.log(), evidence),
               std::min(1.0, 3 * executor.short_time_share(evidence.failure_seconds)) *
                   executor.runner().time_limit()},
        confirmer_(executor, builder, plan, evidence, cases_, end_of_confirming_) {}

  void run() {
    if (cases_.entries.empty() || !cases_.entries.front().failing) return;
    drafts_.emplace_back(builder_, cases_, text_);
    while (result_.fixes.empty() && has_time() && edits_left() > 0) {
      Draft* draft = next_draft();
      if (draft == nullptr) break;
      try {
        advance(*draft);
      } catch (const Deadline::Passed&) {
        break;
      } catch (const HarnessError&) {
        draft->finished = true;  // The verdict stands, whatever an edited program upset.
      }
    }
    if (!result_.fixes.empty()) return;
    try {
      result_.suspect = line_that_mends_most();
    } catch (const Deadline::Passed&) {
      result_.suspect.reset();
    } catch (const HarnessError&) {
      result_.suspect.reset();
    }
    if (!result_.suspect) result_.suspect = drafts_.front().baseline.line_of_failures_only();
    if (result_.suspect) result_.source_text = text_;
    result_.fix_seconds = clock_.seconds();
  }

 private:
  double seconds_left() const { return end_of_screening_.seconds_left(); }
  bool has_time() const { return seconds_left() > 0; }
  uint64_t edits_left() const {
    const uint64_t most = plan_.fix_edits.value_or(UINT64_MAX);
    return most - std::min(most, result_.edits_tried);
  }

  static double child_handicap(const Draft& parent) {
    return parent.handicap * (parent.edits_made.empty() ? 2.5 : 1.2) * (1 + parent.children);
  }

  // The draft that is most owed a wave, which may be a new one made from a lead.
  Draft* next_draft() {
    Draft* best = nullptr;
    bool as_parent = false;
    double least = 0;
    for (Draft& draft : drafts_) {
      for (const bool parent : {false, true}) {
        if (parent ? draft.leads.empty() || draft.edits_made.size() + 1 == kMostEditsInAFix
                   : draft.finished)
          continue;
        const double due = parent ? child_handicap(draft) : draft.handicap * (1 + draft.waves);
        if (best != nullptr && due >= least) continue;
        std::tie(best, as_parent, least) = std::tuple(&draft, parent, due);
      }
    }
    if (!as_parent) return best;
    const source::Edit* edit = best->leads.back().edit;
    const bool silences = best->silences || best->leads.back().silences;
    best->leads.pop_back();
    Draft& child =
        drafts_.emplace_back(builder_, cases_, source::applied(best->outline.text(), edit->parts));
    child.handicap = least;
    child.silences = silences;
    child.edits_made = best->edits_made;
    child.edits_made.push_back(edit);
    for (const Screened& lead : best->leads)
      child.promising.push_back(moved_past(*lead.edit, *edit));
    ++best->children;
    return &child;
  }

  void update(Draft& draft) {
    draft.baseline.update(executor_.jobs(), plan_.fix_edits ? plan_.fix_seconds : 1);
  }

  void advance(Draft& draft) {
    update(draft);
    draft.finished = draft.baseline.failures().empty();
    if (draft.finished) return;
    if (!draft.queue)
      draft.queue.emplace(draft.outline, draft.baseline, builder_.is_called(), draft.promising);
    std::vector<Screened> whole;
    if (draft.loads.empty()) {
      draft.loads = draft.queue->next_wave(edits_left());
      ++draft.waves;
    }
    for (Screened& each : screen_loads(draft))
      (each.whole ? whole : draft.leads).push_back(std::move(each));
    draft.finished = draft.loads.empty() && draft.queue->empty();
    std::ranges::stable_sort(whole, {}, distrusted_cost);
    try_candidates(draft, whole);
    std::ranges::stable_sort(draft.leads, std::greater(), lead_cost);
    if (&draft != &drafts_.front()) return;
    for (const Screened& lead : draft.leads) {
      if (lead.mends && !lead.silences && lead.progress >= best_lead_.progress) best_lead_ = lead;
    }
  }

  // It pauses a little after the first whole edit. In a counted search, each load pauses by itself,
  // so that timing has no say.
  std::vector<Screened> screen_loads(Draft& draft) {
    constexpr int kMostWhole = 3;
    int edits_after_whole = 24;
    bool has_whole = false;
    std::mutex counting;
    const auto is_open = [&] { return has_time() && (plan_.fix_edits || edits_after_whole > 0); };
    const auto go_on = [&](int whole) {
      const std::lock_guard lock(counting);
      has_whole = has_whole || whole > 0;
      if (whole == kMostWhole || !is_open()) return false;
      edits_after_whole -= has_whole ? 1 : 0;
      ++result_.edits_tried;
      executor_.count_run(plan_.fix_edits ? std::nullopt : std::optional(seconds_left()));
      return true;
    };
    std::vector<std::vector<Screened>> kept(draft.loads.size());
    run_each(executor_.jobs(), kept.size(), [&](size_t i) {
      Load& load = draft.loads[i];
      if (const std::lock_guard lock(counting);
          !is_open() || (!plan_.fix_edits && has_whole && !load.together))
        return;
      if (load.batch == nullptr) {
        load.batch = std::make_shared<const EditBatch>(
            load.together ? draft.baseline.build_together(load.edits)
                          : EditBatch::alone(builder_, draft.outline, *load.edits.front()));
      }
      kept[i] = screen(draft.baseline, load, end_of_screening_, go_on);
    });
    std::erase_if(draft.loads, [](const Load& load) { return load.screened == load.edits.size(); });
    std::vector<Screened> all;
    for (const std::vector<Screened>& some : kept) all.insert(all.end(), some.begin(), some.end());
    mark_silencers(all);
    return all;
  }

  // A counterexample to one candidate screens the next.
  void try_candidates(Draft& draft, const std::vector<Screened>& candidates) {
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
      if (refuting == nullptr) refuting = try_candidate(draft, candidate);
      if (first) best_cost = distrusted_cost(candidate);
      if (refuting == nullptr || !result_.fixes.empty()) continue;
      // If the draft fails there too, that may be a second fault.
      update(draft);
      if (std::ranges::count(draft.baseline.failures(), refuting, &Baseline::Run::test) > 0)
        draft.leads.push_back({.edit = candidate.edit,
                               .progress = 0.99,
                               .mends = true,
                               .silences = candidate.silences});
    }
  }

  const Case* refuting_case(const Screened& candidate, size_t from) const {
    for (size_t i = from; i < cases_.entries.size(); ++i) {
      const Case& test = cases_.entries[i].test;
      if (!candidate.batch->run(candidate.place, test, cases_.ample_seconds).passed()) return &test;
    }
    return nullptr;
  }

  // Adds a fix, or else gives the case that it fails, if there is one to screen on.
  const Case* try_candidate(const Draft& draft, const Screened& candidate) {
    constexpr uint64_t kFewestCases = 3;
    const source::Edit& edit = *candidate.edit;
    const std::string edited = source::applied(draft.outline.text(), edit.parts);
    Fix fix{.changes = source::line_changes(text_, edited)};
    fix.lines = lines_touched(fix.changes, false);
    const auto same_lines = [&](const Fix& other) { return other.lines == fix.lines; };
    if (fix.changes.empty() || std::ranges::any_of(result_.fixes, same_lines)) return nullptr;
    for (const source::Edit* each : draft.edits_made) fix.kinds.emplace_back(kind_id(each->kind));
    fix.kinds.emplace_back(kind_id(edit.kind));
    const bool silences = draft.silences || candidate.silences;
    const double effort = silences ? 1.5 : result_.fixes.empty() ? 1 : 0.6;
    Confirmer::Outcome outcome =
        confirmer_.confirm(edited, lines_touched(fix.changes, true), effort);
    if (outcome.counterexample) return add_failing_case(std::move(*outcome.counterexample));
    // Without new inputs, nothing tells such an edit from a lucky one.
    const bool lucky = !outcome.searched && (silences || outcome.cases_passed < kFewestCases);
    if (!outcome.confirmed || lucky) return nullptr;
    fix.patch = source::unified_diff(builder_.source.file.filename(), builder_.saved, fix.changes);
    fix.cases_passed = outcome.cases_passed;
    fix.searched = outcome.searched;
    if (result_.fixes.empty()) result_.fix_seconds = clock_.seconds();
    result_.source_text = text_;
    result_.fixes.push_back(std::move(fix));
    return nullptr;
  }

  const Case* add_failing_case(Case test) {
    test.answer = executor_.problem().answer_to(test);
    if (!test.answer) return nullptr;
    return &cases_.entries.emplace_back(ScreeningSet::Entry{std::move(test), true}).test;
  }

  // Measured on the ordinary build.
  std::optional<SuspectLine> line_that_mends_most() {
    constexpr int kFewestFailures = 4;
    if (best_lead_.progress <= 0.5) return std::nullopt;
    const std::string edited = source::applied(text_, best_lead_.edit->parts);
    const std::vector<int> lines = lines_touched(source::line_changes(text_, edited), false);
    const auto build = lines.size() == 1 ? builder_.ordinary(edited).judge : nullptr;
    if (build == nullptr) return std::nullopt;
    const Baseline& baseline = drafts_.front().baseline;
    const auto passes = [&](const Baseline::Run& run) {
      end_of_confirming_.throw_if_passed();
      return build->screen_with(*run.test, cases_.ample_seconds, {}).passed();
    };
    if (!std::ranges::all_of(baseline.passes(), passes)) return std::nullopt;
    const auto mended = static_cast<int>(std::ranges::count_if(baseline.failures(), passes));
    const auto failures = static_cast<int>(baseline.failures().size());
    if (failures < kFewestFailures || 2 * mended <= failures) return std::nullopt;
    return SuspectLine{SuspectLine::Reason::kEditMendsMost, lines.front(), mended, failures};
  }

  const Stopwatch clock_;
  search::Executor& executor_;
  const Builder& builder_;
  const RepairPlan& plan_;
  RepairResult& result_;
  const std::string text_;
  // Some of the budget is kept for confirming what the last wave finds.
  const Deadline end_of_screening_{plan_.fix_seconds -
                                   std::min(plan_.survival_seconds, plan_.fix_seconds / 4)};
  const Deadline end_of_confirming_{1.5 * plan_.fix_seconds + plan_.survival_seconds};
  ScreeningSet cases_;
  Confirmer confirmer_;
  std::list<Draft> drafts_;
  Screened best_lead_;
};

}  // namespace

void search_for_fix(search::Executor& executor, const Builder& builder, const Evidence& evidence,
                    const RepairPlan& plan, RepairResult& result) {
  executor.progress().stage = search::Progress::Stage::kFixing;
  FixSearch(executor, builder, evidence, plan, result).run();
}

}  // namespace grader::repair
