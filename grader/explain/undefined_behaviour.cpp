#include "grader/explain/undefined_behaviour.h"

#include "grader/base/text.h"
#include "grader/explain/value_causes.h"

namespace grader::explain {
namespace {

using judge::Fill;
using judge::SanitizedRun;

bool behave_alike(const SanitizedRun& one, const SanitizedRun& other) {
  return one.report.empty() == other.report.empty() &&
         one.judgement.verdict == other.judgement.verdict &&
         one.judgement.output == other.judgement.output;
}

Note reported_cause(const std::string& report, size_t passes) {
  const std::string finding = report.substr(0, report.find('\n'));
  const Phrase words =
      phrase("The sanitizers report this here, and nothing on the passing cases tried ({0}): {1}.",
             passes, finding);
  if (finding.starts_with("signed integer overflow") && finding.find("type 'int'") != finding.npos)
    return {kOverflowCause, phrase("{} Use a 64-bit type, such as long long.", words)};
  return {"undefined-behaviour", phrase("{} After that, a program may print anything.", words)};
}

}  // namespace

SanitizerFindings undefined_behaviour(search::Executor& executor, const CauseEvidence& evidence) {
  const auto inspect = [&](const Case& test, Fill fill) {
    std::optional<SanitizedRun> seen = executor.runner().inspect(test, fill);
    if (!seen) return seen;
    executor.count_run();
    return judge::is_overrun(seen->judgement.verdict) ? std::nullopt : seen;
  };
  // How many passing cases were tried, or 0 if one of them does not pass cleanly.
  const auto clean_passes = [&](Fill fill) -> size_t {
    constexpr size_t kMostTried = 6;
    const size_t count = std::min(kMostTried, evidence.passes.size());
    for (size_t i = 0; i < count; ++i) {
      const auto seen = inspect(evidence.passes[i]->test.value(), fill);
      if (!seen || !seen->judgement.passed()) return 0;
    }
    return count;
  };
  const Case& test = evidence.own().test;
  const auto patterned = inspect(test, Fill::kPattern);
  if (!patterned ||
      (patterned->report.empty() && patterned->judgement.output == evidence.own().output))
    return {};
  const auto zeroed = inspect(test, Fill::kZero);
  if (!zeroed) return {};
  SanitizerFindings found{zeroed->report};
  if (!zeroed->report.empty()) {
    if (const size_t passes = clean_passes(Fill::kZero))
      found.cause = reported_cause(zeroed->report, passes);
    return found;
  }
  if (behave_alike(*patterned, *zeroed)) return found;
  // A program that draws random numbers differs from one run to the next with any filling.
  for (const auto& [fill, first] :
       {std::pair{Fill::kZero, &zeroed}, {Fill::kPattern, &patterned}}) {
    const auto again = inspect(test, fill);
    if (!again || !behave_alike(*again, first->value())) return found;
  }
  if (zeroed->judgement.passed() || patterned->judgement.passed() ||
      clean_passes(Fill::kPattern) > 0) {
    found.cause = {"uninitialised",
                   phrase("A variable is read before it is given a value: the result here changes "
                          "when local variables start as zeros rather than as other bytes.")};
  }
  return found;
}

}  // namespace grader::explain
