#pragma once

#include <unordered_set>
#include <vector>

#include "grader/packages/problem_spec.h"

namespace grader::packages {

// The files of a problem folder that a student may have, by their paths within it: the settings
// that decide a verdict, the drivers and, if asked for, the checker. Throws UsageError if the
// folder is in another format, or if it has a checker and that is not asked for.
std::map<std::string, std::string> public_files(const fs::path& folder, bool with_checker,
                                                const program::Toolchain& toolchain);

// Any seed will do that nobody would choose for grading.
inline constexpr uint64_t kPracticeSeed = 0x6b69745f73656564;

// The same for inputs that differ only in white space.
size_t words_hash(const std::string& input);
std::unordered_set<size_t> words_hashes(const Suite& suite);

// Up to `count` short cases from the problem's search, with their answers. None has the words of a
// case among `graded`.
std::vector<Case> practice_cases(const Problem& problem, const Suite& graded, size_t count);

}  // namespace grader::packages
