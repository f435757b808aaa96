#include "grader/source/edit.h"

#include <array>

namespace grader::source {

std::string_view kind_id(Edit::Kind kind) {
  constexpr std::array kIds{"operator",  "constant",   "off-by-one", "variable", "call",
                            "remainder", "wider-type", "array-size", "text",     "jump",
                            "condition", "deletion",   "move",       "insertion"};
  return kIds.at(static_cast<size_t>(kind));
}

std::string applied(std::string_view text, const std::vector<Replacement>& parts) {
  std::string result;
  size_t done = 0;
  for (const Replacement& part : parts) {
    result.append(text.substr(done, part.begin - done)).append(part.text);
    done = part.end;
  }
  return result.append(text.substr(done));
}

}  // namespace grader::source
