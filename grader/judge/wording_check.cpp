#include "grader/judge/wording_check.h"

#include "grader/judge/verdict.h"
#include "grader/problem/layout.h"

namespace grader::judge {

const oracle::ProgramWording& WordingCheck::learnt() const {
  static constexpr double kSecondsForAProbe = 2;
  constexpr int kMostOverruns = 2;
  return *learnt_.get([this] {
    int overruns = 0;
    return std::make_unique<oracle::ProgramWording>(
        problem_, [&](const Case& probe) -> std::optional<std::string> {
          if (overruns >= kMostOverruns) return std::nullopt;
          sandbox::Run run = run_(probe, std::min(limits_.cpu_seconds, kSecondsForAProbe),
                                  !problem_.info().frees_wording);
          if (run.ending == sandbox::Run::Ending::kExited) return std::move(run.output);
          overruns += is_overrun(fault_of(run, limits_).value().verdict) ? 1 : 0;
          return std::nullopt;
        });
  });
}

Ruling WordingCheck::check(const Case& test, const std::string& answer,
                           std::string_view output) const {
  Ruling ruling = problem_.check(test, answer, output);
  const bool is_explained = !problem_.info().frees_wording &&
                            (ruling.kind == kSpacingKind || ruling.kind == kSeveralAnswers);
  if (ruling.accepted || is_explained ||
      !oracle::ProgramWording::may_matter(problem_, answer, output))
    return ruling;
  return learnt().revised(std::move(ruling), test, answer, output);
}

Ruling WordingCheck::check_edited(const Case& test, const std::string& answer,
                                  std::string_view output) const {
  return problem_.info().frees_wording ? check(test, answer, output)
                                       : problem_.check(test, answer, output);
}

}  // namespace grader::judge
