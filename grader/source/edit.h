#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace grader::source {

// Puts `text` in the place of the bytes [begin, end).
struct Replacement {
  size_t begin = 0;
  size_t end = 0;
  std::string text;

  bool operator==(const Replacement&) const = default;
};

// One small change to a source.
struct Edit {
  enum class Kind {
    kOperator,
    kConstant,
    kOffByOne,
    kVariable,
    kCall,  // Another function, or one put round an expression or taken away.
    kRemainder,
    kWiderType,
    kArraySize,
    kText,  // A string, a character or a format.
    kJump,  // break, continue or return.
    kCondition,
    kDeletion,
    kMove,  // Also a change of indentation.
    kInsertion,
  };

  // In ascending order, and not overlapping.
  std::vector<Replacement> parts;
  Kind kind = Kind::kOperator;
  // How unnatural it is: about -log2 of the chance that it is what a wrong program needs.
  double cost = 0;
  // It switches code off or decides a condition outright, which can hide a failure by luck.
  bool silences = false;
  // It writes a number that may be right only for some limits of the input.
  bool fits_limits = false;
  // It only makes the program faster, which no build but the ordinary one can show.
  bool for_speed = false;
};

// A stable id for JSON, such as "off-by-one".
std::string_view kind_id(Edit::Kind kind);

std::string applied(std::string_view text, const std::vector<Replacement>& parts);

}  // namespace grader::source
