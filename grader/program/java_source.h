#pragma once

#include <string>
#include <string_view>

namespace grader::program {

// What a Java file must be called and which class starts it.
struct JavaLayout {
  // The public top-level class, else Main.
  std::string file_stem = "Main";
  bool has_public_class = false;
  // With its package, as the `java` command takes it. Empty if there is no main method.
  std::string main_class;
};

JavaLayout java_layout(std::string_view source);

}  // namespace grader::program
