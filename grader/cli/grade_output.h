#pragma once

#include "grader/cli/options.h"
#include "grader/course/store/class_folder.h"

namespace grader::cli {

// The ending that grade and merge share: writes the reports into `folder`, which is --out, and
// prints the results.
ExitStatus deliver_results(const course::ClassResults& results, const course::ClassFolder& folder,
                           const Choices& choices);

// --out, required.
Option results_option(Choices& choices);

}  // namespace grader::cli
