#pragma once

#include <string_view>

#include "grader/course/intake/file_kinds.h"
#include "grader/course/intake/notebook.h"

// Code that was handed in as a text file, a file with no extension or a Jupyter notebook.
namespace grader::course {

bool is_notebook(const fs::path& name);
bool may_wrap_code(const fs::path& name);

// The code in a file for which may_wrap_code holds. Prose, data and a damaged notebook have none.
FoundCode find_code(const fs::path& name, std::string_view bytes, const FileKinds& kinds,
                    const FileBeside& beside = {});

}  // namespace grader::course
