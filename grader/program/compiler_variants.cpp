// The commands that make each Variant of a program.

#include <algorithm>

#include "grader/base/hash.h"
#include "grader/base/text.h"
#include "grader/program/assembly.h"
#include "grader/program/compiler.h"
#include "grader/program/standard.h"
#include "grader/program/trace_file.h"
#include "grader/program/warnings.h"

namespace grader::program {
namespace {

// A standard that the problem asks for is a rule of the exercise.
Words fallbacks_for(const StagedSource& staged, const Language& language) {
  const bool fixed = contains(staged.flags, "-ansi") || !standard_in(staged.flags).empty();
  if (staged.is_edit) return {};
  if (!staged.standard.empty()) return {standard_in(language.compile)};
  return fixed ? Words() : fallback_standards(language);
}

}  // namespace

Compiler::Product Compiler::instrument_python(const StagedSource& staged) const {
  Files files = staged.files;
  std::string key = fingerprint(staged, Variant::kInstrumented);
  for (const std::string name : {"instrument.py", "trace_runtime.py"}) {
    key += files["grader." + name] = program_asset(name);
  }
  return make(key,
              {installation_.run.front(), "-I", "-S", "-W", "ignore", "grader.instrument.py",
               staged.main_file, "grader.trace_runtime.py", kSitesFile},
              files);
}

// Without optimisation, which would blur the lines and take longer than it saves.
Compiler::Product Compiler::instrument_native(const StagedSource& staged) const {
  constexpr const char* kAssembly = "grader.s";
  const std::string key = fingerprint(staged, Variant::kInstrumented);
  Words command = compile_command(staged, {staged.sources.front()});
  const auto output = std::find(command.begin(), command.end() - 1, "-o");
  if (output == command.end() - 1) return {};
  output[1] = kAssembly;
  command.insert(command.end(), {"-S", "-O0", "-g1", "-fsanitize-coverage=trace-pc,trace-cmp"});
  const Words standards = fallbacks_for(staged, language_);
  const Product hooked = make(
      key + join(command, " "), command, staged.files,
      [&] { return with_header({}, staged, command, Variant::kInstrumented); }, standards);
  const Product runtime = compile_asset(
      "trace_runtime.c",
      {installation_.compile[0], "-x", "c", "-O2", "-c", "trace_runtime.c", "-o", "runtime.o"});
  if (!hooked.files || !runtime.files) return {};

  auto [text, sites] = instrument_assembly(read_file(hooked.files->folder / kAssembly),
                                           staged.main_file, staged.files.at(staged.main_file));
  if (sites.empty()) return {};
  const std::string link_key = key + sha256(text + sites) + runtime.files->folder.string();
  Files files = staged.files;
  files[kAssembly] = std::move(text);
  files[kSitesFile] = std::move(sites);
  Words sources = staged.sources;
  sources.front() = kAssembly;
  const auto find_extras = [&] {
    Extras extras = fork_server();
    extras.push_back({runtime.files, {runtime.files->folder / "runtime.o"}});
    return extras;
  };
  return make(link_key + std::string(program_asset("fork_server.c")),
              compile_command(staged, sources), files, find_extras, standards);
}

Compiler::Product Compiler::run_build_script(const StagedSource& staged) const {
  const std::string script =
      "if [ -e build ]; then ./build || { echo \"The build script exited with $?.\"; exit 1; }; "
      "fi\n"
      "[ -f run ] || { echo 'The build script made no file named run.'; exit 1; }";
  return make(fingerprint(staged, Variant::kPlain) + script, {"/bin/sh", "-c", script},
              staged.files);
}

Compiler::Product Compiler::compile(const StagedSource& staged, Variant variant,
                                    const Words& flags) const {
  if (variant == Variant::kInstrumented) {
    return language_.is_c_or_cpp() ? instrument_native(staged) : instrument_python(staged);
  }
  if (staged.scripted) return run_build_script(staged);
  Words command = compile_command(staged, staged.sources);
  std::string key = fingerprint(staged, variant);
  std::function<Extras()> find_extras;
  Words warn_with;
  if (!language_.primer.empty()) find_extras = [&] { return primed_cache(staged.main_file); };
  if (variant == Variant::kSanitized) {
    std::erase(command, "-static");
    command.insert(command.end(), language_.sanitize.begin(), language_.sanitize.end());
    find_extras = [&] { return with_header({}, staged, command, variant); };
  } else if (language_.is_c_or_cpp()) {
    key += program_asset("fork_server.c");
    find_extras = [&] { return with_header(fork_server(), staged, command, variant); };
    if (!staged.may_be_lean || staged.is_edit) warn_with = warning_flags();
  } else if (language_.family == Language::Family::kRust) {
    key += program_asset("fork_server.c");
    find_extras = [&] { return rust_fork_server(); };
  }
  command.insert(command.end(), flags.begin(), flags.end());
  key += join(flags, " ") + join(warn_with, " ") + (staged.may_be_lean ? " lean" : "");
  return make(key, command, staged.files, find_extras, fallbacks_for(staged, language_), warn_with,
              !staged.is_edit);
}

Compiler::Product Compiler::compile_quickly(const StagedSource& staged, const std::string& standard,
                                            const Words& flags) const {
  Words command = compile_command(staged, staged.sources);
  if (language_.is_c_or_cpp()) {
    if (!standard.empty()) command = with_standard(command, standard);
    command.insert(command.end(), flags.begin(), flags.end());
    command.emplace_back("-w");
    std::erase(command, "-static");  // It links sooner, and a warm start hides the cost.
  } else if (language_.family == Language::Family::kJava) {
    command.insert(command.end(), {"-Xmaxerrs", "100000"});
  }
  Product product;
  const std::string key =
      fmt::format("{} {}{}{}", staged.may_be_lean, fingerprint(staged, Variant::kScreening),
                  join(command, " "), program_asset("fork_server.c"));
  product.files = cached(key, [&](const fs::path& folder) {
    const Extras extras = language_.is_c_or_cpp()
                              ? with_header(fork_server(), staged, command, Variant::kScreening)
                              : Extras();
    sandbox::Run result = run_quickly(command, extras, staged.files, folder);
    if (!result.succeeded() && extras.size() > 1 && mentions(result.errors, {"No such file"}))
      result = run(command, fork_server(), staged.files, folder);
    product.complaint = {result.output + result.errors};
    return result.succeeded();
  });
  return product;
}

}  // namespace grader::program
