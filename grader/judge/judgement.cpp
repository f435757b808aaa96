#include "grader/judge/judgement.h"

#include <array>

namespace grader::judge {
namespace {

constexpr std::array<std::string_view, 8> kVerdictCodes{"AC",  "UNCHECKED", "WA", "TLE",
                                                        "MLE", "OLE",       "RE", "CE"};

}  // namespace

std::string_view verdict_code(Verdict verdict) {
  return kVerdictCodes[static_cast<size_t>(verdict)];
}

std::optional<Verdict> verdict_from_code(std::string_view code) {
  for (size_t i = 0; i < kVerdictCodes.size(); ++i) {
    if (kVerdictCodes[i] == code) return static_cast<Verdict>(i);
  }
  return std::nullopt;
}

std::string_view package_verdict(Verdict verdict) {
  if (verdict == Verdict::kUnchecked) return "WA";
  return verdict <= Verdict::kTLE ? verdict_code(verdict) : "RTE";
}

bool is_overrun(Verdict verdict) {
  return verdict == Verdict::kTLE || verdict == Verdict::kMLE || verdict == Verdict::kOLE;
}

}  // namespace grader::judge
