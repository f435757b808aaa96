#pragma once

#include <exception>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

#include "grader/check/findings.h"

namespace grader::check {

inline constexpr int kReportFormat = 1;

// The object that docs/formats.md describes. findings_from_json gives everything back, except
// that what a program or compiler printed is cut at 16 KB, and malformed UTF-8 is replaced.
nlohmann::json findings_to_json(const Findings& findings);
nlohmann::json counterexample_to_json(const explain::Counterexample& found);

// Ignores fields that it does not know. Throws a UsageError that starts with `origin` if the
// object is malformed or of a newer format.
Findings findings_from_json(const nlohmann::json& object, const std::string& origin);

// As in the JSON, and the page's style sheet.
std::string look_name(Glyph::Look look);

// Indented, valid UTF-8 whatever the strings hold, and with a final newline.
std::string json_text(const nlohmann::json& value);

// What nlohmann::json says went wrong, without its code.
std::string json_error_cause(const std::exception& error);

// Reads a JSON object whose `format` is at most `newest_format`. Throws a UsageError that starts
// with `origin` otherwise.
nlohmann::json parse_versioned_json(std::string_view bytes, const std::string& origin,
                                    int newest_format = kReportFormat);

}  // namespace grader::check
