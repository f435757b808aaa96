#pragma once

#include "grader/minimise/feature_ranges.h"
#include "grader/minimise/target.h"
#include "grader/problem/mutator.h"
#include "grader/search/executor.h"

namespace grader::minimise {

// Proposes inputs that may show the target although no local step leads to them. It learns from
// the log what the inputs that show it look like. The problem must have a feature extractor, and
// for propose() a mutator.
class SimilarInputs {
 public:
  SimilarInputs(search::Executor& executor, const Target& target);

  // The next round's candidates. Most are smaller than `size`; the rest are variations of known
  // failures, whose outcomes show which values matter.
  std::vector<std::string> propose(int64_t size);

  // What all the failures so far share; empty if there are too few to tell.
  std::vector<Phrase> shared_features();

 private:
  void catch_up();
  const std::string& pick_failure(int64_t size);
  void add_seeds(const FeatureRanges& ranges, int64_t size, std::vector<std::string>& round);
  std::string shrunk_below(std::string input, int64_t size);
  std::string climbed(const FeatureRanges& ranges, std::string input, int steps);

  search::Executor& executor_;
  const FeatureExtractor& extractor_;
  const Mutator* mutator_;
  const Target& target_;
  Random random_;

  size_t runs_seen_ = 0;
  std::vector<const search::LoggedRun*> failures_;
  FeatureRanges::Sample failing_;
  FeatureRanges::Sample passing_;
  FeatureRanges::Sample searched_passing_;
  std::optional<std::vector<std::pair<const std::string*, Features>>> seeds_;
};

}  // namespace grader::minimise
