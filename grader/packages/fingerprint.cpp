#include "grader/packages/fingerprint.h"

#include "grader/base/hash.h"
#include "grader/base/text.h"
#include "grader/packages/open.h"

namespace grader::packages {
namespace {

void add_hash(const ProblemSpec& spec, const fs::path& file, Hashes& hashes) {
  if (file.empty()) return;
  const fs::path name = spec.folder.empty() ? file : fs::proximate(file, spec.folder);
  hashes[name] = content_name(read_file(file));
}

void add_hashes(const ProblemSpec& spec, const program::Source& program, Hashes& hashes) {
  add_hash(spec, program.file, hashes);
  for (const fs::path& file : program.companions) add_hash(spec, file, hashes);
  for (const auto& [language, file] : program.rules.drivers) {
    add_hash(spec, file, hashes);
    for (const auto& [name, part] : program.rules.files_of_driver(language))
      add_hash(spec, part, hashes);
  }
}

// Of what makes inputs and answers.
Hashes maker_hashes(const ProblemSpec& spec) {
  Hashes hashes;
  if (spec.reference) add_hashes(spec, *spec.reference, hashes);
  for (const program::Source& other : spec.other_references) add_hashes(spec, other, hashes);
  for (const program::Source& generator : spec.generators) add_hashes(spec, generator, hashes);
  for (const InputValidator& validator : spec.validators) {
    if (validator.grammar.empty()) add_hashes(spec, validator.source, hashes);
    add_hash(spec, validator.grammar, hashes);
  }
  add_hash(spec, spec.description_file, hashes);
  if (!spec.generator_arguments.empty())
    hashes["generator_args in problem.yaml"] = content_name(spec.generator_arguments);
  return hashes;
}

}  // namespace

std::string fingerprint_of(const ProblemSpec& spec) {
  Hashes hashes = maker_hashes(spec);
  for (const program::Source& checker : spec.checkers) add_hashes(spec, checker, hashes);
  if (spec.interactor) add_hashes(spec, *spec.interactor, hashes);
  // They all have a say in what is wording.
  if (spec.comparison.frees_wording()) hashes.merge(case_sources_of(spec));
  for (const auto& [language, folder] : spec.info.build_rules.included) {
    for (const fs::path& file : visible_files_within(folder)) add_hash(spec, file, hashes);
  }
  Arguments parts{spec.testlib ? "testlib" : "kattis", spec.rules.checking_text()};
  if (spec.is_interactive())
    parts.push_back(fmt::format("{} {}", spec.interactor.has_value(), spec.most_passes));
  if (spec.full_points) parts.push_back(fmt::format("{} points", *spec.full_points));
  if (spec.comparison != Comparison()) parts.push_back(spec.comparison.text());
  for (const auto& [name, hash] : hashes) parts.push_back(hash);
  for (const StoredCase& stored : spec.stored) {
    if (stored.rules.checking_text() != spec.rules.checking_text())
      parts.push_back(stored.name + " " + stored.rules.checking_text());
  }
  return sha256(join(parts, "\n"));
}

std::string content_of_problem(const fs::path& place) {
  if (fs::is_regular_file(place)) return sha256_of_file(place);
  std::string listing;
  for (const fs::path& folder : {place, shared_folder_of(place)}) {
    if (folder.empty()) continue;
    std::vector<fs::path> files = visible_files_within(folder);
    if (fs::exists(folder / ".timelimit")) files.push_back(folder / ".timelimit");
    for (const fs::path& file : files)
      listing += file.lexically_relative(folder).string() + sha256_of_file(file);
  }
  return sha256(listing);
}

Hashes case_sources_of(const ProblemSpec& spec) {
  Hashes hashes = maker_hashes(spec);
  for (const StoredCase& stored : spec.stored) {
    for (const fs::path& file : {stored.input, stored.answer}) add_hash(spec, file, hashes);
    // A frozen suite keeps the groups that its cases had.
    if (!spec.info.stated_groups.empty() && stored.group != kSampleGroup && stored.group != "tests")
      hashes[fmt::format("the group {} in problem.yaml", stored.group)] =
          content_name(stored.group);
  }
  return hashes;
}

}  // namespace grader::packages
