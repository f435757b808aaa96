#include "grader/base/phrase.h"

#include <nlohmann/json.hpp>

#include "grader/base/resources.h"
#include "grader/base/text.h"

namespace grader::inline base {
namespace {

const std::vector<std::string>& locale_codes() {
  static const std::vector<std::string> codes{"en", "ko"};
  return codes;
}

}  // namespace

const std::string& locale_code(Locale locale) {
  return locale_codes().at(static_cast<size_t>(locale));
}

Locale locale_called(const std::string& code) {
  return static_cast<Locale>(std::ranges::find(locale_codes(), chosen_value(code, locale_codes())) -
                             locale_codes().begin());
}

Phrase phrase(std::string_view english) {
  static const nlohmann::json korean = nlohmann::json::parse(resource("locale/ko.json"));
  return {std::string(english), korean.value(english, "")};
}

}  // namespace grader::inline base
