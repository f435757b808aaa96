#include "grader/repair/fix_tester.h"

#include <algorithm>

#include "grader/base/encoding.h"
#include "grader/repair/trimming.h"

namespace grader::repair {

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

FixTester::FixTester(search::Executor& executor, const Editable& program, const RepairPlan& plan,
                     const PriorRuns& prior, ScreeningSet& cases, RepairResult& result,
                     std::function<void()> on_first_fix)
    : executor_(executor),
      program_(program),
      plan_(plan),
      cases_(cases),
      result_(result),
      on_first_fix_(std::move(on_first_fix)),
      text_(decode_text(program.file.saved)),
      confirmer_(executor, program, plan, prior, cases, confirming_) {}

const Case* FixTester::try_trimmed(const std::string& whole, const Edits& edits, bool silences,
                                   const QuickRun& run_whole) {
  const auto is_move = [](const source::Edit* edit) {
    return edit->kind == source::Edit::Kind::kMove;
  };
  // Half of a move is a deletion, and a text that is spelt alike in two places should stay so.
  if (!result_.fixes.empty() || std::ranges::any_of(edits, is_move) ||
      (edits.size() == 1 && edits[0]->kind == source::Edit::Kind::kText))
    return try_text(whole, edits, silences);
  const std::string trimmed = without_needless_changes(program_, text_, whole, cases_,
                                                       executor_.jobs(), plan_.for_trimming());
  if (trimmed == whole) return try_text(whole, edits, silences);
  // The screening cases may be too small to need all that the limits do.
  const Case* refuting = try_text(trimmed, edits, silences);
  if (!result_.fixes.empty() ||
      (refuting != nullptr && !run_whole(*refuting, cases_.ample_seconds).passed()))
    return refuting;
  return try_text(whole, edits, silences);
}

const Case* FixTester::try_text(const std::string& edited, const Edits& edits, bool silences) {
  // With only stored cases, fewer than these say too little for an edit.
  constexpr uint64_t kFewestCases = 3;
  Fix fix{.changes = source::line_changes(text_, edited)};
  fix.lines = lines_touched(fix.changes, false);
  const auto same_lines = [&](const Fix& other) { return other.lines == fix.lines; };
  if (fix.changes.empty() || std::ranges::any_of(result_.fixes, same_lines)) return nullptr;
  // Deleting code or forcing a condition can pass by luck. An alternative matters less.
  Confirmer::Demands demands{lines_touched(fix.changes, true),
                             silences                ? 1.5
                             : result_.fixes.empty() ? 1
                                                     : 0.6,
                             false, false};
  const auto is_format = [](const source::Replacement& part) {
    return part.text.find('%') != std::string::npos;
  };
  for (const source::Edit* edit : edits) {
    fix.kinds.emplace_back(kind_id(edit->kind));
    demands.fits_limits |= edit->fits_limits;
    demands.changes_code |=
        edit->kind != source::Edit::Kind::kText || std::ranges::any_of(edit->parts, is_format);
  }
  Confirmer::Outcome outcome = confirmer_.confirm(edited, demands);
  if (outcome.counterexample) return add_failing_case(std::move(*outcome.counterexample));
  // Without new inputs, nothing tells such an edit from a lucky one.
  const bool lucky = !outcome.searched && (silences || outcome.cases_passed < kFewestCases);
  if (!(outcome.confirmed || outcome.unfinished) || lucky) return nullptr;
  fix.patch = source::unified_diff(program_.file.name, program_.file.saved, fix.changes);
  fix.cases_passed = outcome.cases_passed;
  fix.searched = outcome.searched;
  fix.still_slow = outcome.still_slow_on.has_value();
  result_.source_text = text_;
  if (outcome.unfinished) {
    if (result_.fixes.empty()) result_.unfinished_fix = std::move(fix);
    throw OutOfTime();
  }
  result_.fixes.push_back(std::move(fix));
  if (result_.fixes.size() == 1) on_first_fix_();
  return nullptr;
}

const Case* FixTester::add_failing_case(Case test) {
  test.answer = executor_.problem().answer_to(test);
  if (!test.answer) return nullptr;
  return &cases_.entries.emplace_back(ScreeningSet::Entry{std::move(test), true}).test;
}

std::optional<SuspectLine> FixTester::line_that_mends_most(const Baseline& baseline,
                                                           const Screened& lead) {
  constexpr int kFewestFailures = 4;
  if (lead.progress <= 0.5) return std::nullopt;
  const std::string edited = source::applied(text_, lead.edit->parts);
  const std::vector<int> lines = lines_touched(source::line_changes(text_, edited), false);
  const QuickRun run_edited = lines.size() == 1 ? program_.build_alone(edited) : nullptr;
  if (run_edited == nullptr) return std::nullopt;
  const auto passes = [&](const Baseline::Run& run) {
    require_time(confirming_);
    return run_edited(*run.test, cases_.ample_seconds).passed();
  };
  if (!std::ranges::all_of(baseline.passes(), passes)) return std::nullopt;
  const auto mended = static_cast<int>(std::ranges::count_if(baseline.failures(), passes));
  const auto failures = static_cast<int>(baseline.failures().size());
  if (failures < kFewestFailures || 2 * mended <= failures || confirmer_.hides_fault(edited))
    return std::nullopt;
  return SuspectLine{SuspectLine::Reason::kEditMendsMost, lines.front(), mended, failures,
                     source::line_changes(text_, edited)};
}

}  // namespace grader::repair
