#include "grader/jobs/build_ahead.h"

#include "grader/base/pool.h"

namespace grader::jobs {

BuildAhead::BuildAhead(const program::Toolchain& toolchain, const packages::ProblemSpec& spec,
                       std::vector<program::Source> programs)
    : sources_(spec.checkers) {
  if (spec.interactor) sources_.push_back(*spec.interactor);
  for (const packages::InputValidator& validator : spec.validators)
    sources_.push_back(validator.source);
  for (program::Source& tool : sources_) tool.is_tool = true;
  for (program::Source& program : programs) {
    program.rules = spec.info.build_rules;
    toolchain.expect(program);
    sources_.push_back(std::move(program));
  }
  if (spec.jobs < 2) return;
  building_.emplace([this, &toolchain, jobs = spec.jobs - 1] {
    run_each(jobs, sources_.size(), [&](size_t i) { toolchain.build(sources_[i]); });
  });
}

}  // namespace grader::jobs
