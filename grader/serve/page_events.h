#pragma once

#include <nlohmann/json_fwd.hpp>

#include "grader/base/stopwatch.h"
#include "grader/jobs/events.h"
#include "grader/statement/statement.h"

namespace grader::serve {

// As assets/statement.js draws them.
nlohmann::json blocks_as_json(const std::vector<statement::Block>& blocks);
nlohmann::json samples_as_json(const std::vector<statement::Example>& samples);

// Writes a job's events as the lines that assets/api.js describes. Reports go as HTML, one for each
// level that the job's style reveals, so a page has nothing that it may not show.
class PageEvents {
 public:
  using Writer = std::function<void(std::string_view)>;
  struct Audience {
    Locale locale = Locale::kEnglish;
    // If set, the reader is a student, and errors go here in place of the page.
    Writer teacher;
    // Where the page's texts were put. No message names it.
    fs::path folder;
  };

  PageEvents(Writer write, Audience audience)
      : write_(std::move(write)), audience_(std::move(audience)) {}

  void operator()(const jobs::Event& event);

  void tell(const char* event, nlohmann::json fields) const;
  void tell_rules(const InputRules& rules) const;

 private:
  void tell_progress(const std::string& text);
  void tell_report(const jobs::ProgramReport& report) const;
  void tell_end(const jobs::End& end) const;
  std::string for_page(const std::string& message) const;

  Writer write_;
  Audience audience_;
  Stopwatch since_progress_;
};

}  // namespace grader::serve
