#include "grader/program/toolchain.h"

#include <fnmatch.h>

#include <algorithm>
#include <cmath>
#include <mutex>
#include <set>

#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/program/causes.h"
#include "grader/program/standard.h"
#include "grader/program/tool_fault.h"
#include "grader/program/warm_start.h"
#include "grader/program/warnings.h"
#include "grader/sandbox/exposure.h"
#include "grader/sandbox/inherited_limits.h"

namespace grader::program {

struct ConfiguredLimits {
  sandbox::Limits run;
  sandbox::Limits compile;
  int64_t source_kb = 0;
  int64_t cache_mb = 0;
};

namespace {

constexpr int64_t kLargestMegabytes = 1 << 20;
constexpr int64_t kCompilerOutputMb = 256;
constexpr size_t kLongestToolWords = 2000;
constexpr sandbox::Limits kProbeLimits{.cpu_seconds = 20, .memory_mb = 1024};

ConfiguredLimits read_limits(const Yaml& section) {
  section.allow_keys(
      {"time", "memory", "output", "source_kb", "compile_time", "compile_memory", "cache"});
  const auto seconds = [&](const char* key) { return section.at(key).number(0.001, 3600); };
  const auto size = [&](const char* key) { return section.at(key).integer(1, kLargestMegabytes); };
  return {{seconds("time"), size("memory"), size("output")},
          {seconds("compile_time"), size("compile_memory"), kCompilerOutputMb},
          size("source_kb"),
          size("cache")};
}

std::vector<Language> chosen_languages(const Yaml& section, const Words& standards) {
  std::vector<Language> languages = read_languages(section);
  for (Language& language : languages) {
    for (const std::string& standard : standards) choose_standard(language, standard);
  }
  return languages;
}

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

Launcher fresh_launcher(const Compiler& compiler, const StagedSource& staged,
                        std::shared_ptr<const CacheEntry> files, const Words& includes) {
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

}  // namespace

struct Toolchain::State {
  // Looked for when first needed, because most runs use one language.
  struct LazyCompiler {
    std::mutex mutex;
    std::shared_ptr<const Compiler> compiler;
  };

  struct Proof {
    std::mutex mutex;
    std::optional<std::string> fault;
  };

  State(const Yaml& config, ToolchainOptions given)
      : options(std::move(given)),
        limits(read_limits(config.at("limits"))),
        languages(chosen_languages(config.at("languages"), options.standards)),
        compilers(languages.size()) {
    for (const fs::path& folder : options.include_folders) includes.push_back(folder);
  }

  sandbox::Isolation isolation() const {
    if (!options.sandbox) return {};
    return options.separate_user ? sandbox::isolation_with_separate_user()
                                 : sandbox::available_isolation();
  }

  const Cache& cache() {
    std::call_once(cache_opened,
                   [this] { open_cache = std::make_unique<Cache>(limits.cache_mb << 20); });
    return *open_cache;
  }

  std::shared_ptr<const Compiler> compiler(const Language& language) {
    LazyCompiler& lazy = compilers[&language - languages.data()];
    const std::lock_guard lock(lazy.mutex);
    if (!lazy.compiler) {
      CompilerSettings settings{isolation(), limits.compile, includes, options.warm_starts};
      if (language.is_c_or_cpp()) {
        const auto& folders =
            language.family == Language::Family::kC ? options.c_headers : options.cpp_headers;
        settings.header_folders.assign(folders.begin(), folders.end());
      }
      lazy.compiler = std::make_shared<Compiler>(language, cache(), std::move(settings));
    }
    const std::string& tool = lazy.compiler->installation().tool;
    if (isolation().separate_user && !tool.empty() && !sandbox::open_to_all(tool)) {
      throw HarnessError(fmt::format(
          "cannot run {} programs: without Landlock they run as an unprivileged user, who cannot "
          "use {}; install it where all users can",
          language.name, tool));
    }
    return lazy.compiler;
  }

  const Language* language_by_name(const fs::path& file) const {
    const auto found = std::find_if(languages.begin(), languages.end(),
                                    [&](const Language& language) { return language.takes(file); });
    return found == languages.end() ? nullptr : &*found;
  }

  const Language& language_of(const Source& source) const {
    const auto ruled = source.rules.extensions.find(source.file.extension());
    if (source.language.empty() && ruled != source.rules.extensions.end())
      return language_of({.language = ruled->second});
    if (const Language* named = language_by_name(source.file); named && source.language.empty()) {
      return *named;
    }
    const bool compiled = source.language.empty() && is_compiled_program(source.file);
    Words names;
    for (const Language& language : languages) {
      if (compiled ? language.family == Language::Family::kExecutable
                   : lower_case(language.name) == lower_case(source.language)) {
        return language;
      }
      names.push_back(language.name);
    }
    if (!source.language.empty()) {
      throw UsageError(fmt::format("unknown language '{}'; the languages are {}{}", source.language,
                                   join(names, ", "), suggestion(source.language, names)));
    }
    read_file(source.file);  // An unreadable file is the better thing to complain of.
    throw UsageError(fmt::format("{}: unknown language; give --language with one of {}",
                                 source.file.string(), join(names, ", ")));
  }

  Variant chosen_variant() const {
    return options.sanitize ? Variant::kSanitized : Variant::kPlain;
  }

  std::string newer_standard_of(const Source& source) {
    const std::lock_guard lock(standards_mutex);
    const auto found = newer_standards.find(source.file);
    return found == newer_standards.end() ? "" : found->second;
  }

  StagedSource stage(const Source& source, const Language& language) const {
    StagedSource staged = stage_source(source, language, limits.source_kb);
    const auto names_its_own = [&](const std::string& standard) {
      return is_standard_of(language, standard);
    };
    if (std::ranges::any_of(options.standards, names_its_own)) staged.standard.clear();
    return staged;
  }

  // What is not `judged` may be lean, and takes the standard that the judged build needed.
  Build build(const Source& source, Variant variant, const Words& flags = {}, bool judged = false);

  // Edits often fail to compile, so only a file's first ones are tried again without a lean header.
  Compiler::Product compile_for_screening(const Compiler& tools, const Source& source,
                                          StagedSource staged, const Words& flags) {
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

  // Runs `test` once for each key, and throws the fault that it returns, if any, every time.
  void require_once(const std::string& key, const std::function<std::string()>& test) {
    std::unique_lock all(proofs_mutex);
    Proof& proof = proofs[key];
    all.unlock();
    const std::lock_guard lock(proof.mutex);
    if (!proof.fault) proof.fault = test();
    if (!proof.fault->empty()) throw HarnessError(*proof.fault);
  }

  void require_working(const Source& source);
  // These are empty if all is well.
  std::string probe_fault(const Language& language, const StagedSource& probe);
  std::string driver_fault(const BuildRules& rules, const Language& language);

  const ToolchainOptions options;
  const ConfiguredLimits limits;
  const std::vector<Language> languages;
  Words includes;
  std::vector<LazyCompiler> compilers;
  std::once_flag cache_opened;
  std::unique_ptr<Cache> open_cache;
  std::mutex standards_mutex;
  std::map<fs::path, std::string> newer_standards;
  std::map<fs::path, std::optional<bool>> suits_lean_header;
  std::mutex proofs_mutex;
  std::map<std::string, Proof> proofs;
  std::mutex kept_mutex;
  std::map<std::string, CacheEntry> kept;
};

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
  Launcher fresh = fresh_launcher(*tools, staged, std::move(product.files), includes);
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

std::string Toolchain::State::probe_fault(const Language& language, const StagedSource& probe) {
  const auto tools = compiler(language);
  const std::string flagged =
      probe.flags.empty() ? "" : " with the problem's flags " + join(probe.flags, " ");
  const auto fault = [&](const char* verb, std::string_view words) {
    return fmt::format("cannot run {} programs: a correct one does not {}{}:\n{}", language.name,
                       verb, flagged, clip(trim(words), kLongestToolWords));
  };
  const Compiler::Product product = tools->compile_afresh(probe);
  if (!product.files) return fault("compile", product.complaint.english);
  const SandboxedProgram program(fresh_launcher(*tools, probe, product.files, includes), nullptr,
                                 {}, false);
  const sandbox::Run run = program.run({.limits = kProbeLimits});
  if (run.succeeded() && mentions(run.output, {"ready"})) return "";
  return fault("run", run.errors.empty() ? tool_fault(run).value_or(run.output) : run.errors);
}

void Toolchain::State::require_working(const Source& source) {
  const Language& language = language_of(source);
  if (language.probe.empty()) return;
  const StagedSource probe =
      stage({.file = "/dev/null",
             .text = language.probe,
             .rules = {.flags = source.rules.flags, .standards = source.rules.standards}},
            language);
  require_once(fmt::format("{} {} {}", language.name, probe.standard, join(probe.flags, " ")),
               [&] { return probe_fault(language, probe); });
}

std::string Toolchain::State::driver_fault(const BuildRules& rules, const Language& language) {
  Source reference{.file = rules.reference,
                   .language = language.name,
                   .rules = rules,
                   .known_as = rules.reference_files};
  const auto fault = [&](const Phrase& message) {
    return fmt::format("the reference {} does not compile with its driver:\n{}", rules.reference,
                       clip(trim(message.english), kLongestToolWords));
  };
  if (language.family == Language::Family::kPython) {
    // Only a program's main file has its syntax checked.
    const Build alone = build({driver_for(rules, language), language.name}, Variant::kPlain);
    if (!alone.program) return fault(alone.message);
  }
  const Build flagged = build(reference, Variant::kPlain, {}, true);
  if (flagged.program) return "";
  // The flags are for students, so the reference's own lines may break them.
  reference.rules.flags.clear();
  const Build plain = build(reference, Variant::kPlain, {}, true);
  if (!plain.program) return fault(plain.message);
  Words own{driver_for(rules, language).filename(), "driver" + language.extensions.at(0)};
  for (const auto& [name, file] : rules.files_of_driver(language.name)) own.push_back(name);
  return has_error_in(flagged.message.english, own) ? fault(flagged.message) : "";
}

sandbox::Limits sanitizer_limits(sandbox::Limits limits) {
  limits.cpu_seconds *= 3;
  limits.memory_mb = 2 * limits.memory_mb + 256;
  return limits;
}

Toolchain::Toolchain(const Yaml& config, ToolchainOptions options)
    : state_(std::make_unique<State>(config, std::move(options))) {}

Toolchain::~Toolchain() = default;

std::optional<std::string> Toolchain::language_of(const fs::path& file) const {
  const Language* language = state_->language_by_name(file);
  return language == nullptr ? std::nullopt : std::optional(language->name);
}

Build Toolchain::build(const Source& source) const {
  return state_->build(source, state_->chosen_variant(), {}, !source.text && !source.is_tool);
}

void Toolchain::expect(const Source& source) const {
  try {
    const Language& language = state_->language_of(source);
    if (language.family == Language::Family::kCpp)
      state_->compiler(language)->expect(state_->stage(source, language));
  } catch (const UsageError&) {
    return;  // The build reports it.
  } catch (const HarnessError&) {
    return;
  }
}

void Toolchain::require_working(const Source& source) const { state_->require_working(source); }

bool Toolchain::proves_driver(const BuildRules& rules, const std::string& language) const {
  const Language& entry = state_->language_of({.language = language});
  const fs::path driver = driver_for(rules, entry);
  if (driver.empty() || !entry.takes(rules.reference)) return false;
  const auto flags = rules.flags.find(entry.name);
  state_->require_once(fmt::format("{} {} {} {}", entry.name, driver.string(), rules.reference,
                                   flags == rules.flags.end() ? "" : join(flags->second, " ")),
                       [&] { return state_->driver_fault(rules, entry); });
  return true;
}

std::optional<Build> Toolchain::build_sanitized(const Source& source, const Words& flags) const {
  if (state_->language_of(source).sanitize.empty()) return std::nullopt;
  for (const sandbox::LowLimit& low : sandbox::low_limits(base_limits(), {.sanitized = true})) {
    if (low.resource == RLIMIT_AS || low.resource == RLIMIT_DATA) return std::nullopt;
  }
  return state_->build(source, Variant::kSanitized, flags);
}

Build Toolchain::build_instrumented(const Source& source) const {
  const Language& language = state_->language_of(source);
  if (!language.is_c_or_cpp() && language.family != Language::Family::kPython) return {};
  return state_->build(source, Variant::kInstrumented);
}

Build Toolchain::build_for_screening(const Source& source, bool optimised) const {
  return state_->build(source, Variant::kScreening, {optimised ? "-O1" : "-O0"});
}

bool Toolchain::allows_flag(const std::string& language, const std::string& flag) const {
  return std::ranges::any_of(state_->language_of({.language = language}).problem_flags,
                             [&](const std::string& pattern) {
                               return ::fnmatch(pattern.c_str(), flag.c_str(), FNM_EXTMATCH) == 0;
                             });
}

std::optional<source::Dialect> Toolchain::dialect_of(const Source& source) const {
  return state_->language_of(source).dialect();
}

std::string Toolchain::newer_standard_of(const Source& source) const {
  return plain_standard(state_->newer_standard_of(source));
}

std::string Toolchain::fingerprint(const Source& source) const {
  const Language& language = state_->language_of(source);
  const StagedSource staged = state_->stage(source, language);
  return state_->compiler(language)->fingerprint(staged, state_->chosen_variant());
}

sandbox::Limits Toolchain::base_limits() const { return state_->limits.run; }

sandbox::Limits Toolchain::with_allowance(const sandbox::Limits& limits,
                                          const std::string& language) const {
  const Language& entry = state_->language_of({.language = language});
  const double memory = entry.memory.applied_to(static_cast<double>(limits.memory_mb));
  return {entry.time.applied_to(limits.cpu_seconds), static_cast<int64_t>(std::ceil(memory)),
          limits.output_mb};
}

std::vector<LanguageStatus> Toolchain::languages(bool prove) const {
  std::vector<LanguageStatus> statuses;
  for (const Language& language : state_->languages) {
    LanguageStatus& status =
        statuses.emplace_back(LanguageStatus{language.name, language.extensions});
    try {
      const auto compiler = state_->compiler(language);
      status.tool = compiler->installation().tool;
      status.version = compiler->installation().version;
      if (prove) require_working({.language = language.name});
    } catch (const HarnessError& error) {
      status.fault = error.what();
    }
  }
  return statuses;
}

fs::path Toolchain::kept_folder(const std::string& key,
                                const std::function<bool(const fs::path&)>& fill) const {
  std::unique_lock lock(state_->kept_mutex);
  if (const auto known = state_->kept.find(key); known != state_->kept.end())
    return known->second.folder;
  lock.unlock();
  std::optional<CacheEntry> entry = state_->cache().find_or_make(key, fill);
  if (!entry) return {};
  lock.lock();
  return state_->kept.emplace(key, std::move(*entry)).first->second.folder;
}

std::shared_ptr<const fs::path> Toolchain::cached_folder(
    const std::string& key, const std::function<bool(const fs::path&)>& fill) const {
  std::optional<CacheEntry> entry = state_->cache().find_or_make(key, fill);
  if (!entry) return nullptr;
  const auto held = std::make_shared<const CacheEntry>(std::move(*entry));
  return {held, &held->folder};
}

bool Toolchain::is_pasted(const fs::path& file) const {
  const fs::path& folder = state_->options.pasted_folder;
  return !folder.empty() && file.parent_path() == folder;
}

fs::path Toolchain::cache_folder() const { return state_->cache().folder(); }

std::vector<std::string> Toolchain::low_inherited_limits() const {
  std::set<std::string> texts;
  const auto add = [&](const sandbox::Limits& limits, sandbox::Confinement::Role role) {
    for (const sandbox::LowLimit& low : sandbox::low_limits(limits, {role, state_->isolation()})) {
      texts.insert(low.text);
    }
  };
  add(state_->limits.compile, sandbox::Confinement::Role::kCompiler);
  for (const Language& language : state_->languages) {
    add(with_allowance(base_limits(), language.name), sandbox::Confinement::Role::kProgram);
  }
  return {texts.begin(), texts.end()};
}

void Toolchain::require_hidden(const fs::path& path) const {
  sandbox::require_hidden(path, state_->isolation());
}

std::vector<std::string> Toolchain::missing_isolation() const {
  return sandbox::missing_protections(state_->isolation());
}

}  // namespace grader::program
