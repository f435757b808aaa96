#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "grader/repair/baseline.h"

namespace grader::repair {

// An edit that did some good and broke no passing case that it was run on.
struct Screened {
  const source::Edit* edit = nullptr;
  // It passes every screening case.
  bool whole = false;
  // The share of the failures that it mends. If it mends none: of the wrong output that it removes.
  double progress = 0;
  bool mends = false;
  // For further runs of a whole one.
  std::shared_ptr<const EditBatch> batch;
  size_t place = 0;
};

// Runs each edit of the batch on the target, and on more cases for as long as it does well.
// `go_on` is asked before each edit.
std::vector<Screened> screen(const Baseline& baseline,
                             const std::shared_ptr<const EditBatch>& batch,
                             const std::vector<const source::Edit*>& edits,
                             const std::function<bool()>& go_on);

}  // namespace grader::repair
