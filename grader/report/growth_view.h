#pragma once

#include "grader/explain/growth.h"

namespace grader::report {

// Such as "Time grows as n². At n = 200,000 it would take about 40 s. 97% of it is on lines 12-14."
// Empty if there is nothing to say.
Phrase growth_words(const explain::Growth& growth, bool names_lines);

// The measured runs as an <svg>, with the time limit if that is in range.
std::string growth_as_html(const explain::Growth& growth, double time_limit, Locale locale);

}  // namespace grader::report
