#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace grader::inline base {

// SHA-256, as 64 lower-case hexadecimal digits.
std::string sha256(std::string_view bytes);

// The same of a file, which is not held in memory. Throws as read_file does.
std::string sha256_of_file(const std::filesystem::path& file);

// The first 16 of those digits: the name under which an input is saved.
inline std::string content_name(std::string_view bytes) { return sha256(bytes).substr(0, 16); }

}  // namespace grader::inline base
