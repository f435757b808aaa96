#pragma once

#include "grader/jobs/events.h"
#include "grader/jobs/request.h"

namespace grader::jobs {

// Does what is asked, writes its files, and prints nothing. The last event is always an End, whose
// status this returns. An interrupt (base/interrupt.h) stops it.
ExitStatus run(Request request, const Events& events);

// The work of each kind, which throws where run() would send an End with an error.
ExitStatus perform(CheckRequest request, const Events& events);
ExitStatus perform(PracticeRequest request, const Events& events);
ExitStatus perform(ShrinkRequest request, const Events& events);
ExitStatus perform(StressRequest request, const Events& events);
ExitStatus perform(GradeRequest request, const Events& events);
ExitStatus perform(const MergeRequest& request, const Events& events);
ExitStatus perform(RegressRequest request, const Events& events);

}  // namespace grader::jobs
