#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace grader::program {

// What a Java file must be called and which class starts it.
struct JavaLayout {
  // The public top-level class, else Main.
  std::string file_stem = "Main";
  bool has_public_class = false;
  // With its package, as the `java` command takes it. Empty if there is no main method.
  std::string main_class;
  std::string package;
  // The top-level ones.
  std::vector<std::string> classes;
};

JavaLayout java_layout(std::string_view source);

// The source as a part of `package`, which may be empty, on the same lines.
std::string in_package(std::string_view source, const std::string& package);

}  // namespace grader::program
