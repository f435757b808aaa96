#include "grader/program/driver.h"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/resources.h"
#include "grader/base/text.h"
#include "grader/program/java_source.h"
#include "grader/program/native_source.h"
#include "grader/source/edit.h"

namespace grader::program {
namespace {

// Blanks out main, so that no flag can object to it, or to what only it used.
std::string without_main(const std::string& text, Syntax syntax) {
  const NativeSource native = read_native_source(text, syntax);
  const TokenRow& code = native.code;
  std::map<size_t, source::Replacement> parts;
  for (const NativeItem& item : native.items) {
    if (item.name != "main" || !item.owner.empty() || !item.is_definition) continue;
    for (size_t at = item.first; at <= item.last && at < code.size(); ++at) {
      std::string blank(code[at].text);
      std::ranges::replace_if(
          blank, [](char symbol) { return symbol != '\n'; }, ' ');
      parts[at] = {code[at].begin, code[at].end(), blank};
    }
  }
  if (parts.empty()) return text;
  for (const NativeItem& item : native.items) {
    const source::Token& first = code[item.first];
    if (!item.is_static || !item.owner.empty() || item.kind == NativeItem::Kind::kType ||
        first.is("template") || first.is("["))
      continue;
    parts.try_emplace(item.first,
                      source::Replacement{first.begin, first.begin, "__attribute__((unused)) "});
  }
  std::vector<source::Replacement> in_order;
  in_order.reserve(parts.size());
  for (auto& [at, part] : parts) in_order.push_back(std::move(part));
  return source::applied(text, in_order);
}

// So that the student's classes need be neither public nor imported.
void move_to_package(const std::string& package, DriverTexts& driver) {
  const std::string former = java_layout(driver.text).package;
  driver.text = in_package(driver.text, package);
  for (auto& [name, text] : driver.files) {
    if (java_layout(text).package == former) text = in_package(text, package);
  }
}

// A class that the student tried theirs out with may be named as the driver's is.
void make_way_for_class(const std::string& name, const Language& language, StagedSource& staged) {
  std::string& text = staged.files.at(staged.main_file);
  const Words classes = java_layout(text).classes;
  if (!contains(classes, name)) return;
  if (classes.size() == 1) {
    staged.refusal =
        phrase("The exercise itself has a class named {}. Name yours as it asks.", name);
    return;
  }
  std::vector<source::Replacement> parts;
  for (const source::Token& token : source::tokenise(text, source::Dialect::kJava)) {
    if (token.is(name)) parts.push_back({token.end(), token.end(), "_"});
  }
  text = source::applied(text, parts);
  auto file = staged.files.extract(staged.main_file);
  file.key() = staged.main_file = staged.sources.front() =
      solution_name(file.mapped(), ".java", language);
  staged.files.insert(std::move(file));
}

void prepare_java(DriverTexts& driver, const Language& language, StagedSource& staged) {
  move_to_package(java_layout(staged.files.at(staged.main_file)).package, driver);
  const JavaLayout calling = java_layout(driver.text);
  staged.driver_file = (calling.has_public_class ? calling.file_stem : "driver") + ".java";
  staged.main_class = calling.main_class;
  make_way_for_class(calling.main_class.substr(calling.main_class.rfind('.') + 1), language,
                     staged);
}

void add_python_loader(const DriverTexts& driver, StagedSource& staged) {
  std::string call = fmt::format("\n\nrun_driver('{}'", staged.driver_file);
  for (const auto& [name, text] : staged.files) {
    if (!driver.files.contains(name) && !mentions(name, {"'", "\\", "\n"}))
      call += fmt::format(", '{}'", name);
  }
  staged.loader_file = "grader.load_driver.py";
  staged.files[staged.loader_file] =
      std::string(resource("grader/program/assets/load_driver.py")) + call + ")\n";
}

void add_part(const std::string& name, std::string text, const Language& language,
              StagedSource& staged) {
  const std::string source = "./" + name;
  if (language.takes(name) && !contains(staged.sources, source) && !contains(staged.sources, name))
    staged.sources.push_back(source);
  staged.files[name] = std::move(text);
}

}  // namespace

std::string solution_name(std::string_view solution, const std::string& extension,
                          const Language& language) {
  const JavaLayout layout =
      language.family == Language::Family::kJava ? java_layout(solution) : JavaLayout();
  return (layout.has_public_class ? layout.file_stem : "solution") + extension;
}

void add_driver(DriverTexts driver, const Language& language, StagedSource& staged) {
  staged.driver_file = "Main" + driver.extension;
  if (language.family == Language::Family::kJava) prepare_java(driver, language, staged);
  if (language.family == Language::Family::kPython) add_python_loader(driver, staged);
  for (auto& [name, text] : staged.files) {
    if (language.is_c_or_cpp() && is_native(syntax_of(name)))
      text = without_main(text, syntax_of(name));
  }
  for (auto& [name, text] : driver.files) {
    if (name != staged.main_file) add_part(name, std::move(text), language, staged);
  }
  std::erase(staged.sources, "./" + staged.driver_file);
  staged.sources.insert(staged.sources.begin() + 1, staged.driver_file);
  staged.files[staged.driver_file] = std::move(driver.text);
}

}  // namespace grader::program
