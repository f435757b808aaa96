#pragma once

#include <string>
#include <vector>

#include "grader/source/edit.h"
#include "grader/source/outline.h"

namespace grader::source {

// What one failing run showed. Nothing in it comes from the reference's source.
struct Symptom {
  std::string input;
  std::string output;
  std::string expected;
  bool crashed = false;
  bool timed_out = false;
};

// The small edits of a source, cheapest first, no two with the same result. The symptoms, which may
// be none, suggest words and numbers and make the fitting edits cheaper. An edit may not compile.
// Functions that nothing refers to are left alone, unless they may be called from outside.
std::vector<Edit> small_edits(const Outline& outline, const std::vector<Symptom>& symptoms,
                              bool called_from_outside = false);

}  // namespace grader::source
