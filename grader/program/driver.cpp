#include "grader/program/driver.h"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/text.h"
#include "grader/program/java_source.h"
#include "grader/source/edit.h"

namespace grader::program {
namespace {

// Students leave in the main function that they tried their code with.
std::string without_main(const std::string& text, source::Dialect dialect) {
  std::vector<source::Replacement> parts;
  for (const source::Token& token : source::tokenise(text, dialect)) {
    if (token.is("main")) parts.push_back({token.begin, token.end(), "own_main"});
  }
  return source::applied(text, parts);
}

void name_java_files(std::string_view solution, std::string_view driver, StagedSource& staged) {
  const JavaLayout own = java_layout(solution);
  const JavaLayout calling = java_layout(driver);
  staged.main_file = (own.has_public_class ? own.file_stem : "solution") + ".java";
  staged.driver_file = (calling.has_public_class ? calling.file_stem : "driver") + ".java";
  staged.main_class = calling.main_class;
  if (staged.main_file == staged.driver_file) {
    staged.refusal = fmt::format("The exercise itself has a class named {}. Name yours as it asks.",
                                 own.file_stem);
  }
}

bool includes(std::string_view driver, const std::string& file) {
  const std::string quoted = fmt::format("\"{}\"", file);
  return std::ranges::any_of(source::tokenise(driver, source::Dialect::kCpp),
                             [&](const source::Token& token) { return token.is(quoted); });
}

}  // namespace

void stage_with_driver(std::string solution, std::string driver, const fs::path& driver_name,
                       const Language& language, StagedSource& staged) {
  const std::string extension = lower_case(driver_name.extension().string());
  staged.main_file = "solution" + extension;
  staged.driver_file = "Main" + extension;
  if (language.family == Language::Family::kJava) name_java_files(solution, driver, staged);
  if (language.is_c_or_cpp()) solution = without_main(solution, source::Dialect::kCpp);
  staged.sources = {staged.main_file, staged.driver_file};
  if (language.is_c_or_cpp() && includes(driver, staged.main_file))
    staged.sources = {staged.driver_file};
  staged.files[staged.driver_file] = std::move(driver);
  staged.files[staged.main_file] = std::move(solution);
}

}  // namespace grader::program
