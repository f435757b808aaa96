#include "grader/search/run_log.h"

#include <algorithm>

#include "grader/base/text.h"

namespace grader::search {
namespace {

// A case may take this share of the room that is left, so that the room lasts.
constexpr size_t kCasesToLeaveRoomFor = 2000;

// This much is kept of each end of an output.
constexpr size_t kEnd = 200;

std::string ends_of(const std::string& output) {
  if (output.size() <= 2 * kEnd) return output;
  return output.substr(0, kEnd) + "\n" + output.substr(output.size() - kEnd);
}

}  // namespace

bool LoggedRun::has_whole_output() const { return output.size() <= 2 * kEnd; }

LoggedRun logged_run_of(const Case& test, const judge::Judgement& judgement) {
  return {test, judgement.verdict, judgement.kind, ends_of(judgement.output)};
}

const LoggedRun* RunLog::find(const std::string& input) const {
  const auto found = by_hash_.find(std::hash<std::string>{}(input));
  return found == by_hash_.end() ? nullptr : found->second;
}

LoggedRun& RunLog::slot_for(const std::string& input) {
  LoggedRun*& slot = by_hash_[std::hash<std::string>{}(input)];
  if (slot == nullptr) slot = &runs_.emplace_back();
  return *slot;
}

LoggedRun& RunLog::record(const Case& test, const judge::Judgement& judgement) {
  LoggedRun& run = slot_for(test.input);
  run.verdict = judgement.verdict;
  run.kind = judgement.kind;
  run.output = ends_of(judgement.output);
  run.output_hash = std::hash<std::string_view>()(trim(judgement.output));
  run.cut_short = run.refused = false;
  if (run.failed()) {
    run.size = problem_.size(test.input);
    run.looseness = problem_.looseness({.input = test.input});
  }
  const size_t bytes = test.input.size() + (test.answer ? test.answer->size() : 0);
  if (bytes <= room_ / kCasesToLeaveRoomFor) {
    room_ -= bytes;
    run.test = test;
  } else if (run.failed()) {
    keep_if_smallest(run, test);
  }
  return run;
}

void RunLog::record_invalid(const std::string& input) { slot_for(input).refused = true; }

void RunLog::keep_if_smallest(LoggedRun& run, const Case& test) {
  LoggedRun*& smallest = smallest_long_failures_[{run.verdict, run.kind}];
  if (smallest != nullptr && smallest != &run) {
    if (smallest->failed() &&
        std::tie(smallest->looseness, smallest->size) <= std::tie(run.looseness, run.size))
      return;
    smallest->test.reset();
  }
  smallest = &run;
  run.test = test;
}

const Features& RunLog::features(const LoggedRun& run) const {
  if (!run.features) {
    run.features = problem_.feature_extractor()->describe(run.test.value().input);
  }
  return *run.features;
}

}  // namespace grader::search
