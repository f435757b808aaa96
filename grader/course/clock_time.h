#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "grader/base/phrase.h"

// Times as a platform shows them: readings of one wall clock, in no time zone.
namespace grader::course {

// A length of time, or a reading of the clock counted from the start of 1970.
using Minutes = int64_t;

// Reads "2024-03-01 23:59", and what Excel and Moodle make of that. A date alone means its last
// minute. Nothing for a time with a zone, or for a date such as 3/5/2024 that reads two ways.
std::optional<Minutes> parse_clock_time(std::string_view text);
std::string clock_text(Minutes time);

// For a sentence in any language: whether it holds a year and a time of day, and which, whatever
// words stand around them.
bool looks_like_a_date(std::string_view text);
std::optional<Minutes> clock_time_within(std::string_view text);

// Reads "2 days", "36h" or "1 day 2 hours". A number needs its unit.
std::optional<Minutes> parse_span(std::string_view text);
// The same with words around it, as in "2 days late".
std::optional<Minutes> span_within(std::string_view text);
Phrase span_phrase(Minutes span);

}  // namespace grader::course
