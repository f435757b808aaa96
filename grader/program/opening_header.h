#pragma once

#include <optional>
#include <string>
#include <string_view>

// Parsing standard headers is most of a C++ compilation. These give a program one header that does
// the work of those it includes, and that can be precompiled.
namespace grader::program {

struct OpeningHeader {
  // The name by which the compiler finds it.
  std::string name;
  std::string text;
};

// Stands in for the source's first header, and cannot change what compiles. Nothing unless that is
// a common and slow one.
std::optional<OpeningHeader> exact_header(std::string_view source);

// To be included before the source. It has the source's standard headers, but of <bits/stdc++.h>
// only the common parts and those whose names the source uses, which halves the time. So it may
// fail a right program, or pass one whose names clash with a part that is left out.
std::optional<OpeningHeader> lean_header(std::string_view source);

inline constexpr const char* kCatchAllHeader = "bits/stdc++.h";
// Takes its place beside a lean header, and fails where that came too early.
inline constexpr const char* kCatchAllStandIn =
    "#if defined(_GLIBCXX_DEBUG) || defined(NDEBUG)\n#error\n#endif\n";

}  // namespace grader::program
