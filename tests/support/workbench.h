#pragma once

#include <stdexcept>
#include <string>

#include "grader/base/resources.h"
#include "grader/program/toolchain.h"

namespace grader {

inline Yaml default_config(std::string_view changes = "") {
  Yaml config = Yaml::parse(resource("config.yaml"), "config.yaml");
  config.override_with(Yaml::parse(changes, "changes"));
  return config;
}

// Builds programs from text, with the real toolchain.
struct Workbench {
  explicit Workbench(std::string_view config = "", program::ToolchainOptions options = {})
      : toolchain(default_config(config), std::move(options)) {}

  fs::path save(const std::string& name, std::string_view text) const {
    write_file(folder.path() / name, text);
    return folder.path() / name;
  }

  program::Build build(const std::string& name, std::string_view text,
                       std::string language = "") const {
    return toolchain.build({save(name, text), std::move(language)});
  }

  std::shared_ptr<const program::Program> program(const std::string& name, std::string_view text,
                                                  std::string language = "") const {
    const program::Build built = build(name, text, std::move(language));
    if (!built.program) throw std::runtime_error(built.message.english);
    return built.program;
  }

  TemporaryFolder folder;
  program::Toolchain toolchain;
};

}  // namespace grader
