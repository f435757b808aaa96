#include "grader/course/frozen_suite.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "grader/base/encoding.h"
#include "grader/base/error.h"
#include "grader/base/hash.h"

namespace grader {
namespace {

constexpr int kSuiteFormat = 1;

// JSON strings cannot hold malformed UTF-8, so such text is stored as a list of bytes.
nlohmann::json exact_text(const std::string& text) {
  if (is_utf8(text)) return text;
  return std::vector<unsigned char>(text.begin(), text.end());
}

std::string exact_text_in(const nlohmann::json& value) {
  if (value.is_string()) return value;
  const auto bytes = value.get<std::vector<unsigned char>>();
  return {bytes.begin(), bytes.end()};
}

}  // namespace

FrozenSuite FrozenSuite::load(const fs::path& file) {
  try {
    const auto stored = nlohmann::json::parse(read_file(file, SIZE_MAX));
    if (stored.at("format").get<int64_t>() > kSuiteFormat) {
      throw UsageError(file.string() + ": this suite was frozen by a newer grader");
    }
    FrozenSuite suite{.seed = stored.at("seed")};
    for (const nlohmann::json& item : stored.at("cases")) {
      Case test{item.at("name"), item.at("group"), exact_text_in(item.at("input"))};
      if (item.contains("answer")) test.answer = exact_text_in(item.at("answer"));
      test.unanswerable = item.value("unanswerable", false);
      suite.cases.push_back(std::move(test));
    }
    return suite;
  } catch (const nlohmann::json::exception& error) {
    throw UsageError(fmt::format("{}: the frozen suite is damaged ({}); --refreeze makes a new one",
                                 file.string(), error.what()));
  }
}

void FrozenSuite::save(const fs::path& file) const {
  auto items = nlohmann::json::array();
  for (const Case& test : cases) {
    items.push_back({{"name", valid_utf8(test.name)},
                     {"group", valid_utf8(test.group)},
                     {"input", exact_text(test.input)}});
    if (test.answer) items.back()["answer"] = exact_text(*test.answer);
    if (test.unanswerable) items.back()["unanswerable"] = true;
  }
  const nlohmann::json stored{{"format", kSuiteFormat}, {"seed", seed}, {"cases", items}};
  write_file(file, stored.dump(1) + "\n");
}

bool FrozenSuite::add(const std::string& input) {
  if (std::ranges::count(cases, input, &Case::input) > 0) return false;
  cases.push_back({"added " + content_name(input), kSavedGroup, input});
  return true;
}

std::string case_key(const Case& test) {
  // An outside problem may find a case's own checker options by its name or group.
  return content_name(fmt::format("{}\n{}\n{}\n{}\n{}", test.name, test.group, test.unanswerable,
                                  test.answer ? sha256(*test.answer) : "", test.input));
}

}  // namespace grader
