#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "grader/repair/baseline.h"
#include "grader/repair/deadline.h"

namespace grader::repair {

// An edit that did some good and next to no harm.
struct Screened {
  const source::Edit* edit = nullptr;
  // It passes every screening case.
  bool whole = false;
  // The share of the failures that it mends, less the passes that it breaks. If it mends none: of
  // the wrong output that it removes.
  double progress = 0;
  bool mends = false;
  // As Edit::silences, or it did just what forcing its condition does.
  bool silences = false;
  // For further runs of a whole one.
  std::shared_ptr<const EditBatch> batch;
  size_t place = 0;
};

// Edits for one build, and how far their screening has got.
struct Load {
  std::vector<const source::Edit*> edits;
  // If not, it has one edit, which needs the ordinary build.
  bool together = true;
  // Its edits are likely enough to be tried on the other counterexamples too.
  bool likeliest = false;
  std::shared_ptr<const EditBatch> batch;
  size_t screened = 0;
};

// Runs the next edits of a built load on the target, and on more cases for as long as they do well.
// Before each edit it asks `go_on`, and tells it how many whole ones it has found.
std::vector<Screened> screen(const Baseline& baseline, Load& load, const Deadline& deadline,
                             const std::function<bool(int whole)>& go_on);

// Sets Screened::silences.
void mark_silencers(std::vector<Screened>& results);

}  // namespace grader::repair
