#pragma once

#include <map>

#include "grader/check/bench.h"
#include "grader/check/theory.h"

namespace grader {

// Turns the failures in the ledger into distinct, minimal and explained counterexamples.
class Investigation {
 public:
  // `first` is the failure that gave the verdict; its symptom is always among those reported.
  Investigation(Bench& bench, Trial first);

  // Minimises the first failure as far as is cheap, and gives it to the listener.
  void preview();

  // Diagnoses and minimises until the runs that this makes change nothing. Without
  // `every_symptom_thoroughly`, only the smallest failure gets the costly passes.
  void complete(bool every_symptom_thoroughly);

  // Minimises the first failure alone, whatever others turn up.
  void complete_first_only();

  // Puts the results so far in the findings. It runs nothing, so it works after an interrupt.
  void report(Findings& findings) const;

 private:
  struct Lead {
    Symptom symptom;
    Case test;
    Size size;
    std::string first_seen_in;
  };

  void settle(const std::function<std::vector<Lead>()>& choose_leads,
              bool every_symptom_thoroughly);
  std::vector<Lead> leads() const;
  std::vector<Lead> leads_to_report() const;
  bool is_first_symptom(const Symptom& symptom) const;
  std::optional<Counterexample> pursue(const Lead& lead, bool thoroughly, double seconds);
  std::optional<Counterexample> minimised(const Lead& lead, bool thoroughly, Budget& budget,
                                          double time_share);
  const Trial* flaky_case(Verdict verdict) const;
  const Judgement& confirmed(const Case& test, Verdict expected);
  Counterexample counterexample(const Case& test, const Judgement& judgement,
                                const Lead& lead) const;
  void explain(Counterexample& found, const Symptom& symptom);

  Bench& bench_;
  const Trial first_;
  Theory theory_;
  std::vector<Diagnosis> diagnoses_;
  bool catalogue_consulted_ = false;
  std::map<std::string, Judgement> confirmations_;
  std::map<Verdict, Trial> flaky_;
  std::optional<Counterexample> previewed_;
  std::vector<Symptom> pursued_;
  std::vector<Counterexample> found_;
};

}  // namespace grader
