#pragma once

#include <mutex>

#include "grader/problem/case_folder.h"
#include "grader/problem/features.h"
#include "grader/problem/mutator.h"
#include "reference/board.h"

namespace grader::marble {

// Boards' behaviour and edits, and the stored library. The folder must outlive it.
class BoardExplorer : public FeatureExtractor, public Mutator {
 public:
  explicit BoardExplorer(const CaseFolder& folder) : folder_(folder) {}

  Features describe(const std::string& input) const override;
  Phrase explain(const FeatureBound& bound) const override;
  std::string vary(const std::string& input, Random& random) const override;
  std::string shrink(const std::string& input, Random& random) const override;
  std::string grow(const std::string& input, Random& random) const override;
  // The library in all eight orientations.
  const std::vector<std::string>& seed_inputs() const;

  // In ascending area, one orientation of each.
  const std::vector<Board>& library() const;

 private:
  const CaseFolder& folder_;
  // Both are read on first use: many commands need neither.
  mutable std::once_flag library_read_;
  mutable std::vector<Board> library_;
  mutable std::once_flag seed_inputs_made_;
  mutable std::vector<std::string> seed_inputs_;
};

}  // namespace grader::marble
