#pragma once

#include <vector>

#include "grader/course/store/class_folder.h"

namespace grader::cli {

// Gives `out` all that the shards keep, and adjusts `results`. Unless `drop_missing`, it throws
// UsageError before writing anything if that would lose work or a decision that `out` alone has.
void merge_into(const course::ClassFolder& out, const std::vector<fs::path>& shards,
                bool drop_missing, course::ClassResults& results);

}  // namespace grader::cli
