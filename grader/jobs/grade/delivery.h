#pragma once

#include "grader/course/store/class_folder.h"
#include "grader/jobs/events.h"

namespace grader::jobs {

// Writes the reports and then the results in `out`, which `folder` holds, and sends the report.
ExitStatus deliver_results(const course::ClassResults& results, const course::ClassFolder& folder,
                           const fs::path& out, const Events& events);

}  // namespace grader::jobs
