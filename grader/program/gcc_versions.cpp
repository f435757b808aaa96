#include "grader/program/gcc_versions.h"

#include "grader/base/text.h"
#include "grader/program/standard.h"

namespace grader::program {
namespace {

// From "gcc (Debian 12.2.0-14) 12.2.0". 0 for another compiler.
int64_t gcc_major(std::string_view version) {
  const size_t at = version.find(") ");
  if (at == version.npos || version.find("clang") != version.npos) return 0;
  version.remove_prefix(at + 2);
  return parse_integer(version.substr(0, version.find('.'))).value_or(0);
}

// Up to GCC 12, this header gave uint64_t and its kin to all who used strings or streams.
constexpr const char* kCharTraits = R"(#if __cplusplus >= 201103L
#include <cstdint>
#endif
#include_next <bits/char_traits.h>
)";

}  // namespace

void even_out_gcc(const Language& language, const std::string& version, Words& command,
                  std::map<std::string, std::string>& files) {
  const int64_t major = language.is_c_or_cpp() ? gcc_major(version) : 0;
  // The grader's own C needs none of this, and a C++ compiler may be the one to build it.
  if (major == 0 || contains(command, "-c")) return;
  Words flags;
  if (language.family == Language::Family::kC) {
    // Implicit declarations and loose pointer conversions became errors.
    if (major >= 14) flags = {"-fpermissive"};
    // bool became a keyword of C23.
    if (major < 13 && plain_standard(standard_in(command)) == "c23")
      flags = {"-include", "stdbool.h"};
  } else if (major >= 13) {
    files["grader.include/bits/char_traits.h"] = kCharTraits;
    flags = {"-isystem", "grader.include"};
    // More is checked in templates that are never used.
    if (major >= 15) flags.emplace_back("-Wno-template-body");
  }
  // Before the problem's own flags, which may undo them.
  command.insert(command.begin() + 1, flags.begin(), flags.end());
}

}  // namespace grader::program
