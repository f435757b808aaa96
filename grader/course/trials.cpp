// Runs that place a program and give no feedback.

#include <algorithm>
#include <set>

#include "grader/course/problem_grader.h"
#include "grader/judge/judge.h"

namespace grader::course {
namespace {

bool comes_near(const CaseOutcome& outcome) {
  return outcome.verdict == judge::Verdict::kAC || outcome.is_near_miss();
}

}  // namespace

// The outcomes are recorded, so that a regrade runs nothing and places every file as before.
class ProblemGrader::Trial {
 public:
  Trial(const ProblemGrader& owner, program::Source source)
      : grader_(owner), source_(std::move(source)) {
    source_.rules = owner.build_rules();
    key_ = owner.record_key(source_, "/trial");
    cached_ = owner.context_.folder.load(key_);
  }

  CaseOutcome outcome(size_t index) {
    const GradingContext& context = grader_.context_;
    const auto [known, is_new] =
        cached_.outcomes.try_emplace(grader_.entries_[index].key, CaseOutcome{judge::Verdict::kCE});
    if (is_new && !build_) {
      build_ = context.toolchain.build(source_);
      if (build_->program != nullptr)
        runner_.emplace(grader_.problem_, context.toolchain, *build_, context.limits);
    }
    if (is_new && runner_) {
      const judge::Judgement judgement =
          runner_->judge_afresh(grader_.suite_[index].make().value());
      if (judgement.verdict == judge::Verdict::kRE)
        context.toolchain.require_working(build_.value().source);
      known->second = CaseOutcome::of(judgement, build_.value().notes);
    }
    return known->second;
  }

  void save() const {
    if (build_) grader_.context_.folder.save(key_, cached_);
  }

 private:
  const ProblemGrader& grader_;
  program::Source source_;
  std::string key_;
  CachedResult cached_;
  std::optional<program::Build> build_;
  std::optional<judge::Judge> runner_;
};

double ProblemGrader::share_of_samples(const program::Source& source) const {
  constexpr size_t kCasesInPlaceOfSamples = 3;
  const bool has_samples =
      std::ranges::count(entries_, kSampleGroup, &FrozenSuite::Entry::group) > 0;
  Trial trial(*this, source);
  double tried = 0;
  double passed = 0;
  bool overran = false;
  for (size_t i = 0; i < entries_.size(); ++i) {
    if (has_samples ? entries_[i].group != kSampleGroup : i >= kCasesInPlaceOfSamples) continue;
    ++tried;
    if (overran) continue;
    const CaseOutcome outcome = trial.outcome(i);
    overran = judge::is_overrun(outcome.verdict);
    passed += comes_near(outcome) ? 1 : 0;
  }
  trial.save();
  return passed / std::max(tried, 1.0);
}

Showing ProblemGrader::try_suite(const program::Source& source) const {
  Trial trial(*this, source);
  const Outcomes outcomes = rubric_.walk([&](size_t index) { return trial.outcome(index); });
  trial.save();
  const double most = rubric_.max_score();
  Showing showing{.share = most > 0 ? rubric_.mark(outcomes).score / most : 0, .passes_all = true};
  std::set<std::string> asked;
  std::set<std::string> given;
  for (size_t i = 0; i < outcomes.size(); ++i) {
    const std::optional<CaseOutcome>& outcome = outcomes[i];
    const FrozenSuite::Entry& entry = entries_[i];
    // An interactive problem's answers are all alike.
    const std::string& answer = problem_.info().interactive ? entry.key : entry.answer_hash;
    asked.insert(answer);
    if (outcome && comes_near(*outcome)) given.insert(answer);
    showing.passes_all &= outcome && comes_near(*outcome);
  }
  showing.convincing = 2 * given.size() > asked.size();
  return showing;
}

}  // namespace grader::course
