#include "grader/repair/closeness.h"

#include <algorithm>
#include <vector>

namespace grader::repair {

size_t output_distance(std::string_view output, std::string_view expected) {
  constexpr size_t kLongestAligned = 300;
  const std::string_view one = output.substr(0, kLongestAligned);
  const std::string_view other = expected.substr(0, kLongestAligned);
  // common[j] is the length of the longest subsequence shared with the first j bytes of `other`.
  std::vector<size_t> common(other.size() + 1);
  for (const char symbol : one) {
    size_t diagonal = 0;
    for (size_t j = 1; j <= other.size(); ++j) {
      const size_t above = common[j];
      common[j] = symbol == other[j - 1] ? diagonal + 1 : std::max(above, common[j - 1]);
      diagonal = above;
    }
  }
  return output.size() + expected.size() - 2 * common.back();
}

}  // namespace grader::repair
