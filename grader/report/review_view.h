#pragma once

#include <nlohmann/json_fwd.hpp>

#include "grader/course/intake/adjustment_sheet.h"

// What the review page draws. serve/assets/review_api.js describes the fields.
namespace grader::report {

nlohmann::json review_overview(const course::ClassResults& results, Locale locale);

// `hand_ins` are all that the folder keeps.
nlohmann::json review_student(const course::ClassResults& results,
                              const course::StudentResult& student,
                              const course::AdjustmentSheet& sheet,
                              const std::vector<course::HandIn>& hand_ins, Locale locale);

}  // namespace grader::report
