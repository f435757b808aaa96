#include <algorithm>

#include "grader/program/driver.h"
#include "grader/program/symbols.h"
#include "tests/fuzz/fuzz_target.h"

// Any text is read in every syntax, and keeps its lines when a driver is added to it.
void grader::fuzz(std::string_view bytes) {
  using program::Language;
  never_refused([&] {
    for (const char* name :
         {"a.c", "a.h", "a.py", "a.java", "a.kt", "a.cs", "a.go", "a.js", "a.rs"})
      program::read_symbols(bytes, program::syntax_of(name));
    for (const auto& [family, extension] :
         {std::pair(Language::Family::kCpp, ".cpp"), std::pair(Language::Family::kJava, ".java")}) {
      const std::string name = std::string("solution") + extension;
      program::StagedSource staged{
          .files = {{name, std::string(bytes)}}, .main_file = name, .sources = {name}};
      program::add_driver({extension, "class D { void main() {} }"}, {.family = family}, staged);
      require(std::ranges::count(staged.files.at(staged.main_file), '\n') ==
              std::ranges::count(bytes, '\n'));
    }
  });
}
