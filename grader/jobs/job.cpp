#include "grader/jobs/job.h"

#include "grader/base/error.h"
#include "grader/base/interrupt.h"

namespace grader::jobs {

End ended_by(const std::exception& error) {
  if (dynamic_cast<const UsageError*>(&error) != nullptr) return {ExitStatus::kUsage, error.what()};
  const bool stopped = interrupted() || dynamic_cast<const Interrupted*>(&error) != nullptr;
  return {stopped ? ExitStatus::kInterrupted : ExitStatus::kHarness, error.what()};
}

ExitStatus run(Request request, const Events& events) {
  End end{};
  try {
    end.status = std::visit([&](auto& own) { return perform(std::move(own), events); }, request);
  } catch (const std::exception& error) {
    end = ended_by(error);
  }
  // The signal may have reached our children too, whose deaths look like faults.
  if (end.status == ExitStatus::kHarness && interrupted()) end.status = ExitStatus::kInterrupted;
  events.send(end);
  return end.status;
}

}  // namespace grader::jobs
