#pragma once

#include <string>
#include <vector>

#include "grader/course/intake/student.h"

// Every hand-in that a results folder has been given, and which of them is the latest.
namespace grader::course {

// Equal for hand-ins that came under the same name and platform's id.
std::string sender_key(const Student& student);

// Equal for hand-ins with the same files.
std::string content_key(const HandIn& hand_in);

// Of two hand-ins of one sender: by the platform's order of uploads, then by the files' times, then
// by the names of their origins.
bool is_older(const HandIn& a, const HandIn& b);

// Adds one run's hand-ins. They replace only what they repeat, or hold under a new name.
void add_to_history(std::vector<HandIn> given, uint64_t run, std::vector<HandIn>& history);

// One student's hand-ins, the latest first and each content once. Work that only comes again, as in
// every later download, keeps its first time.
std::vector<HandIn> latest_first(std::vector<HandIn> hand_ins);

}  // namespace grader::course
