#include "grader/course/examiner.h"

#include <algorithm>

#include "grader/base/error.h"
#include "grader/base/hash.h"
#include "grader/base/interrupt.h"
#include "grader/base/text.h"

namespace grader {
namespace {

Note penalty_remark(const std::string& fault, double percent) {
  static const std::map<std::string, Phrase> causes{
      {"needs-input-txt", {"it reads input.txt", "input.txt를 읽음"}},
      {"class-not-main", {"its class is not Main", "클래스 이름이 Main이 아님"}},
      {"debug-output", {"it prints more than the answer", "답 이외의 내용을 출력함"}}};
  return {"penalty", phrase("Penalty: {}% of the points for each case where {}.",
                            "감점: 해당 케이스 점수의 {}% ({}).", percent, causes.at(fault))};
}

Note beyond_suite_remark() {
  return {
      "failed-beyond-suite",
      {"It passed the graded cases but failed on another. The score is not affected.",
       "채점용 케이스는 모두 통과했지만 다른 입력에서 실패했습니다. 점수에는 영향이 없습니다."}};
}

Note overruns_remark(int overruns) {
  return {
      "cut-short",
      phrase(
          "After {} cases over the time, memory or output limit, the rest failed without being "
          "run.",
          "시간, 메모리, 출력 제한을 {}번 넘어서 남은 케이스는 실행하지 않고 실패로 처리했습니다.",
          overruns)};
}

Note judge_error_remark(const std::exception& error) {
  return {"judge-error", phrase("The grader failed, so there is no score yet: {}",
                                "채점기 오류로 아직 점수가 없습니다: {}", error.what())};
}

}  // namespace

// One program's turn. It is compiled and run only if its record falls short.
class Examiner::Sitting {
 public:
  Sitting(const Examiner& examiner, Source source)
      : exam_(examiner), room_(examiner.room_), source_(std::move(source)) {
    // The file's name shows in messages, which must never be another student's.
    key_ =
        sha256(join({room_.toolchain.fingerprint(source_), source_.file.filename().string(),
                     exam_.problem_.info().id, exam_.problem_.info().fingerprint, room_.conditions},
                    "\n"));
    record_ = room_.records.load(key_);
  }

  bool ran() const { return build_.has_value(); }

  ProblemResult result() {
    const bool known_not_to_compile = record_.findings && record_.findings->verdict == Verdict::kCE;
    if (!known_not_to_compile) {
      if (!record_.outcomes.empty() || build().program != nullptr) run_suite();
      explain();
      if (ran()) room_.records.save(key_, record_);
    }
    return marked();
  }

 private:
  const Build& build() {
    if (!build_) build_ = room_.toolchain.build(source_);
    return *build_;
  }

  void run_suite() {
    std::optional<Judge> judge;
    const auto outcome_of = [&](size_t index) {
      const auto known = record_.outcomes.find(exam_.case_keys_[index]);
      if (known != record_.outcomes.end()) return known->second;
      if (build().program == nullptr) throw HarnessError("it compiled before, but now does not");
      if (!judge) judge.emplace(exam_.problem_, room_.toolchain, build(), room_.limits);
      return keep(index, judge->judge(exam_.suite_.cases[index]));
    };
    outcomes_ = exam_.rubric_.run(outcome_of);
    if (judge && judge->warm_runs_discredited()) {
      record_ = {};
      judgements_.clear();
      outcomes_ = exam_.rubric_.run(outcome_of);
    }
  }

  CaseOutcome keep(size_t index, Judgement judgement) {
    CaseOutcome outcome = CaseOutcome::of(judgement, build().notes);
    record_.outcomes[exam_.case_keys_[index]] = outcome;
    // A program that floods its output must not fill our memory once for each case.
    constexpr size_t kLongestKept = 64 << 10;
    if (judgement.output.size() + judgement.errors.size() <= kLongestKept) {
      judgements_[index] = std::move(judgement);
    }
    return outcome;
  }

  // The failures to explain: those of the most instructive kind, since an overrun is too costly
  // to minimise and debug output would hide a wrong answer.
  std::vector<size_t> failures_to_explain() const {
    std::map<int, std::vector<size_t>> by_rank;
    for (size_t i = 0; i < outcomes_.size(); ++i) {
      const std::optional<CaseOutcome>& outcome = outcomes_[i];
      if (!outcome || outcome->verdict == Verdict::kAC) continue;
      by_rank[outcome->has_debug_output() ? 2 : is_overrun(outcome->verdict)].push_back(i);
    }
    if (by_rank.empty()) return {};
    std::vector<size_t>& failures = by_rank.begin()->second;
    if (is_overrun(outcomes_[failures.front()]->verdict)) failures.resize(1);
    return failures;
  }

  HuntPlan feedback_plan(const std::vector<size_t>& failures) const {
    // Only a backstop: the count of runs is what ends minimising.
    constexpr double kMinimiseSeconds = 5;
    HuntPlan plan{.seed = exam_.suite_.seed,
                  .most_overruns = room_.settings.most_overruns,
                  .minimise_runs = room_.settings.minimise_runs,
                  .minimise_seconds = kMinimiseSeconds,
                  .locate_crashes = false};
    plan.diagnose = failures.empty() || !is_overrun(outcomes_[failures.front()]->verdict);
    if (!plan.diagnose) plan.minimise_runs = 0;
    for (size_t i = 0; i < outcomes_.size(); ++i) {
      const bool passed = outcomes_[i] && outcomes_[i]->verdict == Verdict::kAC;
      const bool at_hand = judgements_.contains(i);
      // A diagnosis needs the outputs, which records lack, so it runs those cases again.
      const bool wanted = passed ? at_hand || (plan.diagnose && !failures.empty())
                                 : std::ranges::binary_search(failures, i);
      if (!wanted) continue;
      plan.suite.push_back(exam_.suite_.cases[i]);
      if (at_hand) plan.known.push_back({plan.suite.back(), judgements_.at(i)});
    }
    plan.cases = plan.suite.size() + (failures.empty() ? room_.settings.search_cases : 0);
    return plan;
  }

  void explain() {
    const std::vector<size_t> failures = failures_to_explain();
    std::string key = fmt::format("{} {} {}", exam_.suite_.seed, room_.settings.minimise_runs,
                                  failures.empty() ? room_.settings.search_cases : 0);
    for (const size_t index : failures) key += exam_.case_keys_[index];
    key = content_name(key);
    if (record_.findings && record_.findings_key == key) return;

    Listener nobody;
    Findings findings = hunt({exam_.problem_, room_.toolchain, build(), room_.limits},
                             feedback_plan(failures), nobody);
    if (findings.interrupted) throw Interrupted();
    findings.slowest.reset();
    constexpr size_t kLongestShown = 16 << 10;
    for (Counterexample& found : findings.counterexamples) {
      found.judgement.output = clip(found.judgement.output, kLongestShown);
      found.judgement.errors = clip(found.judgement.errors, kLongestShown);
    }
    record_.findings = std::move(findings);
    record_.findings_key = key;
  }

  // The hunt saw only some of the suite, so the tallies come from the outcomes.
  void tally_into(Findings& findings) const {
    findings.cases_run -= findings.samples.run + findings.suite.run;
    findings.samples = findings.suite = {};
    for (size_t i = 0; i < outcomes_.size(); ++i) {
      Tally& tally =
          exam_.suite_.cases[i].group == kSampleGroup ? findings.samples : findings.suite;
      ++tally.total;
      const std::optional<CaseOutcome>& outcome = outcomes_[i];
      if (!outcome) continue;
      ++tally.run;
      ++findings.cases_run;
      tally.passed += outcome->verdict == Verdict::kAC;
      if (findings.verdict == Verdict::kAC) findings.verdict = outcome->verdict;
    }
  }

  ProblemResult marked() const {
    const Marks marks = exam_.rubric_.mark(outcomes_);
    ProblemResult result{.score = marks.score, .groups = marks.groups};
    Findings& findings = result.findings.emplace(record_.findings.value());
    tally_into(findings);
    result.failed_beyond_suite = !findings.counterexamples.empty() && failures_to_explain().empty();
    if (result.failed_beyond_suite) result.remarks.push_back(beyond_suite_remark());
    for (const std::string& fault : marks.penalised) {
      result.remarks.push_back(penalty_remark(fault, room_.settings.penalties.at(fault)));
    }
    const auto overran = [](const auto& outcome) {
      return outcome && is_overrun(outcome->verdict);
    };
    if (std::ranges::count_if(outcomes_, overran) == room_.settings.most_overruns) {
      result.remarks.push_back(overruns_remark(room_.settings.most_overruns));
    }
    return result;
  }

  const Examiner& exam_;
  const ExamRoom& room_;
  Source source_;
  std::string key_;
  ProgramRecord record_;
  std::optional<Build> build_;
  Outcomes outcomes_;
  std::map<size_t, Judgement> judgements_;  // Of the cases that were run just now, by index.
};

Examiner::Examiner(const ExamRoom& room, const Problem& problem, FrozenSuite suite,
                   std::optional<double> points)
    : room_(room),
      problem_(problem),
      suite_(std::move(suite)),
      rubric_(problem.info(), suite_.cases, room.settings, points) {
  std::ranges::transform(suite_.cases, std::back_inserter(case_keys_), case_key);
}

GradedProblem Examiner::summary() const {
  return {problem_.info().id, problem_.info().title, rubric_.max_score(), rubric_.mark().groups};
}

std::string Examiner::suite_fingerprint() const {
  return content_name(
      fmt::format("{} {} {}", problem_.info().fingerprint, suite_.seed, join(case_keys_, " ")));
}

double Examiner::longest_time_limit(const HandIn& hand_in, const FileKinds& kinds) const {
  const Toolchain& toolchain = room_.toolchain;
  double longest = 0;
  for (const HandedFile& file : hand_in.files) {
    const std::string language = kinds.language_of(file.name);
    if (language.empty()) continue;
    longest =
        std::max(longest, toolchain.with_allowance(toolchain.base_limits(), language).cpu_seconds);
  }
  return longest;
}

Examiner::Report Examiner::grade(const HandIn& hand_in, const FileKinds& kinds) const {
  Report report{{.status = hand_in.status, .score = 0, .groups = rubric_.mark().groups}};
  ProblemResult& result = report.result;
  SourceChoice choice;
  try {
    if (hand_in.status == Status::kGraded) {
      choice = choose_source(hand_in, problem_.info().id, kinds);
      result.status = Status::kNoCode;
    }
    if (choice.source) {
      Sitting sitting(*this, *choice.source);
      result = sitting.result();
      result.findings.value().submission = choice.name;
      report.ran = sitting.ran();
    }
  } catch (const std::exception& error) {
    throw_if_interrupted();
    result.status = Status::kJudgeError;
    result.remarks = {judge_error_remark(error)};
  }
  if (result.status == Status::kJudgeError || result.status == Status::kUnmatched) {
    result.score.reset();
  }
  result.remarks.insert(result.remarks.begin(), choice.remarks.begin(), choice.remarks.end());
  result.remarks.insert(result.remarks.begin(), hand_in.remarks.begin(), hand_in.remarks.end());
  return report;
}

}  // namespace grader
