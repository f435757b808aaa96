#include "grader/oracle/authorities.h"

#include <algorithm>
#include <cmath>

namespace grader::oracle {

Authorities::Authorities(const ProblemSpec& spec, const program::Toolchain& toolchain)
    : spec_(spec), toolchain_(toolchain), checking_(spec, toolchain) {
  if (spec.is_interactive()) interactor_.emplace(spec, checking_, toolchain);
}

const program::Interactor* Authorities::interactor() const {
  if (!interactor_) return nullptr;
  interactor_->compile();
  return &*interactor_;
}

const Reference* Authorities::reference() const {
  if (knows_reference_) return reference_.get();
  const std::lock_guard lock(choosing_);
  if (knows_reference_) return reference_.get();
  std::optional<program::Source> source = spec_.reference;
  if (!spec_.jury.empty()) {
    if (!trial_) trial_ = try_jury(spec_, checking_, interactor(), toolchain_, false);
    source.reset();
    if (const auto& soundest = trial_->soundest) source = spec_.jury[*soundest].source;
  }
  if (source) {
    reference_ =
        std::make_unique<Reference>(*source, spec_.reference_time_limit, toolchain_, interactor());
  }
  knows_reference_ = true;
  return reference_.get();
}

std::string Authorities::jury_faults() const {
  reference();
  return trial_ ? trial_->faults : "";
}

std::optional<double> Authorities::measure_time_limit() {
  const JuryTrial& trial =
      trial_.emplace(try_jury(spec_, checking_, interactor(), toolchain_, true));
  if (!trial.soundest) return std::nullopt;
  const auto [margin, step] = spec_.time_limit_rule.value();
  return std::max(1.0, std::ceil(trial.slowest_seconds * margin / step)) * step;
}

}  // namespace grader::oracle
