#include "grader/base/phrase.h"

#include <nlohmann/json.hpp>

#include "grader/base/resources.h"

namespace grader::inline base {

Phrase phrase(std::string_view english) {
  static const nlohmann::json korean = nlohmann::json::parse(resource("locale/ko.json"));
  return {std::string(english), korean.value(english, "")};
}

}  // namespace grader::inline base
