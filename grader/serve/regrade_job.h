#pragma once

#include <nlohmann/json_fwd.hpp>

#include "grader/serve/serve.h"

namespace grader::serve {

// A run of grade that the review page has asked for.
struct Regrade {
  bool is_preview = false;  // It runs on a copy of the results.
  Locale locale = Locale::kEnglish;
  std::string comparison;  // Empty to keep it.
  std::vector<std::string> penalties;
  std::vector<std::string> dropped;
  std::vector<std::string> additions;  // Within the results.
  bool refreeze = false;
  bool finds_fixes = false;

  std::string as_text() const;
};

// In a job's process: does the Regrade in the folder, and prints its events.
jobs::ExitStatus run_regrade_job(const ServeRequest& request, const fs::path& folder,
                                 const Console& console);

}  // namespace grader::serve
