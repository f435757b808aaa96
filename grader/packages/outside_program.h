#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "grader/base/lazy.h"
#include "grader/program/symbols.h"
#include "grader/program/toolchain.h"

namespace grader::packages {

// For generators, validators and checkers.
inline constexpr sandbox::Limits kToolLimits{
    .cpu_seconds = 20, .memory_mb = 2048, .output_mb = 128};

// The program in a file, with those that it needs, or in a folder, with all its files. Nothing if
// it is in no known language and has no build or run script.
std::optional<program::Source> program_at(const fs::path& path,
                                          const program::Toolchain& toolchain);

using program::is_header;

// Whether it is Python 2, which cannot be run.
bool is_python2(const fs::path& file);

// The file as a program, if it is a compiled one or a script that names its interpreter.
std::optional<program::Source> executable_at(const fs::path& path);

// Names those of a problem's programs that have been compiled under a newer standard, if any.
std::optional<Note> newer_standard_note(const std::vector<program::Source>& parts,
                                        const program::Toolchain& toolchain);

// What program_at gives, or else executable_at. Throws UsageError in place of nothing.
program::Source required_program(const fs::path& path, const program::Toolchain& toolchain);

inline bool exited_with(const sandbox::Run& run, int status) {
  return run.ending == sandbox::Run::Ending::kExited && run.code == status;
}

// A program that belongs to the problem, compiled when first needed. Any thread may use it.
class OutsideProgram {
 public:
  // One that is `also_judged` shares its build with the check of it.
  OutsideProgram(std::string role, program::Source source, const program::Toolchain& toolchain,
                 bool also_judged = false)
      : role_(std::move(role)), source_(std::move(source)), toolchain_(toolchain) {
    source_.is_tool = !also_judged;
  }

  // Such as "the validator check.py".
  std::string title() const { return "the " + role_ + " " + source_.file.string(); }
  const program::Source& source() const { return source_; }

  const program::Build& build() const {
    return build_.get([this] { return toolchain_.build(source_); });
  }
  // Both throw HarnessError if the program does not compile.
  const program::Program& compiled() const;
  sandbox::Run run(const sandbox::Invocation& invocation) const {
    return compiled().run(invocation);
  }
  // Tries a warm start, and then a fresh one unless the result is `plausible`.
  sandbox::Run run_warm(sandbox::Invocation invocation,
                        const std::function<bool(const sandbox::Run&)>& plausible) const;
  // Runs under ASan and UBSan, with their larger limits. A finding fails the run. Nothing if the
  // language has no sanitizers or they cannot run here.
  std::optional<sandbox::Run> run_sanitized(sandbox::Invocation invocation) const;

  // Says how the run ended, with what it wrote to stderr.
  std::string complaint(const sandbox::Run& run, const std::string& circumstances) const;
  // Throws that as a HarnessError.
  [[noreturn]] void blame(const sandbox::Run& run, const std::string& circumstances) const;

 private:
  std::string role_;
  program::Source source_;
  const program::Toolchain& toolchain_;
  Lazy<program::Build> build_;
  Lazy<std::shared_ptr<const program::Program>> sanitized_;
};

// The start of an input, indented, to end a message with.
std::string quoted_input(std::string_view input);

}  // namespace grader::packages
