#pragma once

#include <vector>

#include "grader/course/intake/student.h"

namespace grader::course {

// Gives each hand-in the roster's details of its owner, and adds those who handed in nothing.
// It never guesses between two students: such a hand-in and those students get remarks instead.
void match_roster(const std::vector<Student>& roster, std::vector<HandIn>& hand_ins);

// Sorts by name, and tells namesakes apart by an id or a number in brackets.
void order_class(std::vector<HandIn>& hand_ins);

}  // namespace grader::course
