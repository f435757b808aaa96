#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

#include "grader/base/phrase.h"

namespace grader::report {

// Any text, escaped for HTML and made printable.
std::string html_text(const std::string& text);

// Fills the Mustache template grader/report/assets/<name>. {{x}} is escaped for HTML and made
// printable; {{{x}}} is for HTML that we made. Null, false, "" and [] are false in a section.
std::string render_template(std::string_view name, const nlohmann::json& data);

struct Page {
  std::string title;  // Text.
  Locale locale = Locale::kEnglish;
  std::string body;  // HTML, for inside <main>.
  // CSS and JavaScript to follow assets/page.css and assets/page.js.
  std::string style;
  std::string script;
};

// A whole document that loads nothing from elsewhere.
std::string render_page(const Page& page);

}  // namespace grader::report
