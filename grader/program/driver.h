#pragma once

#include "grader/program/staging.h"

namespace grader::program {

// Stages `solution` under the name that a driver knows it by, and the driver as the program's
// start.
void stage_with_driver(std::string solution, std::string driver, const fs::path& driver_name,
                       const Language& language, StagedSource& staged);

}  // namespace grader::program
