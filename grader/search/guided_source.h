#pragma once

#include <memory>
#include <set>

#include "grader/judge/runner.h"
#include "grader/problem/features.h"
#include "grader/problem/mutator.h"
#include "grader/search/corpus.h"
#include "grader/search/steered_source.h"

namespace grader::search {

// Mixes the problem's own search with mutations of the inputs that made the program or the
// reference do something new. The corpus changes only between generations of a fixed size, so the
// seed alone fixes the order, whatever the number of jobs. A problem's feature extractor takes the
// place of tracing, and is cheap enough to choose among mutations before any is run.
class GuidedSource : public SteeredSource {
 public:
  // The problem must have a mutator. It and the runner must outlive this. See SearchPlan::aim.
  GuidedSource(const Problem& problem, judge::Runner& runner, std::unique_ptr<CaseSource> own,
               uint64_t seed, int jobs, std::vector<int> aim = {});

  PendingCase next() override;
  Lesson study(const judge::Trial& trial) override;
  bool pauses_before(uint64_t index) const override;
  void pause(const std::function<bool()>& is_over, bool is_brief) override;
  std::vector<int> unreached_lines() const override;

  int64_t covered_size(uint64_t count) const override;
  std::vector<Note> notes() const override { return own_->notes(); }

 private:
  // What a case showed.
  struct Specimen {
    Corpus::Entry entry;
    std::vector<uint64_t> ids;
    std::vector<int> lines;
    bool precious = false;
  };

  uint64_t unguided_cases() const;
  uint64_t own_cases_among(uint64_t count) const;
  void trace(Specimen& specimen) const;
  std::string mutant();

  const Problem& problem_;
  const FeatureExtractor* features_;  // May be null.
  judge::Runner& runner_;
  std::unique_ptr<CaseSource> own_;
  Random random_;
  const int jobs_;
  const std::vector<int> aim_;

  // The first cases are not traced until the search has outlasted them.
  bool tracing_ = false;
  // Not all of the first cases were traced.
  bool cut_short_ = false;
  bool starved_ = false;                // The problem's own search ended before that.
  std::vector<const Tracer*> tracers_;  // The program's, then the reference's; either may be null.
  size_t cases_to_trace_ = 0;           // Beyond them, only a sample is traced.
  Hints constants_;
  std::vector<Specimen> waiting_;
  size_t waiting_bytes_ = 0;
  Corpus corpus_;
  size_t shortest_ = SIZE_MAX;  // Of the inputs that it was offered.
  std::set<int> lines_reached_;
  std::unordered_set<size_t> tried_;
  uint64_t count_ = 0;
  int repeats_in_a_row_ = 0;  // Of mutations that the problem's own search had seen.
  // Each case earns some bytes and each mutation spends its length, so long ones stay rare.
  int64_t allowance_ = 0;
};

}  // namespace grader::search
