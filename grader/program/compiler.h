#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "grader/program/cache.h"
#include "grader/program/installation.h"
#include "grader/program/precompiled_headers.h"
#include "grader/program/staging.h"
#include "grader/program/warm_javac.h"
#include "grader/sandbox/sandbox.h"

namespace grader::program {

enum class Variant {
  kPlain,
  kSanitized,     // Under ASan and UBSan.
  kInstrumented,  // Records a trace; see trace_file.h. Only for C, C++ and Python.
  kScreening,     // Quick to compile; see Compiler::compile_quickly.
};

// The content of a file in assets/.
std::string_view program_asset(const std::string& name);

struct CompilerSettings {
  sandbox::Isolation isolation;
  sandbox::Limits limits;
  Words include_folders;
  bool warm_starts = false;
  // Searched after `include_folders`, and closed to the programs.
  Words header_folders;
};

// Compiles one language in the sandbox, through the cache. Any thread may use it.
class Compiler {
 public:
  struct Product {
    // The sources and what was made of them. Null on failure.
    std::shared_ptr<const CacheEntry> files;
    // Only what the grader adds to the compiler's words is translated.
    Phrase complaint;
    // The standard that it took, if the language's own was too old.
    std::string newer_standard;
    // What the compiler said of a plain C or C++ program, with warning_flags().
    std::string warnings;
  };

  // Throws HarnessError if the language is not installed.
  Compiler(Language language, Cache cache, CompilerSettings settings);

  const Language& language() const { return language_; }
  const Installation& installation() const { return installation_; }

  // Only successes are cached. Throws HarnessError for a failure that is not the source's.
  Product compile(const StagedSource& staged, Variant variant, const Words& flags = {}) const;

  // Hears that its plain build will be asked for.
  void expect(const StagedSource& staged) const;

  // As compile() without the cache, whose products say nothing of the tools as they are now.
  Product compile_afresh(const StagedSource& staged) const;

  // One try, without warnings. C and C++ take the flags, and `standard` if that is not empty. The
  // complaint is whole and as the compiler wrote it, whatever the cause.
  Product compile_quickly(const StagedSource& staged, const std::string& standard,
                          const Words& flags) const;

  // Builds one of the grader's own assets, which `command` finds under `name`.
  Product compile_asset(const std::string& name, const Words& command) const;

  // Changes with the files, the commands and the compiler's version; not with the machine.
  std::string fingerprint(const StagedSource& staged, Variant variant) const;

  // What the compiler, or a program that it made, may see.
  sandbox::Confinement confinement(sandbox::Confinement::Role role) const;

 private:
  using Files = std::map<std::string, std::string>;
  // An addition to a compilation that only speeds things up.
  struct Extra {
    std::shared_ptr<const CacheEntry> files;  // May be null.
    Words flags;
    // If so, a failed compilation is tried again without it.
    bool may_break = false;
    // Put in the compiler's folder beside the sources.
    Files given;
  };
  using Extras = std::vector<Extra>;

  sandbox::Run run(Words command, const Extras& extras, const Files& files,
                   const fs::path& folder) const;
  // The same in a warm compiler, if there is one. A rejection is then only a lead.
  sandbox::Run run_quickly(const Words& command, const Extras& extras, const Files& files,
                           const fs::path& folder) const;
  // `find_extras` is called only if the product is not in the cache. `fallbacks` are the
  // standards to try if the source is rejected. `warn_with` are flags for the first try alone, so
  // that they can neither fail a compilation nor add to its complaint.
  Product make(const std::string& key, const Words& command, const Files& files,
               const std::function<Extras()>& find_extras = nullptr, const Words& fallbacks = {},
               const Words& warn_with = {}, bool doubts_rejection = true) const;
  // What `build` leaves in its folder if it returns true.
  std::shared_ptr<const CacheEntry> cached(const std::string& key, const Cache::Maker& build) const;
  // Leaves only what a program needs to run.
  static void finish_product(const fs::path& folder, bool keeps_home_cache);
  // Builds in `folder` under the first of `standards` that works. Otherwise leaves in `complaint`
  // the one with the fewest errors.
  bool run_under_newer(const Words& standards, const Words& command, const Extras& extras,
                       const Files& files, const fs::path& folder, Phrase& complaint,
                       std::string& warnings) const;
  Words compile_command(const StagedSource& staged, const Words& sources) const;
  Product run_build_script(const StagedSource& staged) const;
  Product instrument_python(const StagedSource& staged) const;
  Product instrument_native(const StagedSource& staged) const;
  Extras fork_server() const;
  Extras rust_fork_server() const;
  Extras with_header(Extras extras, const StagedSource& staged, const Words& command,
                     Variant variant) const;
  Extras primed_cache(const std::string& main_file) const;
  PrecompiledHeaders::Store header_store() const;
  std::string include_stamps() const;

  const Language language_;
  const Cache cache_;
  const CompilerSettings settings_;
  const Installation installation_;
  mutable std::once_flag javac_prepared_;
  mutable std::optional<WarmJavac> warm_javac_;
  // Last, since its thread uses the other members.
  mutable PrecompiledHeaders headers_{header_store()};
};

}  // namespace grader::program
