#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "grader/course/intake/file_kinds.h"

// Code that was handed in as a text file or a Jupyter notebook.
namespace grader::course {

bool is_notebook(const fs::path& name);
bool may_wrap_code(const fs::path& name);

struct FoundCode {
  std::string extension;  // Of its language, as in ".py".
  std::string text;
};

// The program in a file for which may_wrap_code holds. Nothing for prose, data or a damaged
// notebook.
std::optional<FoundCode> find_code(const fs::path& name, std::string_view bytes,
                                   const FileKinds& kinds);

}  // namespace grader::course
