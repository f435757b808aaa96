#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "grader/base/phrase.h"

namespace grader::inline problem {

// A picture as rows of ASCII symbols, one for each cell.
struct Frame {
  Phrase caption;  // A few characters, to fit above the picture.
  std::vector<std::string> rows;
};

// What a symbol in a frame stands for.
struct Glyph {
  enum class Look { kEmpty, kSolid, kTarget, kHero, kOther };

  char symbol = ' ';
  Phrase name;
  Look look = Look::kEmpty;
};

// A sequence of frames of equal size, from the input onwards.
struct Replay {
  Phrase title;
  std::vector<Frame> frames;
  std::vector<Glyph> legend;
};

// Draws why an answer is what it is.
class Illustrator {
 public:
  virtual ~Illustrator() = default;

  // The reference's reasoning, then the program's own if `output` spells out a wrong one.
  virtual std::vector<Replay> replays(const std::string& input, std::string_view output) const = 0;
};

}  // namespace grader::inline problem
