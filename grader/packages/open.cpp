#include "grader/packages/open.h"

#include <algorithm>
#include <array>

#include "grader/base/error.h"
#include "grader/packages/case_files.h"
#include "grader/packages/formats/format.h"
#include "grader/packages/zipped.h"

namespace grader::packages {
namespace {

// Where several recognise a folder, the last reads it.
constexpr std::array kFormats{&kLibraryCheckerFormat, &kPolygonFormat, &kTestcaseAcFormat,
                              &kFolderFormat, &kKattisFormat};

const ProblemFormat& format_of(const fs::path& folder) {
  for (auto format = kFormats.rbegin(); format != kFormats.rend(); ++format) {
    if ((*format)->recognises(folder)) return **format;
  }
  throw UsageError(folder.string() + " has no problem.yaml; 'grader init' starts a problem");
}

}  // namespace

ProblemSpec loose_spec(const ProblemParts& parts, std::vector<StoredCase> samples,
                       const program::Toolchain& toolchain, bool hunts_crashes) {
  const bool makes_inputs = !parts.generator.empty() || !parts.input_format.empty();
  if (!parts.interactor.empty() && samples.empty() && !makes_inputs)
    throw UsageError("the interactor needs inputs: give --tests, --input-format or --generator");
  if (parts.generator.empty() && !parts.generator_arguments.empty())
    throw UsageError("--generator-args needs --generator");
  if (parts.reference.empty() && parts.reference_time_limit)
    throw UsageError("--reference-time-limit needs --reference");
  ProblemSpec spec = spec_of(parts, toolchain);
  spec.info.is_loose = true;
  spec.add_stored(std::move(samples));
  spec.infers_inputs = (!parts.reference.empty() || hunts_crashes) && !spec.interactor;
  if (!parts.reference.empty()) {
    spec.info.id = parts.reference.stem();
    spec.info.title = phrase("compared with {}", parts.reference.filename().string());
    return spec;
  }
  if (spec.interactor) {
    spec.info.id = parts.interactor.stem();
    spec.info.title = phrase("with the interactor {}", parts.interactor.filename().string());
    return spec;
  }
  spec.info.id = makes_inputs ? "unanswered" : kSampleGroup;
  spec.info.title = phrase("with no reference");
  if (!makes_inputs && !hunts_crashes) {
    spec.notes.push_back({"samples-only", phrase("Only the samples were run. To search further, "
                                                 "give an accepted solution with --reference.")});
  }
  return spec;
}

ProblemSpec read_package(const fs::path& path, const program::Toolchain& toolchain,
                         const OpenOptions& options) {
  const fs::path folder = unzipped(path, toolchain);
  if (folder != path && !is_problem_folder(folder))
    throw UsageError(path.string() + " holds no problem.yaml, problem.xml or data/secret/");
  ProblemSpec spec = format_of(folder).read(folder, toolchain);
  spec.jobs = options.jobs;
  spec.tell = options.tell;
  if (options.comparison) spec.compare_by(*options.comparison);
  if (options.time_limit && !spec.info.time_limit && spec.time_limit_rule) {
    spec.time_limit_rule.reset();
    spec.reference_time_limit = std::max(spec.reference_time_limit, 2 * *options.time_limit);
  }
  if (!spec.unused_files.empty()) options.tell(unused_files_remark(spec.unused_files));
  spec.folder = folder;
  spec.info.id = folder_name(folder);
  if (spec.info.title.empty()) spec.info.title = {spec.info.id};
  return spec;
}

std::vector<KnownSubmission> known_submissions(const fs::path& folder,
                                               const program::Toolchain& toolchain) {
  return format_of(folder).submissions(folder, toolchain);
}

std::optional<program::Source> reference_in(const fs::path& folder,
                                            const program::Toolchain& toolchain) {
  return format_of(folder).read(folder, toolchain).reference;
}

bool is_problem_folder(const fs::path& folder) {
  return std::ranges::any_of(kFormats, [&](auto* format) { return format->recognises(folder); });
}

}  // namespace grader::packages
