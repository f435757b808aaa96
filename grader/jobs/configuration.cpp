#include "grader/jobs/configuration.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "grader/base/resources.h"

namespace grader::jobs {
namespace {

// A misspelt key should be caught by any command, not only by the one that reads it.
void refuse_unknown_keys(const Yaml& given, const Yaml& defaults) {
  // These are keyed by names that users choose.
  if (!defaults.is_map() || defaults.key() == "languages" || defaults.key() == "groups") return;
  std::vector<std::string> known;
  for (const Yaml& entry : defaults.entries()) known.push_back(entry.key());
  given.allow_keys(known);
  for (const Yaml& entry : given.entries()) refuse_unknown_keys(entry, defaults.at(entry.key()));
}

bool same_value(const Yaml& a, const Yaml& b) {
  if (a.is_scalar() || b.is_scalar()) return a.is_scalar() && b.is_scalar() && a.text() == b.text();
  const auto& ours = a.is_list() ? a.items() : a.entries();
  const auto& theirs = b.is_list() ? b.items() : b.entries();
  return std::equal(
      ours.begin(), ours.end(), theirs.begin(), theirs.end(),
      [](const Yaml& x, const Yaml& y) { return x.key() == y.key() && same_value(x, y); });
}

std::vector<std::string> folders_in(const Yaml& setting) {
  if (setting.is_null()) return {};
  return setting.is_scalar() ? std::vector{setting.text()} : setting.texts();
}

// An empty entry, which a careless `export` leaves, does not open the working folder.
void add_folders_of(const char* variable, std::vector<fs::path>& folders) {
  for (const std::string& entry : listed_folders(environment_value(variable))) {
    std::error_code unreadable;
    if (fs::is_directory(entry, unreadable) && ::access(entry.c_str(), R_OK | X_OK) == 0)
      folders.push_back(fs::absolute(entry));
  }
}

// A language names commands to start and folders to open. The working folder may be one that a
// student handed in, so a file that is merely found there may change only the allowances.
void refuse_changed_commands(const Yaml& found, const Yaml& defaults, const fs::path& file) {
  if (const Yaml* folders = found.find("include");
      folders != nullptr && !folders_in(*folders).empty()) {
    folders->fail("this opens folders to programs; if you trust the file, name it with --config " +
                  file.string());
  }
  const Yaml* languages = found.find("languages");
  if (languages == nullptr) return;
  for (const Yaml& language : languages->entries()) {
    const Yaml* usual = defaults.at("languages").find(language.key());
    for (const Yaml& setting : language.entries()) {
      if (setting.key() == "time" || setting.key() == "memory") continue;
      const Yaml* usual_setting = usual != nullptr ? usual->find(setting.key()) : nullptr;
      if (usual_setting == nullptr || !same_value(setting, *usual_setting)) {
        setting.fail(
            "this changes how programs are started; if you trust the file, name it with --config " +
            file.string());
      }
    }
  }
}

}  // namespace

Yaml load_configuration(const fs::path& file, bool trusted) {
  Yaml config = Yaml::parse(resource(kConfigName), "the built-in config.yaml");
  if (file.empty() && !fs::exists(kConfigName)) return config;
  const Yaml own = Yaml::load(file.empty() ? kConfigName : file);
  const std::string& readable = config.at("format").text();
  if (const Yaml* format = own.find("format"); format != nullptr && format->text() != readable) {
    format->fail(
        fmt::format("this version of grader reads format {}, not '{}'", readable, format->text()));
  }
  refuse_unknown_keys(own, config);
  if (file.empty() || !trusted)
    refuse_changed_commands(own, config, file.empty() ? kConfigName : file);
  config.override_with(own);
  return config;
}

program::ToolchainOptions toolchain_options(const Choices& choices, const Yaml& config) {
  program::ToolchainOptions options = choices.toolchain;
  for (const std::string& name : folders_in(config.at("include"))) {
    const fs::path folder = choices.config.parent_path() / name;
    if (name.empty() || !fs::is_directory(folder))
      config.at("include").fail("'" + folder.string() + "' is not a folder");
    options.include_folders.push_back(fs::absolute(folder));
  }
  if (!choices.heeds_include_variables) return options;
  for (const char* variable : {"CPATH", "C_INCLUDE_PATH"})
    add_folders_of(variable, options.c_headers);
  for (const char* variable : {"CPATH", "CPLUS_INCLUDE_PATH"})
    add_folders_of(variable, options.cpp_headers);
  return options;
}

}  // namespace grader::jobs
