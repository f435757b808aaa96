#include "grader/cli/new_problem.h"

#include <fmt/core.h>
#include <yaml-cpp/emitter.h>

#include "grader/base/encoding.h"
#include "grader/base/resources.h"

namespace grader::cli {
namespace {

constexpr const char* kSettings =
    R"(# To search beyond the samples, add a solution that you trust, as reference.<its extension>, and
# describe the input in input.yaml. Further cases of your own go in tests/.
format: 1
title: {}

limits:
  time: {}       # CPU seconds, before a language's allowance
  memory: {}   # MB
)";

std::string quoted_yaml(const std::string& text) {
  YAML::Emitter emitter;
  emitter << YAML::DoubleQuoted << printable(text);
  return emitter.c_str();
}

}  // namespace

FolderFiles NewProblem::files() const {
  const std::string starter = starter_files().at("problem.yaml");
  FolderFiles made{
      {"problem.yaml", fmt::format(kSettings, quoted_yaml(title), time_limit, memory_limit_mb) +
                           starter.substr(starter.find("  # reference_time"))}};
  for (size_t i = 0; i < samples.size(); ++i) {
    made[fmt::format("samples/{}.in", i + 1)] = samples[i].input;
    if (const auto& answer = samples[i].answer)
      made[fmt::format("samples/{}.out", i + 1)] = *answer;
  }
  return made;
}

FolderFiles starter_files() {
  FolderFiles files;
  for (const Resource& file : resources_under("grader/outside/assets/starter/"))
    files.emplace(file.path, file.content);
  return files;
}

}  // namespace grader::cli
