#pragma once

#include <set>
#include <string>

// The rules as plainly as they can be written, sharing no code with the reference: the board is
// its text, and marbles move one cell at a time until neither can.
namespace grader::plain {

inline std::string tilted(std::string text, char letter) {
  const size_t first_row = text.find('#');
  const int line = static_cast<int>(text.find('\n', first_row) - first_row) + 1;
  const int step = letter == 'L' ? -1 : letter == 'R' ? 1 : letter == 'U' ? -line : line;
  for (std::string before; before != text;) {
    before = text;
    for (const char marble : {'R', 'B'}) {
      const size_t at = text.find(marble);
      if (at == std::string::npos) continue;
      char& ahead = text[at + step];
      if (ahead == '.' || ahead == 'O') text[at] = '.';
      if (ahead == '.') ahead = marble;
    }
  }
  return text;
}

inline bool has(const std::string& text, char marble) {
  return text.find(marble) != std::string::npos;
}
inline bool is_won(const std::string& text) { return !has(text, 'R') && has(text, 'B'); }

inline bool wins_on_last_tilt(std::string text, const std::string& letters) {
  for (const char letter : letters) {
    if (!has(text, 'R')) return false;
    text = tilted(text, letter);
  }
  return is_won(text);
}

// 0 if there is no way.
inline size_t fewest_tilts(const std::string& start) {
  std::set<std::string> seen{start};
  std::set<std::string> level{start};
  for (size_t tilts = 1; !level.empty(); ++tilts) {
    std::set<std::string> next_level;
    for (const std::string& text : level) {
      for (const char letter : {'U', 'D', 'L', 'R'}) {
        const std::string next = tilted(text, letter);
        if (is_won(next)) return tilts;
        if (has(next, 'B') && seen.insert(next).second) next_level.insert(next);
      }
    }
    level = std::move(next_level);
  }
  return 0;
}

}  // namespace grader::plain
