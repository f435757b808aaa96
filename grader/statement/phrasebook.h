#pragma once

#include "grader/statement/formula.h"
#include "grader/statement/pattern.h"

// The wordings that are understood. They are the files in assets/, and common.txt gives their form.
namespace grader::statement {

struct Wording {
  enum Kind {
    // These replace what they match.
    kTerm,
    kSubject,
    kClaim,
    kFocus,
    kMention,
    kForm,
    kBreak,
    kSkip,
    // These only look.
    kStory,
    kLayout,
    kHedge,
    kCue,
    kPromise,
  };

  Kind kind;
  Pattern pattern;
  std::vector<Formula> meanings;
};

// Those of the language that the text is in, in the order in which they apply.
const std::vector<Wording>& wordings_for(std::string_view text);

}  // namespace grader::statement
