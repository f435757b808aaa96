#include "grader/serve/submission.h"

#include <nlohmann/json.hpp>

#include "grader/base/encoding.h"
#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/check/findings_json.h"
#include "grader/serve/http.h"

namespace grader::serve {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Menu::Language, name, extension)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Menu::Problem, name, cases)

namespace {

using Json = nlohmann::json;

constexpr size_t kMostItems = 100;

std::optional<Submission::Program> program_in(const Json& object, const std::string& text_key,
                                              const std::string& language_key, const Menu& menu) {
  if (!object.contains(text_key)) return std::nullopt;
  const std::string name = object.at(language_key);
  const auto language = std::ranges::find(menu.languages, name, &Menu::Language::name);
  if (language == menu.languages.end())
    throw UsageError("This server has no language called '" + clip(name, 40) + "'.");
  return Submission::Program{object.at(text_key), *language};
}

std::optional<double> number_in(const Json& object, const char* key, double low, double high) {
  if (!object.contains(key)) return std::nullopt;
  const double number = object.at(key);
  if (number < low || number > high)
    throw UsageError(fmt::format("{} is not between {} and {}.", key, low, high));
  return number;
}

Json list_in(const Json& object, const char* key) {
  Json list = object.value(key, Json::array());
  if (!list.is_array() || list.size() > kMostItems)
    throw UsageError(fmt::format("{} is not a list of at most {}.", key, kMostItems));
  return list;
}

}  // namespace

Json Menu::as_json() const {
  return {{"is_practice", is_practice}, {"languages", languages}, {"problems", problems}};
}

Menu Menu::from_json(const Json& object) {
  return {object.at("is_practice"), object.at("languages"), object.at("problems")};
}

Json read_object(std::string_view body, const std::vector<std::string>& keys) try {
  constexpr int kDeepest = 4;
  constexpr int kMostValues = 100'000;
  int values = 0;
  Json object = Json::parse(body, [&](int depth, Json::parse_event_t, Json&) {
    if (depth > kDeepest || ++values > kMostValues)
      throw UsageError("The request has too many parts.");
    return true;
  });
  if (!object.is_object()) throw UsageError("The request is not a JSON object.");
  for (const auto& [key, value] : object.items()) {
    if (!contains(keys, key)) throw UsageError("This page takes no '" + clip(key, 40) + "'.");
  }
  return object;
} catch (const Json::exception&) {
  throw UsageError("The request is not JSON.");
}

Locale locale_in(const Json& object) { return locale_called(object.value("lang", "en")); }

std::string browser_in(const Json& object) {
  constexpr size_t kLongestName = 64;
  const Json name = object.value("browser", Json());
  if (!name.is_string() || name.get<std::string>().size() > kLongestName)
    throw UsageError(fmt::format("browser is not a name of at most {} bytes.", kLongestName));
  return name;
}

std::string text_of_file(std::string_view body) {
  const Json sent = read_object(body, {"bytes"}).value("bytes", Json());
  const auto bytes =
      sent.is_string() ? encode_text(sent.get<std::string>(), "ISO-8859-1") : std::nullopt;
  if (!bytes) throw UsageError("bytes is not a string of bytes.");
  std::string text = decode_text(*bytes);
  if (text.find('\0') != std::string::npos || text.starts_with("%PDF-") ||
      text.starts_with("{\\rtf"))
    throw Refusal{415, phrase("It is not a text file. Open it, and paste its text here.")};
  return text;
}

Submission read_submission(std::string_view body, const Menu& menu) try {
  std::vector<std::string> keys{"browser", "lang", "source", "language", "problem"};
  const std::vector<std::string> of_own_problem{
      "reference", "reference_language", "statement",   "samples",
      "limits",    "time_limit",         "memory_limit"};
  if (!menu.is_practice) {
    keys.insert(keys.end(), {"input", "earlier"});
    keys.insert(keys.end(), of_own_problem.begin(), of_own_problem.end());
  }
  const Json object = read_object(body, keys);
  Submission read{.browser = browser_in(object),
                  .locale = locale_in(object),
                  .program = program_in(object, "source", "language", menu),
                  .reference = program_in(object, "reference", "reference_language", menu),
                  .statement = object.value("statement", ""),
                  .limits = list_in(object, "limits"),
                  .time_limit = number_in(object, "time_limit", 0.001, 3600),
                  .memory_limit_mb = number_in(object, "memory_limit", 1, 1 << 20),
                  .earlier = list_in(object, "earlier")};
  if (const auto place = number_in(object, "problem", 0, menu.problems.size() - 1.0)) {
    read.problem = menu.problems.at(static_cast<size_t>(*place));
    for (const std::string& key : of_own_problem) {
      if (object.contains(key)) throw UsageError("A problem from the list takes no " + key + ".");
    }
  }
  if (menu.is_practice && !(read.program && read.problem))
    throw UsageError("The request needs a source and a problem.");
  for (const Json& sample : list_in(object, "samples"))
    read.samples.push_back({sample.at("input"), sample.at("answer")});
  if (object.contains("input")) read.input = object.at("input").get<std::string>();
  return read;
} catch (const Json::exception& error) {
  throw UsageError("The request is malformed: " + check::json_error_cause(error));
}

}  // namespace grader::serve
