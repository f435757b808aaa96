#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace grader::course {

// A name from any system as one line of composed UTF-8, with single plain spaces.
std::string clean_name(std::string_view bytes);

// The runs of letters and the runs of digits in a name, without case, accents or width.
std::vector<std::string> name_words(std::string_view name);

// Those words run together: equal for names that differ only in how they were typed.
std::string name_key(std::string_view name);

// Whether the words of `part` stand together somewhere in `name`.
bool name_contains(std::string_view name, std::string_view part);

// A name that every file system takes, made from any text.
std::string safe_file_name(std::string_view name);

}  // namespace grader::course
