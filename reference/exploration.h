#pragma once

#include <mutex>

#include "grader/problem/case_folder.h"
#include "grader/problem/features.h"
#include "grader/problem/mutator.h"
#include "reference/solver.h"

namespace grader::marble {

// Boards' behaviour and edits, and the stored library. The folder must outlive it.
class BoardExplorer : public FeatureExtractor, public Mutator {
 public:
  BoardExplorer(const CaseFolder& folder, const Variant& variant)
      : folder_(folder), limit_(variant.limit) {}

  Features describe(const std::string& input) const override;
  std::vector<uint64_t> coverage(const std::string& input) const override;
  Phrase explain(const FeatureBound& bound) const override;
  std::string vary(const std::string& input, Random& random) const override;
  std::string shrink(const std::string& input, Random& random) const override;
  std::string grow(const std::string& input, Random& random) const override;
  std::string mutate(const std::string& input, const std::string& other, const Hints& hints,
                     Random& random) const override;
  // The library in all eight orientations, in ascending area.
  const std::vector<std::string>& seed_inputs() const;

 private:
  const CaseFolder& folder_;
  const int limit_;
  // Read on first use: many commands do not need them.
  mutable std::once_flag seed_inputs_made_;
  mutable std::vector<std::string> seed_inputs_;
};

}  // namespace grader::marble
