#pragma once

#include <string>

#include "grader/base/random.h"

namespace grader::input {

// The tokens of each line.
using TokenLines = std::vector<std::vector<std::string>>;

// A guess at how a text with no description is laid out.
struct Outline {
  // Lines that belong together: an array, a string, a table, or a line that nothing announces.
  struct Section {
    size_t first = 0;
    size_t lines = 1;
    // The counts, if any, that give its number of lines and the length of each.
    int down = -1;
    int across = -1;
    // The length is that of the line's only word.
    bool in_characters = false;
    // The lines are the edges of a tree, so one fewer than `down` says.
    bool tree = false;
    // The line starts with its own count.
    bool led = false;

    bool announced() const { return down >= 0 || across >= 0; }
  };
  // A number that may announce a length.
  struct Count {
    size_t line = 0;
    size_t token = 0;
    size_t value = 0;
    bool used = false;
  };

  // In the order of the text.
  std::vector<Section> sections;
  std::vector<Count> counts;
  // If the first count is of tests: the line on which each starts, and the end of the last.
  std::vector<size_t> tests;
};

// Among readings that explain the text equally well, chance decides.
Outline guess_outline(const TokenLines& lines, Random& random);

}  // namespace grader::input
