#include "grader/packages/outside_program.h"

#include <algorithm>
#include <array>

#include "grader/base/encoding.h"
#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/program/causes.h"
#include "grader/program/program_files.h"
#include "grader/program/staging.h"

namespace grader::packages {
namespace {

// Higher for the file that a program of several files starts in.
std::tuple<int, size_t> entry_rank(const fs::path& file, const program::Toolchain& toolchain) {
  const std::string stem = lower_case(file.stem().string());
  const std::string text = read_file(file);
  return {
      stem == "__main__" || stem == "main" ? 2 : program::mentions(text, {" main(", "__main__"}),
      program::program_on_disk(file, toolchain).companions.size()};
}

std::optional<program::Source> program_in_folder(const fs::path& folder,
                                                 const program::Toolchain& toolchain) {
  std::vector<fs::path> files = visible_files_within(folder);
  std::optional<program::Source> source;
  std::tuple<int, size_t> best;
  for (const fs::path& file : files) {
    if (is_header(file) || !toolchain.language_of(file)) continue;
    const auto rank = entry_rank(file, toolchain);
    if (!source || rank > best) source = program::Source{file};
    best = std::max(best, rank);
  }
  for (const char* script : {"build", "run"}) {
    if (program::is_script(folder / script) || program::is_compiled_program(folder / script))
      source = program::Source{folder / script, "executable", {}, {}, {}, true};
  }
  if (!source) return std::nullopt;
  std::erase(files, source->file);
  source->companions = std::move(files);
  return source;
}

std::string ending_of(const sandbox::Run& run) {
  switch (run.ending) {
    case sandbox::Run::Ending::kExited:
      return fmt::format("exited with status {}", run.code);
    case sandbox::Run::Ending::kSignalled:
      return fmt::format("was killed by signal {}", run.code);
    case sandbox::Run::Ending::kMemoryLimit:
      return "ran out of memory";
    case sandbox::Run::Ending::kOutputLimit:
      return "wrote too much";
    default:
      return "ran out of time";
  }
}

// Some kernels lay out memory in a way that leaves ASan no room.
bool sanitizers_failed_to_start(std::string_view errors) {
  return std::ranges::any_of(
      std::array{"ASan cannot proceed", "ReserveShadowMemoryRange failed"},
      [errors](const char* sign) { return errors.find(sign) != errors.npos; });
}

std::string indented(std::string_view text) {
  std::string result;
  for (const std::string_view line : split_lines(text)) result += "\n  " + printable(line);
  return result;
}

}  // namespace

bool is_python2(const fs::path& file) {
  return file.extension() == ".py2" ||
         (file.extension() == ".py" && program::looks_like_python2(decode_text(read_file(file))));
}

std::optional<program::Source> program_at(const fs::path& path,
                                          const program::Toolchain& toolchain) {
  if (fs::is_directory(path)) return program_in_folder(path, toolchain);
  if (is_header(path) || !toolchain.language_of(path)) return std::nullopt;
  return program::program_on_disk(path, toolchain);
}

std::optional<program::Source> executable_at(const fs::path& path) {
  const bool compiled = program::is_compiled_program(path) && path.extension() != ".o";
  if (!compiled && !program::is_script(path)) return std::nullopt;
  return program::Source{.file = path, .language = "executable"};
}

std::optional<Note> newer_standard_note(const std::vector<program::Source>& parts,
                                        const program::Toolchain& toolchain) {
  std::vector<std::string> named;
  for (const program::Source& part : parts) {
    const std::string standard = toolchain.newer_standard_of(part);
    if (standard.empty() || !part.rules.standards.empty()) continue;
    named.push_back(fmt::format("{} ({})", part.file.filename().string(), standard));
  }
  if (named.empty()) return std::nullopt;
  return Note{
      "part-newer-standard",
      phrase("Compiled under a newer standard than the chosen one: {}.", join(named, ", "))};
}

program::Source required_program(const fs::path& path, const program::Toolchain& toolchain) {
  if (!fs::exists(path)) throw UsageError(path.string() + ": no such file");
  const std::optional<program::Source> found = program_at(path, toolchain);
  if (is_python2(found ? found->file : path))
    throw UsageError(path.string() + " is Python 2, which is not supported; port it to Python 3");
  if (found) return *found;
  if (auto source = executable_at(path)) return *source;
  throw UsageError(path.string() + " is not a program in a known language; see 'grader doctor'");
}

const program::Program& OutsideProgram::compiled() const {
  if (build().program == nullptr)
    throw HarnessError(title() + " does not compile:" + indented(build().message.english));
  return *build().program;
}

sandbox::Run OutsideProgram::run_warm(
    sandbox::Invocation invocation,
    const std::function<bool(const sandbox::Run&)>& plausible) const {
  invocation.warm = true;
  sandbox::Run warm = run(invocation);
  if (plausible(warm)) return warm;
  invocation.warm = false;
  return run(invocation);
}

std::optional<sandbox::Run> OutsideProgram::run_sanitized(sandbox::Invocation invocation) const {
  const auto& sanitized = sanitized_.get([this]() -> std::shared_ptr<const program::Program> {
    try {
      return toolchain_.build_sanitized(source_).value_or(program::Build()).program;
    } catch (const HarnessError&) {
      return nullptr;  // The sanitizers' libraries are not installed.
    }
  });
  if (!sanitized) return std::nullopt;
  invocation.limits = program::sanitizer_limits(invocation.limits);
  sandbox::Run run = sanitized->run(invocation);
  if (!run.succeeded() && sanitizers_failed_to_start(run.errors)) return std::nullopt;
  return run;
}

std::string OutsideProgram::complaint(const sandbox::Run& run,
                                      const std::string& circumstances) const {
  constexpr size_t kShownBytes = 800;
  std::string_view errors = trim(run.errors);
  if (errors.size() > kShownBytes) errors.remove_prefix(errors.size() - kShownBytes);
  const std::optional<Note> obstacle = program::obstacle_in(run);
  return fmt::format("{} {} {}{}{}", title(), ending_of(run), circumstances,
                     errors.empty() ? "" : "\nIt said:" + indented(errors),
                     obstacle ? "\n" + obstacle->text.english : "");
}

void OutsideProgram::blame(const sandbox::Run& run, const std::string& circumstances) const {
  throw HarnessError(complaint(run, circumstances));
}

std::string quoted_input(std::string_view input) {
  constexpr size_t kShownBytes = 400;
  return input.empty() ? "\n  (empty)" : indented(clip(input, kShownBytes));
}

}  // namespace grader::packages
