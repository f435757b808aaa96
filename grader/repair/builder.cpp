#include "grader/repair/builder.h"

#include "grader/base/error.h"

namespace grader::repair {
namespace {

using BuildFunction = program::Build (program::Toolchain::*)(const program::Source&) const;

Builder::Built built_by(BuildFunction function, const Builder& builder, std::string text) {
  program::Source edited = builder.source;
  edited.text = std::move(text);
  try {
    program::Build build = (builder.toolchain.*function)(edited);
    if (!build.program) return {.complaint = std::move(build.message.english)};
    return {std::make_shared<judge::Judge>(builder.original, std::move(build))};
  } catch (const HarnessError& error) {
    return {.complaint = error.what()};  // An edit can make a compiler run out of time.
  }
}

}  // namespace

Builder::Built Builder::ordinary(std::string text) const {
  return built_by(&program::Toolchain::build, *this, std::move(text));
}

Builder::Built Builder::for_screening(std::string text) const {
  return built_by(&program::Toolchain::build_for_screening, *this, std::move(text));
}

}  // namespace grader::repair
