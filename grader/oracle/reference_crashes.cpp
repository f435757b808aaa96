#include "grader/oracle/reference_crashes.h"

#include "grader/base/error.h"
#include "grader/base/text.h"

namespace grader::oracle {

void ReferenceCrashes::record(const std::string& input, const Solution& solution) const {
  constexpr size_t kFewestToGiveUp = 10;
  const std::lock_guard lock(mutex_);
  if (solution.outcome != Solution::Outcome::kFailed) {
    ++others_;
    return;
  }
  if (hashes_.empty() || std::pair(input.size(), input) < std::pair(shortest_.size(), shortest_))
    shortest_ = input;
  hashes_.insert(std::hash<std::string>()(input));
  if (hashes_.size() >= kFewestToGiveUp && hashes_.size() > others_)
    throw HarnessError(solution.text);
}

bool ReferenceCrashes::has(const std::string& input) const {
  const std::lock_guard lock(mutex_);
  return hashes_.contains(std::hash<std::string>()(input));
}

std::optional<Note> ReferenceCrashes::note() const {
  constexpr size_t kLongestQuoted = 60;
  const std::lock_guard lock(mutex_);
  if (hashes_.empty()) return std::nullopt;
  return Note{
      "reference-crashed",
      phrase("Inputs left out because the reference fails on them: {}. The shortest is "
             "\"{}\". Either the rules of the input are too loose, or the reference is wrong.",
             with_commas(hashes_.size()),
             printable(clip(with_replaced(trim(shortest_), "\n", " / "), kLongestQuoted)))};
}

}  // namespace grader::oracle
