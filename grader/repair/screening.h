#pragma once

#include <functional>
#include <vector>

#include "grader/repair/baseline.h"

namespace grader::repair {

// An edit that did some good and next to no harm.
struct Screened {
  const source::Edit* edit = nullptr;
  // It passes every screening case, so it is worth confirming.
  bool candidate = false;
  // The share of the failures that it mends, less the passes that it breaks. If it mends none: of
  // the wrong output that it removes.
  double progress = 0;
  bool mends = false;
  // As Edit::silences, or it did just what forcing its condition does.
  bool silences = false;
  QuickRun run;  // Only of a candidate, since it keeps a build alive.
  // What it costs extra for changing which lines run, once that is measured.
  std::optional<double> straying;
};

// Edits for one build, and how far their screening has got.
struct EditBatch {
  std::vector<const source::Edit*> edits;
  // If not, it has one edit, which needs the ordinary build.
  bool together = true;
  // Its edits are likely enough to be tried on the other counterexamples too.
  bool likeliest = false;
  // One for each edit, once it is built.
  std::vector<QuickRun> runs;
  size_t screened = 0;
};

// Runs the next edits of a built batch on the target, and on more cases for as long as they do
// well. Before each edit it asks `go_on`, and tells it how many candidates it has found.
std::vector<Screened> screen(const Baseline& baseline, EditBatch& batch,
                             const search::Budget& budget,
                             const std::function<bool(int candidates)>& go_on);

// About how many bytes must be inserted or deleted to make one output the other.
size_t output_distance(std::string_view output, std::string_view expected);

// Sets Screened::silences, for edits of `text`.
void mark_silencers(std::string_view text, std::vector<Screened>& results);

}  // namespace grader::repair
