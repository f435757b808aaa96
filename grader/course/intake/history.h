#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/course/intake/student.h"

// Every hand-in that a results folder has been given, and which of them is the latest.
namespace grader::course {

// Equal for hand-ins that came under the same name and platform's id.
std::string sender_key(const Student& student);

// Equal for hand-ins with the same files.
std::string content_key(const HandIn& hand_in);

// Six digits that tell a hand-in from all others, and its name in the adjustments: "kim#3fa2b1".
std::string hand_in_tag(const HandIn& hand_in);
std::string hand_in_label(const HandIn& hand_in);

// A file's date, or 0 if no hand-in can be of that date, as with a zip's 1980 or next year.
int64_t possible_date(int64_t nanoseconds);

// Whether `a` is known to have replaced `b`, by the platform's order of uploads or because a folder
// of the teacher's held it later. Only this makes work that was seen before count again.
bool replaces(const HandIn& a, const HandIn& b);

// Whether `a` came later than `b`, both being one student's. Nothing if the evidence does not tell.
std::optional<bool> is_later(const HandIn& a, const HandIn& b);

// The same, with a guess in place of nothing.
bool seems_later(const HandIn& a, const HandIn& b);

// Sorts by that, the latest first. It is no strict order, so std::sort may not be used.
template <typename Item, typename HandInOf>
void sort_latest_first(std::vector<Item>& items, HandInOf hand_in_of) {
  for (size_t next = 1; next < items.size(); ++next) {
    size_t place = 0;
    while (place < next && !seems_later(hand_in_of(items[next]), hand_in_of(items[place]))) ++place;
    std::rotate(items.begin() + place, items.begin() + next, items.begin() + next + 1);
  }
}

// Adds one run's hand-ins. They replace only what they repeat, or hold under a new name.
void add_to_history(std::vector<HandIn> given, uint64_t run, std::vector<HandIn>& history);

}  // namespace grader::course
