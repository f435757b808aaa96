#pragma once

#include <vector>

#include "grader/course/class_grader.h"

namespace grader::course {

// For each problem, the one of a student's hand-ins that counts: the latest with a program for it.
// A program whose path names no problem is placed by the samples that it passes. Remarks state
// these choices. A failure of ours gives Status::kJudgeError; it throws only Interrupted.
std::vector<HandIn> place_work(const HandIn& latest, const ClassRun& run);

}  // namespace grader::course
