#pragma once

#include <map>
#include <tuple>

#include "grader/explain/diagnosis.h"
#include "grader/explain/extra_output.h"
#include "grader/explain/growth.h"
#include "grader/explain/mistake_model.h"
#include "grader/minimise/minimiser.h"
#include "grader/problem/illustrator.h"
#include "grader/search/search.h"

namespace grader::explain {

// A valid input on which the program was seen to fail in a fresh process.
struct Counterexample {
  std::string input;
  judge::Judgement judgement;
  int64_t size = 0;
  minimise::Minimality minimal = minimise::Minimality::kBudget;
  // The name of the case that first showed this failure.
  std::string first_seen_in;
  // The ids of the diagnosed mistakes that show here.
  std::vector<std::string> mistakes;
  // The plain causes that a test bore out for this failure.
  std::vector<Note> causes;
  // With no diagnosis: what the inputs that fail this way have in common, each a whole clause.
  std::vector<Phrase> shared_traits;
  std::vector<Replay> replays;
  std::string sanitizer_report;
  Voucher vouched_by = Voucher::kValidator;
  // As the Problem gives them.
  std::vector<Phrase> broken_rules;
  std::string named_sizes;
  // Set by grading if it would give away a case that students may not see.
  bool hidden = false;
};

// How much to make of the failures.
struct TriagePlan {
  size_t most_counterexamples = 1;
  // For minimising each counterexample. With no runs, failures are reported as they were found.
  uint64_t minimise_runs = 0;
  double minimise_seconds = 0;
  bool diagnose = true;
  // Whether to rerun a crash or a wrong answer under the sanitizers, which costs a compilation.
  bool locate_crashes = true;
};

struct TriageResult {
  // Distinct failures, smallest first.
  std::vector<Counterexample> counterexamples;
  std::vector<Diagnosis> diagnoses;
  // Whether the program's failures were compared with a catalogue of known mistakes.
  bool catalogue_consulted = false;
  // Of the time-out among the counterexamples, or of a pass that is at risk of one.
  std::optional<Growth> growth;
};

// Turns the failures in the log into distinct, minimal and explained counterexamples.
class Triage {
 public:
  // `first` is the failure that gave the verdict; its signature is always among those reported.
  Triage(search::Executor& executor, const TriagePlan& plan, judge::Trial first)
      : executor_(executor), plan_(plan), first_(std::move(first)) {}

  // Minimises the first failure as far as is cheap.
  const Counterexample& preview();

  // Diagnoses and minimises until the runs that this makes change nothing. Without
  // `all_thoroughly`, only the smallest failure gets the costly passes.
  void complete(bool all_thoroughly);

  // Minimises the first failure alone, whatever others turn up.
  void complete_first_only();

  // After complete(): if the program prints more than the answer, runs the cases again with that
  // left out, and adds the failures that it was hiding.
  void look_past_extra_output(search::SearchPlan cases);

  // The results so far. It runs nothing, so it works after an interrupt.
  TriageResult result() const;
  // Remarks on the failures that came and went by chance.
  std::vector<Note> notes() const;

 private:
  struct Lead {
    FailureSignature signature;
    Case test;
    Size size;
    std::string first_seen_in;
    size_t looseness = 0;

    // A failure under a tighter guess is worth more than a smaller one.
    auto rank() const { return std::tie(looseness, size); }
  };

  void settle(const std::function<std::vector<Lead>()>& choose_leads, bool all_thoroughly);
  std::vector<Lead> leads() const;
  std::vector<Lead> leads_to_report() const;
  bool is_first_signature(const FailureSignature& signature) const;
  std::optional<Counterexample> pursue(const Lead& lead, bool thoroughly, double seconds);
  std::optional<Counterexample> minimised_time_out(const Lead& lead, bool thoroughly,
                                                   search::Budget& budget);
  std::optional<Counterexample> minimised(const Lead& lead, search::Budget& budget,
                                          minimise::MinimiseOptions options);
  const judge::Trial* flaky_case(judge::Verdict verdict) const;
  const judge::Judgement& confirmed(const Case& test, judge::Verdict expected);
  Counterexample counterexample(const Case& test, const judge::Judgement& judgement,
                                const Lead& lead) const;
  void explain(Counterexample& found, const FailureSignature& signature);
  void find_causes(Counterexample& found);
  void adopt_hidden(TriageResult hidden);

  search::Executor& executor_;
  const TriagePlan& plan_;
  const judge::Trial first_;
  MistakeModel model_;
  TriageResult diagnosed_;
  std::map<std::string, judge::Judgement> confirmations_;
  std::map<judge::Verdict, judge::Trial> flaky_;
  std::optional<ExtraOutput> extra_output_;
  std::optional<Counterexample> previewed_;
  std::vector<FailureSignature> pursued_;
  std::vector<Counterexample> found_;
};

}  // namespace grader::explain
