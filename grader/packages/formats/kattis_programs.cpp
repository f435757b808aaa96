#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "grader/base/encoding.h"
#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/packages/formats/kattis.h"
#include "grader/packages/outside_program.h"
#include "grader/source/outline.h"

namespace grader::packages {
namespace {

void refuse_constants_in_use(const KattisPackage& package) {
  const Yaml* constants = package.settings.find("constants");
  if (constants == nullptr) return;
  for (const char* name : {"input_validators", "output_validator", "submissions", "include"}) {
    for (const fs::path& file : visible_files_within(package.folder / name)) {
      const std::string text = read_file(file);
      for (const Yaml& constant : constants->entries()) {
        if (text.find("{{" + constant.key()) != std::string::npos)
          refuse_unsupported(constant, "constants in programs, as in " + file.string() + ",");
      }
    }
  }
}

// Empty if it is not installed.
fs::path find_checktestdata() {
  for (const std::string& folder : listed_folders(environment_value("PATH"))) {
    fs::path file = fs::path(folder) / "checktestdata";
    if (file.is_absolute() && ::access(file.c_str(), X_OK) == 0) return file;
  }
  return {};
}

void add_validator(const fs::path& entry, const program::Toolchain& toolchain, ProblemSpec& spec) {
  const fs::path kind = entry.extension();
  if (is_header(entry) || kind == ".md" || kind == ".txt") return;
  const fs::path checktestdata = kind == ".ctd" ? find_checktestdata() : "";
  if (!checktestdata.empty()) {
    spec.validators.push_back(
        {entry.stem(), {.file = checktestdata, .language = "executable"}, entry});
    return;
  }
  std::optional<program::Source> source = program_at(entry, toolchain);
  if (source && !is_python2(source->file)) {
    source->rules = package_build_rules();
    spec.validators.push_back({entry.stem(), *source});
    return;
  }
  spec.unrun_validators.push_back(entry.filename());
  std::string cause = "its language is not supported";
  if (kind == ".ctd") cause = "checktestdata is not installed";
  if (is_python2(source ? source->file : entry)) cause = "it is Python 2, which is not supported";
  spec.info.warnings.push_back(
      fmt::format("the input validator {} is not run: {}", entry.filename().string(), cause));
}

std::vector<fs::path> checker_paths(const KattisPackage& package) {
  const fs::path single = package.folder / "output_validator";
  const Yaml* validation = package.settings.find("validation");
  const bool custom = validation != nullptr && validation->text().starts_with("custom");
  // With no word on validation, DOMjudge uses a validator that is there.
  if (package.legacy && validation != nullptr && !custom && !package.interactive &&
      !package.multi_pass)
    return {};
  std::vector<fs::path> paths = visible_entries(single);
  if (paths.size() > 1 || (paths.size() == 1 && !fs::is_directory(paths[0]))) return {single};
  if (paths.empty()) paths = visible_entries(package.folder / "output_validators");
  std::erase_if(paths, is_header);
  if (custom && paths.empty()) validation->fail("output_validators/ has no program");
  return paths;
}

void add_checkers(const KattisPackage& package, const program::Toolchain& toolchain,
                  ProblemSpec& spec) {
  for (const fs::path& path : checker_paths(package)) {
    spec.checkers.push_back(required_program(path, toolchain));
    spec.checkers.back().rules = package_build_rules();
  }
  if (spec.checkers.empty() && !visible_entries(package.folder / "output_validators").empty())
    spec.info.warnings.emplace_back("output_validators/ is not used, as validation is default");
  if ((package.interactive || package.multi_pass) && spec.checkers.size() != 1) {
    throw UsageError(fmt::format(
        "{}: an interactive or multi-pass problem needs one output validator, but has {}",
        package.folder.string(), spec.checkers.size()));
  }
  if (package.interactive) spec.interactor = std::exchange(spec.checkers, {}).front();
  if (!package.multi_pass) return;
  const Yaml* limits = package.settings.find("limits");
  const Yaml* passes = limits == nullptr ? nullptr : limits->find("validation_passes");
  spec.most_passes = passes == nullptr ? 2 : static_cast<int>(passes->integer(2, 100'000));
}

// A submission is one process, so the jury's wrapper would fail and the program be blamed.
void refuse_wrappers_that_fork(const fs::path& folder, const program::Toolchain& toolchain) {
  for (const fs::path& file : visible_files_within(folder)) {
    const auto dialect = is_header(file)               ? source::Dialect::kCpp
                         : toolchain.language_of(file) ? toolchain.dialect_of({file})
                                                       : std::nullopt;
    if (!dialect) continue;
    const source::Outline outline(decode_text(read_file(file)), *dialect);
    for (const source::Token& token : outline.tokens()) {
      if (!contains({"fork", "vfork", "popen", "posix_spawn", "subprocess", "ProcessBuilder"},
                    token.text))
        continue;
      throw UsageError(fmt::format("{}:{}: included files that start processes are not supported",
                                   file.string(), token.line));
    }
  }
}

// Ours for the format's code of a language, where the two differ.
std::string language_for(const std::string& code) {
  if (code == "default") return "";
  return code.starts_with("python3") ? "python" : code;
}

}  // namespace

BuildRules package_build_rules() {
  return {.standards = {{"cpp", "gnu++2b"}, {"c", "gnu17"}}, .extensions = {{".C", "cpp"}}};
}

void read_kattis_programs(const KattisPackage& package, const program::Toolchain& toolchain,
                          ProblemSpec& spec) {
  if (!visible_entries(package.folder / "static_validator").empty())
    throw UsageError(package.folder.string() +
                     ": packages with static_validator/ are not supported");
  refuse_constants_in_use(package);
  for (const char* name : {"input_validators", "input_format_validators"}) {
    for (const fs::path& entry : visible_entries(package.folder / name))
      add_validator(entry, toolchain, spec);
  }
  add_checkers(package, toolchain, spec);
  spec.info.build_rules = package_build_rules();
  for (const fs::path& folder : visible_entries(package.folder / "include")) {
    if (!fs::is_directory(folder))
      throw UsageError(folder.string() + " must be in a language's folder, or in include/default/");
    refuse_wrappers_that_fork(folder, toolchain);
    spec.info.build_rules.included.try_emplace(language_for(folder.filename()), folder);
  }
}

}  // namespace grader::packages
