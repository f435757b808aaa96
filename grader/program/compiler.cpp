#include "grader/program/compiler.h"

#include <unistd.h>

#include <algorithm>

#include "grader/base/deadline.h"
#include "grader/base/error.h"
#include "grader/base/hash.h"
#include "grader/base/resources.h"
#include "grader/base/text.h"
#include "grader/program/gcc_versions.h"
#include "grader/program/standard.h"
#include "grader/program/tool_fault.h"

namespace grader::program {
namespace {

constexpr size_t kLongestComplaint = 16 << 10;

// In a product that needed a newer standard, holds its name.
constexpr const char* kStandardFile = ".standard";
// Holds what the compiler said, if it was asked for warnings.
constexpr const char* kWarningsFile = ".warnings";
constexpr size_t kLongestWarnings = 256 << 10;

// Where a compiler such as Go's keeps its own cache, in the folder that is its home.
constexpr const char* kHomeCache = ".cache";
constexpr std::string_view kPrimerKey = "primer ";

bool rejects_standard(const std::string& tool, const sandbox::Run& run) {
  const std::string line = run.errors.substr(0, run.errors.find('\n'));
  return line.starts_with(fs::path(tool).filename().string() + ": error: ") &&
         mentions(line, {"-std="});
}

size_t error_count(const Phrase& complaint) {
  return std::ranges::count_if(split_lines(complaint.english),
                               [](std::string_view line) { return mentions(line, {"error: "}); });
}

// The linker names objects by their temporary paths: "/tmp/grader-run-x/cc1.o: in function".
std::string without_objects(std::string text) {
  for (size_t at = 0; (at = text.find("/grader-run-", at)) != std::string::npos;) {
    const size_t start = text.find_last_of(" \n", at) + 1;
    const size_t end = text.find_first_of(": \n", at);
    const bool object = end != std::string::npos && text.compare(end - 2, 3, ".o:") == 0;
    if (object) text.erase(start, end + (text[end + 1] == ' ' ? 2 : 1) - start);
    at = object ? start : at + 1;
  }
  return text;
}

// What the learner is told of a failed compilation. Throws if the source is not to blame.
Phrase complaint_of(const std::string& tool, const sandbox::Run& run, const sandbox::Limits& limits,
                    const std::map<std::string, std::string>& sources) {
  if (run.ending == sandbox::Run::Ending::kMemoryLimit) {
    return phrase("Compiling needed more than the limit of {} MB.", limits.memory_mb);
  }
  // GCC may remove the file that grew too large before the sandbox has seen it.
  if (run.ending == sandbox::Run::Ending::kOutputLimit ||
      run.errors.find("File size limit exceeded") != std::string::npos) {
    return phrase("Compiling wrote more than the limit of {} MB.", limits.scratch_mb());
  }
  if (run.ending == sandbox::Run::Ending::kCpuLimit) {
    throw HarnessError(fmt::format(
        "{} took longer than the limit of {:g} s; raise limits.compile_time in the configuration",
        tool, limits.cpu_seconds));
  }
  if (const auto fault = tool_fault(run, sources)) throw HarnessError(tool + " " + *fault);
  if (rejects_standard(tool, run)) {
    throw HarnessError(tool +
                       " is too old for the chosen standard: " + std::string(trim(run.errors)));
  }
  std::string complaint = without_objects(clip(trim(run.output + run.errors), kLongestComplaint));
  if (complaint.empty()) throw HarnessError(tool + " failed without saying why");
  return {std::move(complaint)};
}

// A disturbance that has passed may have left any message, so one failure proves nothing. Reaching
// a limit on work would only happen again, and slowly.
bool deserves_second_try(const sandbox::Run& run) {
  return (run.ending == sandbox::Run::Ending::kExited && run.code != 0) ||
         run.ending == sandbox::Run::Ending::kSignalled ||
         run.ending == sandbox::Run::Ending::kWallLimit;
}

std::string stamps_in(const Words& folders) {
  Words stamps;
  for (const std::string& folder : folders) {
    for (const auto& entry :
         fs::recursive_directory_iterator(folder, fs::directory_options::skip_permission_denied)) {
      if (!entry.is_directory()) stamps.push_back(file_stamp(entry.path()));
    }
  }
  std::sort(stamps.begin(), stamps.end());
  return join(stamps, "");
}

}  // namespace

std::string_view program_asset(const std::string& name) {
  return resource("grader/program/assets/" + name);
}

Compiler::Compiler(Language language, Cache cache, CompilerSettings settings)
    : language_(std::move(language)),
      cache_(std::move(cache)),
      settings_(std::move(settings)),
      installation_(find_installation(language_, cache_)) {}

sandbox::Confinement Compiler::confinement(sandbox::Confinement::Role role) const {
  sandbox::Confinement result{
      role, settings_.isolation, installation_.readable,
      expand(language_.environment, {{"includes", settings_.include_folders}})};
  result.readable.insert(result.readable.end(), settings_.include_folders.begin(),
                         settings_.include_folders.end());
  if (role == sandbox::Confinement::Role::kCompiler) {
    result.readable.insert(result.readable.end(), settings_.header_folders.begin(),
                           settings_.header_folders.end());
  }
  // A compiler may be a script that starts the language's runtime.
  Words path{"/usr/local/bin", "/usr/bin", "/bin"};
  for (const fs::path tool : {installation_.run.front(), installation_.tool}) {
    if (tool.is_absolute()) path.insert(path.begin(), tool.parent_path());
  }
  result.environment.push_back("PATH=" + join(path, ":"));
  // Conda's launchers find their installation by this.
  const fs::path prefix = fs::path(installation_.tool).parent_path().parent_path();
  if (prefix.is_absolute() && ::access((prefix / "conda-meta").c_str(), F_OK) == 0) {
    result.environment.push_back("CONDA_PREFIX=" + prefix.string());
  }
  result.environment.emplace_back("LANG=C.UTF-8");
  return result;
}

std::string Compiler::fingerprint(const StagedSource& staged, Variant variant) const {
  Words parts{installation_.version, staged.refusal.english, stamps_in(settings_.include_folders),
              std::to_string(settings_.limits.memory_mb)};
  for (const Words& words :
       {language_.compile, language_.run, language_.environment, fallback_standards(language_),
        variant == Variant::kSanitized ? language_.sanitize : Words()}) {
    parts.push_back(join(words, "\n"));
  }
  for (const std::string& folder : settings_.header_folders) parts.push_back(stamps_in({folder}));
  if (variant == Variant::kInstrumented) parts.emplace_back("instrumented");
  if (!staged.standard.empty()) parts.push_back(staged.standard);
  if (!staged.flags.empty()) parts.push_back(join(staged.flags, "\n"));
  for (const auto& [name, content] : staged.files) parts.push_back(name + sha256(content));
  return sha256(join(parts, std::string(1, '\0')));
}

std::string Compiler::include_stamps() const {
  return stamps_in(settings_.include_folders) + stamps_in(settings_.header_folders);
}

sandbox::Run Compiler::run(Words command, const Extras& extras, const Files& files,
                           const fs::path& folder) const {
  // An earlier try may have left half of its products.
  for (const fs::path& left : list_folder(folder)) fs::remove_all(left);
  sandbox::Confinement cell = confinement(sandbox::Confinement::Role::kCompiler);
  sandbox::Invocation invocation{.limits = settings_.limits, .files = files};
  even_out_gcc(language_, installation_.version, command, invocation.files);
  for (const Extra& extra : extras) {
    invocation.files.insert(extra.given.begin(), extra.given.end());
    command.insert(command.end(), extra.flags.begin(), extra.flags.end());
    if (extra.files) cell.readable.push_back(extra.files->folder);
  }
  return sandbox::Sandbox(std::move(cell))
      .run({command, folder}, invocation)
      .value_or(sandbox::Run());
}

sandbox::Run Compiler::run_quickly(const Words& command, const Extras& extras, const Files& files,
                                   const fs::path& folder) const {
  std::call_once(javac_prepared_, [this] {
    if (!settings_.warm_starts || !settings_.include_folders.empty() ||
        !WarmJavac::suits(installation_))
      return;
    warm_javac_.emplace(installation_, compile_asset(WarmJavac::kSource, {}).files,
                        confinement(sandbox::Confinement::Role::kCompiler));
  });
  std::optional<sandbox::Run> warm;
  if (warm_javac_ && extras.empty())
    warm = warm_javac_->compile(command, {.limits = settings_.limits, .files = files}, folder);
  return warm ? std::move(*warm) : run(command, extras, files, folder);
}

bool Compiler::run_under_newer(const Words& standards, const Words& command, const Extras& extras,
                               const Files& files, const fs::path& folder, Phrase& complaint,
                               std::string& warnings) const {
  for (const std::string& standard : standards) {
    const sandbox::Run result = run(with_standard(command, standard), extras, files, folder);
    if (result.succeeded()) {
      warnings = result.errors.substr(0, kLongestWarnings);
      write_file(folder / kStandardFile, standard);
      return true;
    }
    if (rejects_standard(command[0], result)) break;
    const Phrase newer = complaint_of(command[0], result, settings_.limits, files);
    if (error_count(newer) > 0 && error_count(newer) < error_count(complaint)) {
      complaint = phrase("With --std {}:\n{}", plain_standard(standard), newer);
    }
    // It got as far as linking, so the standard is not at fault.
    if (mentions(newer.english, {"ld returned"})) break;
  }
  return false;
}

Compiler::Product Compiler::make(const std::string& key, const Words& command, const Files& files,
                                 const std::function<Extras()>& find_extras, const Words& fallbacks,
                                 const Words& warn_with, bool doubts_rejection) const {
  Phrase complaint;
  std::string warnings;
  const auto run_compiler = [&](const fs::path& folder) {
    Extras extras = find_extras ? find_extras() : Extras();
    sandbox::Run result;
    bool again = false;
    Words warned = command;
    warned.insert(warned.end(), warn_with.begin(), warn_with.end());
    try {
      result = run_quickly(warned, extras, files, folder);
      if (!warn_with.empty()) warnings = result.errors.substr(0, kLongestWarnings);
      if (result.succeeded()) return true;
      again = doubts_rejection && deserves_second_try(result);
    } catch (const HarnessError&) {
      again = true;  // The second try reports the fault, if it lasts.
    }
    // An exact header can only go missing.
    const auto is_suspect = [&](const Extra& extra) {
      return extra.may_break && (doubts_rejection || again || !extra.given.empty() ||
                                 mentions(result.errors, {"No such file"}));
    };
    if (std::erase_if(extras, is_suspect) > 0 || again) {
      result = run(command, extras, files, folder);
    }
    if (result.succeeded()) return true;
    warnings.clear();  // Those of a rejected source may be mere effects of its errors.
    for (const Extra& extra : extras) extra.files->require_untouched();
    complaint = complaint_of(command[0], result, settings_.limits, files);
    if (result.ending != sandbox::Run::Ending::kExited) return false;
    if (!mentions(complaint.english, {"ld returned", "Compiling wrote"}) &&
        run_under_newer(fallbacks, warned, extras, files, folder, complaint, warnings)) {
      return true;
    }
    const auto named = [&](const Extra& extra) {
      return mentions(complaint.english, {extra.files->folder.string(), "fork_server.c"});
    };
    if (std::ranges::none_of(extras, named)) return false;
    // The complaint must be about the program alone.
    result = run(command, {}, files, folder);
    if (!result.succeeded()) complaint = complaint_of(command[0], result, settings_.limits, files);
    return result.succeeded();
  };
  auto entry = cached(key, [&](const fs::path& folder) {
    if (!command.empty() && !run_compiler(folder)) return false;
    for (const auto& [name, content] : command.empty() ? files : Files()) {
      write_file(folder / name, content);
    }
    if (!warnings.empty()) write_file(folder / kWarningsFile, warnings);
    return true;
  });
  if (!entry) return {.complaint = complaint};
  const fs::path mark = entry->folder / kStandardFile;
  const fs::path said = entry->folder / kWarningsFile;
  return {.files = std::move(entry),
          .newer_standard = !fallbacks.empty() && fs::exists(mark) ? read_file(mark) : "",
          .warnings = !warn_with.empty() && fs::exists(said) ? read_file(said) : ""};
}

void Compiler::finish_product(const fs::path& folder, bool keeps_home_cache) {
  if (!keeps_home_cache) fs::remove_all(folder / kHomeCache);
  // The sandbox does not let a linker mark its output as executable.
  for (const fs::path& file : list_folder(folder)) fs::permissions(file, fs::perms::owner_all);
}

Compiler::Product Compiler::compile_afresh(const StagedSource& staged) const {
  const Words command = compile_command(staged, staged.sources);
  if (command.empty()) return compile(staged, Variant::kPlain);
  const Extras extras = language_.primer.empty() ? Extras() : primed_cache(staged.main_file);
  Product product;
  auto entry = Cache::temporary().find_or_make("", [&](const fs::path& folder) {
    sandbox::Run result = run(command, extras, staged.files, folder);
    if (deserves_second_try(result)) result = run(command, extras, staged.files, folder);
    if (!result.succeeded())
      product.complaint = complaint_of(command[0], result, settings_.limits, staged.files);
    finish_product(folder, false);
    return result.succeeded();
  });
  if (entry) product.files = std::make_shared<CacheEntry>(std::move(*entry));
  return product;
}

std::shared_ptr<const CacheEntry> Compiler::cached(const std::string& key,
                                                   const Cache::Maker& build) const {
  auto entry = cache_.find_or_make(key + installation_.identity, [&](const fs::path& folder) {
    const WorkClock::Pause pause;
    if (!build(folder)) return false;
    finish_product(folder, key.starts_with(kPrimerKey));
    return true;
  });
  return entry ? std::make_shared<CacheEntry>(std::move(*entry)) : nullptr;
}

Compiler::Product Compiler::compile_asset(const std::string& name, const Words& command) const {
  const std::string content(program_asset(name));
  return make(join(command, " ") + content, command, {{name, content}});
}

Compiler::Extras Compiler::fork_server() const {
  const Product server = compile_asset("fork_server.c", {installation_.compile[0], "-x", "c", "-O2",
                                                         "-c", "fork_server.c", "-o", "server.o"});
  if (!server.files) return {};
  return {{server.files, {server.files->folder / "server.o", "-Wl,--wrap=main"}}};
}

// Rust links through a C compiler, which takes the server's source as it would an object.
Compiler::Extras Compiler::rust_fork_server() const {
  const Product server = compile_asset("fork_server.c", {});
  const std::string source = server.files->folder / "fork_server.c";
  return {{.files = server.files,
           .flags = {"-Clink-arg=" + source, "-Clink-arg=-Wl,--wrap=main"},
           .may_break = true}};
}

// Each compilation gets a copy, so that none can affect another.
Compiler::Extras Compiler::primed_cache(const std::string& main_file) const {
  const Words command = expand(
      installation_.compile, {{"source", {main_file}}, {"sources", {main_file}}, {"includes", {}}});
  const Product primed = make(fmt::format("{}{} {} {}", kPrimerKey, join(command, " "),
                                          join(language_.environment, " "), language_.primer),
                              command, {{main_file, language_.primer}});
  if (!primed.files) {
    throw HarnessError(fmt::format("cannot run {} programs: a correct one does not compile:\n{}",
                                   language_.name, primed.complaint.english));
  }
  Extra extra{primed.files};
  const fs::path& home = primed.files->folder;
  if (!fs::exists(home / kHomeCache)) return {};
  for (const auto& entry : fs::recursive_directory_iterator(home / kHomeCache)) {
    if (!entry.is_regular_file()) continue;
    extra.given[entry.path().lexically_relative(home)] = read_file(entry.path());
  }
  return {std::move(extra)};
}

Words Compiler::compile_command(const StagedSource& staged, const Words& sources) const {
  Words command = expand(installation_.compile, {{"source", {sources.front()}},
                                                 {"sources", sources},
                                                 {"includes", settings_.include_folders}});
  if (!staged.standard.empty()) command = with_standard(command, staged.standard);
  command.insert(command.end(), staged.flags.begin(), staged.flags.end());
  if (!language_.is_c_or_cpp()) return command;
  for (const std::string& folder : settings_.include_folders) command.push_back("-I" + folder);
  for (const std::string& folder : settings_.header_folders) command.push_back("-I" + folder);
  // So that #include <testlib.h> finds a companion too.
  if (staged.files.size() > 1) command.insert(command.end(), {"-idirafter", "./" + staged.folder});
  return command;
}

}  // namespace grader::program
