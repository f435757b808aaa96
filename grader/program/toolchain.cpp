#include "grader/program/toolchain.h"

#include <fnmatch.h>

#include <algorithm>
#include <cmath>
#include <mutex>
#include <set>

#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/program/standard.h"
#include "grader/program/toolchain_state.h"
#include "grader/sandbox/exposure.h"
#include "grader/sandbox/inherited_limits.h"

namespace grader::program {

namespace {

constexpr int64_t kLargestMegabytes = 1 << 20;
constexpr int64_t kCompilerOutputMb = 256;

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

}  // namespace

Toolchain::State::State(const Yaml& config, ToolchainOptions given)
    : options(std::move(given)),
      limits(read_limits(config.at("limits"))),
      languages(chosen_languages(config.at("languages"), options.standards)),
      compilers(languages.size()) {
  for (const fs::path& folder : options.include_folders) includes.push_back(folder);
}

sandbox::Isolation Toolchain::State::isolation() const {
  if (!options.sandbox) return {};
  return options.separate_user ? sandbox::isolation_with_separate_user()
                               : sandbox::available_isolation();
}

const Cache& Toolchain::State::cache() {
  return *open_cache.get([this] { return std::make_unique<Cache>(limits.cache_mb << 20); });
}

std::shared_ptr<const Compiler> Toolchain::State::compiler(const Language& language) {
  const auto& found = compilers[&language - languages.data()].get([&] {
    CompilerSettings settings{isolation(), limits.compile, includes, options.warm_starts};
    if (language.is_c_or_cpp()) {
      const auto& folders =
          language.family == Language::Family::kC ? options.c_headers : options.cpp_headers;
      settings.header_folders.assign(folders.begin(), folders.end());
    }
    return std::make_shared<const Compiler>(language, cache(), std::move(settings));
  });
  const std::string& tool = found->installation().tool;
  if (isolation().separate_user && !tool.empty() && !sandbox::open_to_all(tool)) {
    throw HarnessError(fmt::format(
        "cannot run {} programs: without Landlock they run as an unprivileged user, who cannot "
        "use {}; install it where all users can",
        language.name, tool));
  }
  return found;
}

const Language* Toolchain::State::language_by_name(const fs::path& file) const {
  const auto found = std::find_if(languages.begin(), languages.end(),
                                  [&](const Language& language) { return language.takes(file); });
  return found == languages.end() ? nullptr : &*found;
}

const Language& Toolchain::State::language_of(const Source& source) const {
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
