#pragma once

#include <mutex>

#include "grader/problem/case_folder.h"
#include "grader/problem/explorer.h"
#include "reference/board.h"

namespace grader::marble {

// Boards' behaviour and edits, and the stored library. The folder must outlive it.
class BoardExplorer : public Explorer {
 public:
  explicit BoardExplorer(const CaseFolder& folder) : folder_(folder) {}

  Profile describe(const std::string& input) const override;
  Phrase explain(const TraitBound& bound) const override;
  std::string vary(const std::string& input, Random& random) const override;
  std::string squeeze(const std::string& input, Random& random) const override;
  std::string stretch(const std::string& input, Random& random) const override;
  // The library in all eight orientations.
  const std::vector<std::string>& landmarks() const override;

  // In ascending area, one orientation of each.
  const std::vector<Board>& library() const;

 private:
  const CaseFolder& folder_;
  // Both are read on first use: many commands need neither.
  mutable std::once_flag library_read_;
  mutable std::vector<Board> library_;
  mutable std::once_flag landmarks_made_;
  mutable std::vector<std::string> landmarks_;
};

}  // namespace grader::marble
