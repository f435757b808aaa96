#pragma once

#include <string>
#include <vector>

#include "grader/judge/judgement.h"
#include "grader/source/patch.h"

namespace grader::repair {

// A wrong edit of a right program that passes a whole suite.
struct Gap {
  std::vector<source::LineChange> changes;
  // A minimised input that the edited program fails, and how it does in a fresh process.
  std::string input;
  judge::Judgement judgement;
};

}  // namespace grader::repair
