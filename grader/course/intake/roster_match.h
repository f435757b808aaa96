#pragma once

#include <string>
#include <vector>

#include "grader/course/intake/student.h"

namespace grader::course {

// Makes a class of hand-ins: for each student the latest, with the others as its `earlier` ones and
// with the roster's details. A team's goes to every member. Those on the roster who handed in
// nothing are added. It never guesses between two students: such a hand-in and those students get
// remarks instead. The roster may be empty; `anonymous` is as for Teams.
void match_roster(const std::vector<Student>& roster, std::vector<HandIn>& hand_ins,
                  const std::string& anonymous = "");

// What tells namesakes apart. Empty if the student has no id of any kind.
std::string telling_id(const Student& student);

// Sorts by name, and tells namesakes apart by an id or a number in brackets.
void order_class(std::vector<HandIn>& hand_ins);

}  // namespace grader::course
