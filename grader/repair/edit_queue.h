#pragma once

#include <deque>
#include <vector>

#include "grader/repair/screening.h"

namespace grader::repair {

// The edits of one source that are still to be tried, the likeliest first.
class EditQueue {
 public:
  // Leaves out the edits that the baseline's target cannot notice. The `promising` ones come first,
  // and those come early that bear on the line where the sanitizers complain, unless that is 0.
  EditQueue(const source::Outline& outline, const Baseline& baseline, bool is_called,
            const std::vector<source::Edit>& promising, int faulty_line);

  bool empty() const { return together_.empty() && alone_.empty(); }

  // Batches to build and screen side by side. Rounds grow, and do not depend on the number of jobs.
  std::vector<EditBatch> next_round(uint64_t most_edits);

 private:
  struct Ranked {
    const source::Edit* edit;
    double cost;
  };

  std::vector<const source::Edit*> take_together(size_t most_edits, size_t most_bytes);

  const source::Outline& outline_;
  const std::vector<source::Edit> edits_;
  std::deque<Ranked> together_;
  std::deque<Ranked> alone_;
  size_t rounds_ = 0;
};

}  // namespace grader::repair
