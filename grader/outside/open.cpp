#include "grader/outside/open.h"

#include <algorithm>
#include <array>

#include "grader/base/error.h"
#include "grader/outside/formats/format.h"

namespace grader::outside {
namespace {

// Where several recognise a folder, the last reads it.
constexpr std::array kFormats{&kFolderFormat, &kKattisFormat};

const ProblemFormat& format_of(const fs::path& folder) {
  for (auto format = kFormats.rbegin(); format != kFormats.rend(); ++format) {
    if ((*format)->recognises(folder)) return **format;
  }
  throw UsageError(folder.string() + " has no problem.yaml; 'grader init' starts a problem");
}

}  // namespace

std::unique_ptr<Problem> assemble_problem(const ProblemParts& parts,
                                          const program::Toolchain& toolchain) {
  if (parts.reference.empty())
    throw UsageError("--reference is missing: a trusted solution must give the answers");
  if (parts.generator.empty() && !parts.generator_arguments.empty())
    throw UsageError("--generator-args needs --generator");
  ProblemSpec spec = spec_of(parts, toolchain);
  spec.info.id = parts.reference.stem();
  spec.info.title = phrase("compared with {}", parts.reference.filename().string());
  return build_problem(std::move(spec), toolchain);
}

std::unique_ptr<Problem> open_problem_folder(const fs::path& folder,
                                             const program::Toolchain& toolchain) {
  ProblemSpec spec = format_of(folder).read(folder, toolchain);
  spec.folder = folder;
  spec.info.id = folder_name(folder);
  if (spec.info.title.empty()) spec.info.title = {spec.info.id};
  return build_problem(std::move(spec), toolchain);
}

std::vector<KnownSubmission> known_submissions(const fs::path& folder,
                                               const program::Toolchain& toolchain) {
  return format_of(folder).submissions(folder, toolchain);
}

bool is_problem_folder(const fs::path& folder) {
  return std::ranges::any_of(kFormats, [&](auto* format) { return format->recognises(folder); });
}

}  // namespace grader::outside
