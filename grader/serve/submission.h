#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <vector>

#include "grader/base/phrase.h"
#include "grader/statement/sections.h"

namespace grader::serve {

// What a page may choose from.
struct Menu {
  struct Language {
    std::string name;
    std::string extension;
  };
  struct Problem {
    std::string name;   // What --problem takes.
    std::string cases;  // See jobs::PracticeRequest.
  };

  bool is_practice = false;
  std::vector<Language> languages;
  std::vector<Problem> problems;

  nlohmann::json as_json() const;
  static Menu from_json(const nlohmann::json& object);
};

// What a page sends to be run or read. It has texts and choices from the menu, and no path or flag.
struct Submission {
  struct Program {
    std::string text;
    Menu::Language language;
  };

  std::string browser;
  Locale locale = Locale::kEnglish;
  // Without it, the problem is only read.
  std::optional<Program> program;
  std::optional<Menu::Problem> problem;

  // The practice page can send none of the rest.
  std::optional<Program> reference;
  std::string statement;
  std::vector<statement::Example> samples;
  std::vector<std::string> limits;
  std::optional<double> time_limit;
  std::optional<int64_t> memory_limit_mb;
  std::optional<std::string> input;  // If given, the only one to run.
  std::vector<std::string> earlier;
};

// A JSON object with no key but these. Throws UsageError with the cause.
nlohmann::json read_object(std::string_view body, const std::vector<std::string>& keys);

// The name that a page gives itself in such an object.
std::string browser_in(const nlohmann::json& object);
Locale locale_in(const nlohmann::json& object);

// Of a file that a page has opened, and sends with a character for each byte. Throws a Refusal if
// it is not text.
std::string text_of_file(std::string_view body);

// Throws UsageError with the cause.
Submission read_submission(std::string_view body, const Menu& menu);

}  // namespace grader::serve
