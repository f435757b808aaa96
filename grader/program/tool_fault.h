#pragma once

#include <map>
#include <optional>
#include <string>

#include "grader/sandbox/run.h"

namespace grader::program {

// Why the failure of a compiler or another tool says nothing about its sources, in words that
// follow the tool's name: it or a process of its own was killed, ran out of time, or lacked disk
// space, memory or a part of its installation. Nothing if it succeeded or has a complaint of its
// own.
//
// Words that stand in one of the `sources` are taken for a quotation.
std::optional<std::string> tool_fault(const sandbox::Run& run,
                                      const std::map<std::string, std::string>& sources = {});

}  // namespace grader::program
