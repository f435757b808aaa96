#pragma once

#include <memory>

#include "grader/program/compiler.h"
#include "grader/program/sandboxed_program.h"

namespace grader::program {

// How to start the warm server for a program that `fresh` starts; null if its language has none.
// The servers are in assets/, and sandbox/supervisor/warm_server.h has their protocol.
SandboxedProgram::WarmLauncher warm_launcher(const std::shared_ptr<const Compiler>& compiler,
                                             const StagedSource& staged, Launcher fresh);

}  // namespace grader::program
