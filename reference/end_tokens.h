#pragma once

#include <string_view>
#include <vector>

#include "grader/base/text.h"

namespace grader::marble {

// The first and the last few tokens of an output. The two overlap if it is short.
struct EndTokens {
  std::vector<std::string_view> first;
  std::vector<std::string_view> last;
};

// Looks only at the ends, because debug output can run to megabytes.
inline EndTokens end_tokens(std::string_view output, size_t count) {
  constexpr std::string_view kSpace = " \t\n\v\f\r";
  EndTokens ends;
  for (std::string_view rest = trim(output); !rest.empty() && ends.first.size() < count;) {
    ends.first.push_back(rest.substr(0, rest.find_first_of(kSpace)));
    rest = trim(rest.substr(ends.first.back().size()));
  }
  for (std::string_view rest = trim(output); !rest.empty() && ends.last.size() < count;) {
    const size_t start = rest.find_last_of(kSpace) + 1;
    ends.last.insert(ends.last.begin(), rest.substr(start));
    rest = trim(rest.substr(0, start));
  }
  return ends;
}

}  // namespace grader::marble
