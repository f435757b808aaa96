#include "grader/cli/configuration.h"

#include <fmt/core.h>

#include "grader/base/resources.h"

namespace grader {
namespace {

constexpr const char* kConfigName = "config.yaml";

// A misspelt key should be caught by any command, not only by the one that reads it.
void refuse_unknown_keys(const Yaml& given, const Yaml& defaults) {
  // These are keyed by names that users choose.
  if (!defaults.is_map() || defaults.key() == "languages" || defaults.key() == "groups") return;
  std::vector<std::string> known;
  for (const Yaml& entry : defaults.entries()) known.push_back(entry.key());
  given.allow_keys(known);
  for (const Yaml& entry : given.entries()) refuse_unknown_keys(entry, defaults.at(entry.key()));
}

}  // namespace

Yaml load_configuration(const fs::path& file) {
  Yaml config = Yaml::parse(resource(kConfigName), "the built-in config.yaml");
  if (file.empty() && !fs::exists(kConfigName)) return config;
  const Yaml own = Yaml::load(file.empty() ? kConfigName : file);
  const std::string& readable = config.at("format").text();
  if (const Yaml* format = own.find("format"); format != nullptr && format->text() != readable) {
    format->fail(
        fmt::format("this version of grader reads format {}, not '{}'", readable, format->text()));
  }
  refuse_unknown_keys(own, config);
  config.override_with(own);
  return config;
}

}  // namespace grader
