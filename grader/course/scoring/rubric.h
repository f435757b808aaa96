#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "grader/check/findings.h"
#include "grader/course/settings.h"
#include "grader/problem/scoring.h"

namespace grader::course {

// All that scoring needs to know of one case.
struct CaseOutcome {
  judge::Verdict verdict = judge::Verdict::kAC;
  double credit = 1;
  // The ids of what the real judge would reject, each of which may carry a penalty.
  std::vector<std::string> faults;
  // Equal for programs that fail the case in the same way. Empty for a pass.
  std::string signature;

  static CaseOutcome of(const judge::Judgement& judgement, const std::vector<Note>& build_notes);
  // Whether it failed only by faults for which a penalty may stand in.
  bool is_near_miss() const;
  // Whether it failed, but with partial points.
  bool is_partly_right() const { return verdict == judge::Verdict::kWA && credit < 1; }
};

// One for each case of the suite; nothing for a case that was skipped.
using Outcomes = std::vector<std::optional<CaseOutcome>>;

struct GroupResult {
  std::string name;
  double score = 0;
  double max_score = 0;
  judge::Tally cases;
};

struct Marks {
  double score = 0;
  std::vector<GroupResult> groups;
  // The faults that cost points.
  std::set<std::string> penalised;
};

// Decides which of a suite's cases a program runs, and what they earn.
class Rubric {
 public:
  // Without `points`, the maximum is the problem's own if it brings its scoring, and otherwise the
  // configured one. Throws UsageError if no case carries any weight.
  Rubric(const ProblemInfo& problem, const Suite& suite, const GradingSettings& settings,
         std::optional<double> points);

  double max_score() const { return max_score_; }

  // Follows one program through the suite, to skip the cases that cannot change its score.
  class Walk {
   public:
    explicit Walk(const Rubric& rubric) : rubric_(&rubric), sheet_(rubric.blank_sheet_) {}

    bool is_due(size_t index);
    void add(size_t index, const CaseOutcome& outcome);

   private:
    const Rubric* rubric_;
    std::set<std::string> failed_groups_;
    std::map<std::string, int> overruns_;  // By the group.
    std::optional<ScoreSheet> sheet_;
  };

  // Asks for the outcomes, by index, of the cases that a run of the suite would reach.
  Outcomes walk(const std::function<CaseOutcome(size_t)>& outcome_of) const;

  // Scores are rounded to hundredths. With no outcomes, this gives the empty sheet.
  Marks mark(const Outcomes& outcomes = {}) const;

  bool passes(const CaseOutcome& outcome) const;
  // Whether a group ended early for its cases over a limit.
  bool was_cut_short(const Outcomes& outcomes) const;

  // Changes whenever anything that the rubric does would.
  std::string fingerprint() const;

 private:
  double kept_share(const CaseOutcome& outcome) const;
  bool is_in_scheme(const GroupScoring& group) const;
  void enter(ScoreSheet& sheet, size_t index, const CaseOutcome& outcome) const;
  double earned_share(size_t group, const Outcomes& outcomes, judge::Tally& tally) const;

  std::vector<GroupScoring> groups_;  // Their weights are points.
  std::vector<size_t> group_of_case_;
  // The problem's own scoring, which decides for the groups that it covers, and what each of its
  // points is worth.
  std::shared_ptr<const ScoringScheme> scheme_;
  std::optional<ScoreSheet> blank_sheet_;
  double scale_ = 1;
  Penalties penalties_;
  int most_overruns_;
  double max_score_ = 0;
};

double in_hundredths(double score);

}  // namespace grader::course
