#pragma once

#include <map>
#include <mutex>

#include "grader/base/lazy.h"
#include "grader/program/compiler.h"
#include "grader/program/sandboxed_program.h"
#include "grader/program/toolchain.h"

// What the toolchain's own files share.
namespace grader::program {

struct ConfiguredLimits {
  sandbox::Limits run;
  sandbox::Limits compile;
  int64_t source_kb = 0;
  int64_t cache_mb = 0;
};

struct Toolchain::State {
  State(const Yaml& config, ToolchainOptions given);

  sandbox::Isolation isolation() const;
  const Cache& cache();
  std::shared_ptr<const Compiler> compiler(const Language& language);
  const Language* language_by_name(const fs::path& file) const;
  const Language& language_of(const Source& source) const;
  Variant chosen_variant() const {
    return options.sanitize ? Variant::kSanitized : Variant::kPlain;
  }

  // In toolchain_build.cpp.
  std::string newer_standard_of(const Source& source);
  StagedSource stage(const Source& source, const Language& language) const;
  // What is not `judged` may be lean, and takes the standard that the judged build needed.
  Build build(const Source& source, Variant variant, const Words& flags = {}, bool judged = false);
  // Edits often fail to compile, so only a file's first ones are tried again without a lean header.
  Compiler::Product compile_for_screening(const Compiler& tools, const Source& source,
                                          StagedSource staged, const Words& flags);
  Launcher fresh_launcher(const Compiler& compiler, const StagedSource& staged,
                          std::shared_ptr<const CacheEntry> files) const;

  // In toolchain_proofs.cpp.
  // Runs `test` once for each key, and throws the fault that it returns, if any, every time.
  void require_once(const std::string& key, const std::function<std::string()>& test);
  void require_working(const Source& source);
  // These are empty if all is well.
  std::string probe_fault(const Language& language, const StagedSource& probe);
  std::string driver_fault(const BuildRules& rules, const Language& language);

  const ToolchainOptions options;
  const ConfiguredLimits limits;
  const std::vector<Language> languages;
  Words includes;
  // Looked for when first needed, because most runs use one language.
  std::vector<Lazy<std::shared_ptr<const Compiler>>> compilers;
  Lazy<std::unique_ptr<Cache>> open_cache;
  std::mutex standards_mutex;
  std::map<fs::path, std::string> newer_standards;
  std::map<fs::path, std::optional<bool>> suits_lean_header;
  std::mutex proofs_mutex;
  std::map<std::string, Lazy<std::string>> faults;
  std::mutex kept_mutex;
  std::map<std::string, CacheEntry> kept;
};

}  // namespace grader::program
