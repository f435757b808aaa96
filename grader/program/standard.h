#pragma once

#include <string>

#include "grader/program/language.h"

// Editions of C and C++, under GCC's names: c11, gnu++20 and so on.

namespace grader::program {

// Throws UsageError unless `name` is one.
void require_standard(const std::string& name);

bool is_standard_of(const Language& language, const std::string& name);

// Makes the language compile under `name`, if that is one of its own standards.
void choose_standard(Language& language, const std::string& name);

// The standard that a command asks for, or empty.
std::string standard_in(const Words& command);
Words with_standard(Words command, const std::string& name);

// Those of the language's `newer_standards` that are newer than its compile command's.
Words fallback_standards(const Language& language);

// "c++20" for gnu++2a.
std::string plain_standard(const std::string& name);

}  // namespace grader::program
