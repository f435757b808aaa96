#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "grader/base/files.h"
#include "grader/base/phrase.h"
#include "grader/base/yaml.h"
#include "grader/problem/build_rules.h"
#include "grader/program/program.h"
#include "grader/program/trace_file.h"
#include "grader/source/tokens.h"

namespace grader::program {

struct ToolchainOptions {
  bool sandbox = true;
  bool warm_starts = true;
  bool sanitize = false;
  // Folders of the user's own headers and modules, opened to compilers and programs.
  std::vector<fs::path> include_folders;
  // Further folders of headers, which only the C and the C++ compiler may read.
  std::vector<fs::path> c_headers;
  std::vector<fs::path> cpp_headers;
  // Where root has no Landlock, runs everything as an unprivileged user.
  bool separate_user = false;
  // Standards such as c++20 and c11, each for its own language.
  std::vector<std::string> standards;
  // A program in this folder came as one text, so no other file on disk is a part of it.
  fs::path pasted_folder;
};

struct Source {
  fs::path file;
  // Empty: go by the extension.
  std::string language;
  // Further sources, headers and modules of the same program.
  std::vector<fs::path> companions;
  // If set, it is compiled in place of the file's content.
  std::optional<std::string> text;
  BuildRules rules;
  // The files are a folder with a `build` script, a `run` script or both, which say what to do with
  // the rest. Such a program may start processes.
  bool scripted = false;
  // The names by which the program knows its companions, and perhaps its own file, relative to
  // that file's folder. A companion with none goes by its own path.
  NamedFiles known_as;
  // It serves a problem and is not under judgement, so it may be compiled in a quicker way.
  bool is_tool = false;
};

// The outcome of compiling a source.
struct Build {
  Source source;  // With its language filled in.
  // Null if it does not compile; then `message` says why.
  std::shared_ptr<const Program> program;
  Phrase message;
  std::vector<Note> notes;
  // Changes with the source, the flags and the compiler's version.
  std::string fingerprint;
  // The input and output files that its text names, such as input.txt, whether or not it opens
  // them.
  std::vector<std::string> input_files;
  std::vector<std::string> output_files;
  bool sanitized = false;
  // Of an instrumented build.
  std::vector<TraceSite> sites;
};

// What a run under ASan and UBSan gets in place of `limits`.
sandbox::Limits sanitizer_limits(sandbox::Limits limits);

// What `doctor` says of a language.
struct LanguageStatus {
  std::string name;
  std::vector<std::string> extensions;
  // Its compiler or interpreter. Both are empty if it needs none.
  std::string tool;
  std::string version;
  // Why it cannot be used; empty if it can.
  std::string fault;
};

// Turns source files into programs. Any thread may use it.
class Toolchain {
 public:
  // Reads the `languages` and `limits` sections of the configuration.
  Toolchain(const Yaml& config, ToolchainOptions options);
  virtual ~Toolchain();

  // The language that the file's name suggests, if any.
  std::optional<std::string> language_of(const fs::path& file) const;

  // Whether it lies in ToolchainOptions::pasted_folder.
  bool is_pasted(const fs::path& file) const;

  // Throws UsageError for an unreadable file or an unknown language, and HarnessError for a
  // language that is not installed or a compiler that was killed, timed out or had no disk space.
  // A compile error, unless it is of Source::text, is returned only after require_working().
  virtual Build build(const Source& source) const;

  // Hears that build() will be called, so that programs can share what speeds that up.
  void expect(const Source& source) const;

  // Throws HarnessError, in the tool's words, unless a trivial program in the source's language
  // builds with its problem's flags and runs. That is tried once. A language with no probe passes.
  void require_working(const Source& source) const;

  // Whether the problem's reference shows that the driver for the language can be built; false if
  // the reference is not in that language. Throws HarnessError if the driver is at fault.
  bool proves_driver(const BuildRules& rules, const std::string& language) const;

  // As build(), under ASan and UBSan, or nothing if the language has no sanitizers or an
  // inherited limit leaves them no room. `flags` follow the configured ones.
  std::optional<Build> build_sanitized(const Source& source,
                                       const std::vector<std::string>& flags = {}) const;

  // The same for a ProgramTracer. It has no program if the language cannot be traced.
  Build build_instrumented(const Source& source) const;

  // The same without optimisation, for sources that are made to be tried and may well not compile.
  // Its message is the compiler's own, with every error.
  // With `optimised`, it takes a little longer to build and is far quicker on large inputs.
  Build build_for_screening(const Source& source, bool optimised = false) const;

  // Whether the configuration lets a problem add this flag to the language's compiler.
  bool allows_flag(const std::string& language, const std::string& flag) const;

  // How to read the source, if its language is one that can be edited.
  std::optional<source::Dialect> dialect_of(const Source& source) const;

  // The standard, such as c++20, that an earlier build of this source needed in place of the
  // chosen one. Otherwise empty.
  std::string newer_standard_of(const Source& source) const;

  // The Build::fingerprint that build() would give, without compiling.
  std::string fingerprint(const Source& source) const;

  // The configured limits, before any language's allowance.
  sandbox::Limits base_limits() const;

  // `limits` with the allowance of a configured language.
  sandbox::Limits with_allowance(const sandbox::Limits& limits, const std::string& language) const;

  // The cache's folder for `key`, which `fill` makes if there is none. It lasts as long as the
  // toolchain does. Empty if `fill` returns false.
  fs::path kept_folder(const std::string& key,
                       const std::function<bool(const fs::path&)>& fill) const;

  // The same, but it lasts only as long as the result does, and is null in place of empty.
  std::shared_ptr<const fs::path> cached_folder(
      const std::string& key, const std::function<bool(const fs::path&)>& fill) const;

  // With `prove`, each is put to require_working().
  std::vector<LanguageStatus> languages(bool prove = false) const;
  fs::path cache_folder() const;

  // The inherited resource limits that are too low for the configured runs and compilations.
  std::vector<std::string> low_inherited_limits() const;

  // Throws HarnessError if programs run as a separate user who can reach `path`.
  void require_hidden(const fs::path& path) const;

  // The protections that this machine or the options leave out; empty when isolation is whole.
  std::vector<std::string> missing_isolation() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace grader::program
