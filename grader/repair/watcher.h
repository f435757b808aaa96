#pragma once

#include <deque>

#include "grader/repair/baseline.h"
#include "grader/repair/synthesis.h"
#include "grader/source/vantage.h"

namespace grader::repair {

// Watches the values in a source's runs, and builds the edits that those call for.
class Watcher {
 public:
  // It compiles. The arguments must outlive it.
  Watcher(const Editable& program, const source::Outline& outline);

  // Edits that fit all the baseline's runs and were not given before. They last as long as it does.
  std::vector<const source::Edit*> new_edits(const Baseline& baseline, int jobs,
                                             const search::Budget& budget);

 private:
  struct Post {
    source::Vantage vantage;
    source::Edit observer;
    QuickRun run;  // Null once the place has proved useless.
    std::set<const Case*> watched;
    std::vector<Observation> observations;
  };

  static void watch(Post& post, const Baseline& baseline, const search::Budget& budget);

  const source::Code code_;
  std::vector<Post> posts_;
  std::deque<source::Edit> edits_;
};

}  // namespace grader::repair
