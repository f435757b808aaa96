// From a source to a program that can be run.

#include <algorithm>
#include <utility>

#include "grader/base/text.h"
#include "grader/program/causes.h"
#include "grader/program/standard.h"
#include "grader/program/toolchain_state.h"
#include "grader/program/warm_start.h"
#include "grader/program/warnings.h"
#include "grader/sandbox/exposure.h"

namespace grader::program {
namespace {

void add_to_python_path(Words& environment, const std::string& folder) {
  const auto path = std::ranges::find_if(
      environment, [](const std::string& variable) { return variable.starts_with("PYTHONPATH="); });
  if (path == environment.end()) return environment.push_back("PYTHONPATH=" + folder);
  *path += (path->ends_with('=') ? "" : ":") + folder;
}

Note newer_standard_note(const Language& language, const std::string& standard) {
  return {"newer-standard",
          phrase("The program does not compile as {0}, so it was judged as {1}. Choose that on "
                 "the real judge, and with --std {1} here.",
                 plain_standard(standard_in(language.compile)), standard)};
}

}  // namespace

Launcher Toolchain::State::fresh_launcher(const Compiler& compiler, const StagedSource& staged,
                                          std::shared_ptr<const CacheEntry> files) const {
  const fs::path& folder = files->folder;
  Launcher launcher{expand(compiler.installation().run, {{"folder", {folder}},
                                                         {"source", {folder / staged.entry_file()}},
                                                         {"class", {staged.main_class}},
                                                         {"includes", includes}}),
                    compiler.confinement(sandbox::Confinement::Role::kProgram), std::move(files)};
  launcher.confinement.readable.push_back(folder);
  if (staged.scripted) launcher.confinement.role = sandbox::Confinement::Role::kCompiler;
  if (staged.files.contains(std::string(kPythonStartUp))) {
    add_to_python_path(launcher.confinement.environment, folder);
  }
  return launcher;
}

std::string Toolchain::State::newer_standard_of(const Source& source) {
  const std::lock_guard lock(standards_mutex);
  const auto found = newer_standards.find(source.file);
  return found == newer_standards.end() ? "" : found->second;
}

StagedSource Toolchain::State::stage(const Source& source, const Language& language) const {
  StagedSource staged = stage_source(source, language, limits.source_kb);
  const auto names_its_own = [&](const std::string& standard) {
    return is_standard_of(language, standard);
  };
  if (std::ranges::any_of(options.standards, names_its_own)) staged.standard.clear();
  return staged;
}

Compiler::Product Toolchain::State::compile_for_screening(const Compiler& tools,
                                                          const Source& source, StagedSource staged,
                                                          const Words& flags) {
  std::unique_lock lock(standards_mutex);
  const std::optional<bool> known = suits_lean_header[source.file];
  lock.unlock();
  const std::string standard = newer_standard_of(source);
  staged.may_be_lean &= known.value_or(true);
  Compiler::Product product = tools.compile_quickly(staged, standard, flags);
  if (!product.files && !known && std::exchange(staged.may_be_lean, false))
    product = tools.compile_quickly(staged, standard, flags);
  lock.lock();
  if (product.files) suits_lean_header[source.file] = staged.may_be_lean;
  return product;
}

Build Toolchain::State::build(const Source& source, Variant variant, const Words& flags,
                              bool judged) {
  const Language& language = language_of(source);
  StagedSource staged = stage(source, language);
  const auto tools = compiler(language);
  sandbox::require_hidden(source.file, isolation());
  Build result{.source = source, .message = staged.refusal, .notes = staged.notes};
  result.source.language = language.name;
  if (variant == Variant::kSanitized && language.sanitize.empty()) variant = Variant::kPlain;
  result.sanitized = variant == Variant::kSanitized;
  result.fingerprint = tools->fingerprint(staged, variant);
  if (!staged.refusal.empty()) return result;
  staged.is_edit = source.text && !judged;
  staged.may_be_lean = !judged && language.family == Language::Family::kCpp;
  if (const std::string newer = newer_standard_of(source);
      !newer.empty() && !judged && (source.text || variant != Variant::kPlain))
    staged.standard = newer;

  SandboxedProgram::Renames renames{{staged.main_file, source.file.filename()}};
  if (!staged.driver_file.empty() && !source.rules.drivers.empty())
    renames.insert(renames.begin(), {staged.driver_file,
                                     "driver" + fs::path(staged.driver_file).extension().string()});
  if (!staged.folder.empty()) renames.emplace_back(staged.folder, "");
  Compiler::Product product = variant == Variant::kScreening
                                  ? compile_for_screening(*tools, source, staged, flags)
                                  : tools->compile(staged, variant, flags);
  if (!product.files && variant == Variant::kScreening) {
    result.message = std::move(product.complaint);
    return result;
  }
  if (!product.files) {
    if (!source.text && variant != Variant::kInstrumented) require_working(source);
    const Phrase told = with_plain_cause(staged, language, product.complaint);
    result.message = {renamed(told.english, renames), renamed(told.korean, renames)};
    return result;
  }
  if (!product.newer_standard.empty() && !source.text) {
    const std::string standard = plain_standard(product.newer_standard);
    if (staged.standard.empty()) result.notes.push_back(newer_standard_note(language, standard));
    const std::lock_guard lock(standards_mutex);
    newer_standards[source.file] = product.newer_standard;
  }
  for (const Note& note : warning_notes(product.warnings, staged.main_file))
    result.notes.push_back(note);
  if (variant == Variant::kInstrumented) {
    result.sites = read_sites(read_file(product.files->folder / kSitesFile));
  }
  if (language.family == Language::Family::kExecutable) renames.clear();
  renames.insert(renames.begin(), {product.files->folder / "", ""});
  Launcher fresh = fresh_launcher(*tools, staged, std::move(product.files));
  if (result.sanitized) {
    fresh.confinement.sanitized = true;
    fresh.confinement.environment.insert(
        fresh.confinement.environment.end(),
        {"ASAN_OPTIONS=detect_leaks=0:handle_abort=1:print_legend=0:quarantine_size_mb=32",
         "UBSAN_OPTIONS=print_stacktrace=1"});
  }
  auto warm =
      options.warm_starts && !result.sanitized ? warm_launcher(tools, staged, fresh) : nullptr;
  result.program = std::make_shared<SandboxedProgram>(
      std::move(fresh), std::move(warm), std::move(renames), variant == Variant::kScreening);
  result.input_files = input_files_named(staged.files.at(staged.main_file));
  result.output_files = output_files_named(staged.files.at(staged.main_file));
  return result;
}

}  // namespace grader::program
