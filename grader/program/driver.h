#pragma once

#include "grader/program/staging.h"

namespace grader::program {

// A driver and its files, as clean text.
struct DriverTexts {
  std::string extension;
  std::string text;
  std::map<std::string, std::string> files;
};

// The name by which a driver knows a submission's main file.
std::string solution_name(std::string_view solution, const std::string& extension,
                          const Language& language);

// Makes the driver the start of the staged submission, and disarms what the student left in it to
// try it out. Line numbers stay as they are.
void add_driver(DriverTexts driver, const Language& language, StagedSource& staged);

}  // namespace grader::program
