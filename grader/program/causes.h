#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "grader/program/staging.h"
#include "grader/sandbox/run.h"

// Why a program that works at home fails here, where the tools' own words obscure it.

namespace grader::program {

// A compiler's `complaint`, led by its likely cause if there is one.
Phrase with_plain_cause(const StagedSource& staged, const Language& language,
                        const Phrase& complaint);

// Whether its first line asks for Python 2.
bool names_python2(std::string_view text);
// By that, its print statements, or functions that Python 3 lacks.
bool looks_like_python2(std::string_view text);

// What a failed run was refused or did not find.
std::optional<Note> obstacle_in(const sandbox::Run& run);

}  // namespace grader::program
