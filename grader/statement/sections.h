#pragma once

#include "grader/statement/document.h"

namespace grader::statement {

struct Example {
  std::string input;
  std::string answer;
};

// A statement's text, sorted by its headings. Notes and subtasks are left out.
struct Sections {
  // A paragraph, an item of a list or a line of a drawing.
  struct Line {
    std::string text;
    bool verbatim = false;
  };
  using Lines = std::vector<Line>;

  Lines story;
  Lines input;
  Lines constraints;
  Lines output;
  std::vector<Example> examples;
};

Sections sections_of(const Document& document);

}  // namespace grader::statement
