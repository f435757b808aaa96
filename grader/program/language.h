#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grader/base/yaml.h"
#include "grader/source/tokens.h"

namespace grader::program {

using Words = std::vector<std::string>;

// Turns a problem's limit into a language's.
struct Allowance {
  double times = 1;
  double plus = 0;

  double applied_to(double limit) const { return limit * times + plus; }
};

// One entry of the configuration's `languages` section.
struct Language {
  // Selects what commands cannot express: warm starts, and the treatment of sources.
  enum class Family { kOther, kC, kCpp, kPython, kJava, kJavaScript, kRust, kExecutable };

  std::string name;
  Family family = Family::kOther;
  Words extensions;
  std::string install;
  Words locate;
  Words compile;
  Words run;
  Words sanitize;
  Words newer_standards;
  // Patterns for the flags that a problem may add to `compile`.
  Words problem_flags;
  // A program that is compiled once, to fill the cache that the compiler keeps in its home.
  std::string primer;
  // A program that prints "ready", to show that the tools work. May be empty.
  std::string probe;
  // The argument that makes the tool print its version.
  std::string version = "--version";
  Words environment;  // NAME=VALUE
  Words readable;
  Allowance time;
  Allowance memory;

  bool is_c_or_cpp() const { return family == Family::kC || family == Family::kCpp; }
  std::optional<source::Dialect> dialect() const;
  bool takes(const fs::path& file) const;
};

// Throws UsageError.
std::vector<Language> read_languages(const Yaml& section);

// Replaces each {name} that `values` has. A word that is only a placeholder becomes all its
// values; inside a word, they are joined by colons.
Words expand(const Words& pattern, const std::map<std::string, Words>& values);

}  // namespace grader::program
