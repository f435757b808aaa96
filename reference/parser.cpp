#include "reference/parser.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "grader/base/encoding.h"
#include "grader/base/error.h"
#include "grader/base/text.h"

namespace grader::marble {
namespace {

// A visible character and its column.
struct Symbol {
  std::string_view text;
  int column = 0;
};

struct TypedLine {
  int number = 0;
  std::vector<Symbol> symbols;
};

bool is_blank(std::string_view character) {
  // No-break, thin, narrow, zero-width and ideographic spaces, a stray BOM, and DOS's end of file.
  constexpr std::array<std::string_view, 7> kUnseen{"\xc2\xa0",     "\xe2\x80\x89", "\xe2\x80\xaf",
                                                    "\xe2\x80\x8b", "\xe3\x80\x80", "\xef\xbb\xbf",
                                                    "\x1a"};
  return trim(character).empty() ||
         std::find(kUnseen.begin(), kUnseen.end(), character) != kUnseen.end();
}

std::vector<TypedLine> visible_lines(std::string_view text) {
  std::vector<TypedLine> lines;
  int number = 0;
  for (std::string_view rest : split_lines(text)) {
    TypedLine line{.number = ++number};
    for (int column = 1; !rest.empty(); ++column) {
      const std::string_view character = take_character(rest);
      if (!is_blank(character)) line.symbols.push_back({character, column});
    }
    if (!line.symbols.empty()) lines.push_back(std::move(line));
  }
  return lines;
}

class BoardParser {
 public:
  BoardParser(std::string_view text, const std::string& origin)
      : origin_(origin), lines_(visible_lines(text)) {}

  Board parse() {
    if (lines_.empty()) fail(1, 1, "the board is empty; expected 'N M' and then N rows");
    read_size(lines_[0]);
    refuse_swapped_size();
    const int given = static_cast<int>(lines_.size()) - 1;
    for (int row = 0; row < std::min(given, board_.rows); ++row) read_row(row, lines_[row + 1]);
    if (given != board_.rows) {
      const int line =
          given < board_.rows ? lines_.back().number + 1 : lines_[board_.rows + 1].number;
      fail(line, 1, fmt::format("N is {}, but {} rows follow", board_.rows, given));
    }
    for (const auto& [symbol, name] : piece_names()) {
      if (!first_seen_.contains(symbol)) {
        fail(lines_[1].number, 1, fmt::format("the board has no {} '{}'", name, symbol));
      }
    }
    return board_;
  }

 private:
  static const std::map<char, std::string>& piece_names() {
    static const std::map<char, std::string> names{
        {'R', "red marble"}, {'B', "blue marble"}, {'O', "hole"}};
    return names;
  }

  [[noreturn]] void fail(int line, int column, const std::string& cause) const {
    throw UsageError(fmt::format("{}:{}:{}: {}", origin_, line, column, cause));
  }

  void read_size(const TypedLine& line) {
    std::vector<std::pair<std::string, int>> words;
    int previous = -1;
    for (const Symbol& symbol : line.symbols) {
      if (symbol.column != previous + 1) words.emplace_back("", symbol.column);
      words.back().first += symbol.text;
      previous = symbol.column;
    }
    if (words.size() != 2 || !parse_integer(words[0].first) || !parse_integer(words[1].first)) {
      fail(line.number, line.symbols[0].column,
           "the first line must be 'N M': the numbers of rows and of columns");
    }
    const auto side = [&](size_t index, char name) {
      const int64_t value = parse_integer(words[index].first).value_or(0);
      if (value < kShortestSide || value > kLongestSide) {
        fail(line.number, words[index].second,
             fmt::format("{} is {}, but must be from {} to {}", name, value, kShortestSide,
                         kLongestSide));
      }
      return static_cast<int>(value);
    };
    board_.rows = side(0, 'N');
    board_.columns = side(1, 'M');
  }

  void refuse_swapped_size() const {
    const auto has_n_cells = [&](const TypedLine& line) {
      return std::ssize(line.symbols) == board_.rows;
    };
    if (board_.rows != board_.columns && std::ssize(lines_) - 1 == board_.columns &&
        std::all_of(lines_.begin() + 1, lines_.end(), has_n_cells)) {
      fail(lines_[0].number, lines_[0].symbols[0].column,
           fmt::format(
               "N and M are swapped: the board has {0} rows of {1} cells, so write '{0} {1}'",
               board_.columns, board_.rows));
    }
  }

  void read_row(int row, const TypedLine& line) {
    for (const Symbol& symbol : line.symbols) refuse_unknown(symbol, line.number);
    const int cells = static_cast<int>(line.symbols.size());
    if (cells != board_.columns) {
      const int column = cells < board_.columns ? line.symbols.back().column + 1
                                                : line.symbols[board_.columns].column;
      fail(line.number, column,
           fmt::format("this row has {} cells, but M is {}", cells, board_.columns));
    }
    for (int column = 0; column < cells; ++column) {
      read_cell(cell_at(row, column), line.symbols[column], line.number);
    }
  }

  void refuse_unknown(const Symbol& symbol, int line) const {
    if (symbol.text == "0")
      fail(line, symbol.column, "this is the digit 0; the hole is the letter O");
    if (symbol.text == "…") {
      fail(line, symbol.column, "an editor has turned three dots into '…'; type them again");
    }
    if (std::string_view("#.RBOrbo").find(symbol.text) == std::string_view::npos) {
      fail(line, symbol.column,
           fmt::format("'{}' is not a cell; use # . R B O", printable(symbol.text)));
    }
  }

  void read_cell(CellId cell, const Symbol& typed, int line) {
    const char symbol = static_cast<char>(std::toupper(typed.text[0]));
    if (symbol == '#') return;
    const bool on_border =
        row_of(cell) % (board_.rows - 1) == 0 || column_of(cell) % (board_.columns - 1) == 0;
    // With a wrong N, the last row read is not meant as the border: the count is the better
    // message.
    if (on_border && std::ssize(lines_) - 1 == board_.rows) {
      fail(line, typed.column, fmt::format("a gap in the border: '{}' where '#' must be", symbol));
    }
    board_.floor[cell] = true;
    if (symbol == '.') return;
    if (!first_seen_.emplace(symbol, line).second) {
      fail(line, typed.column,
           fmt::format("a second {} '{}'; the first is on line {}", piece_names().at(symbol),
                       symbol, first_seen_[symbol]));
    }
    *board_.pieces()[std::string_view("RBO").find(symbol)] = cell;
  }

  const std::string& origin_;
  const std::vector<TypedLine> lines_;
  Board board_;
  std::map<char, int> first_seen_;
};

}  // namespace

Board parse_board(std::string_view text, const std::string& origin) {
  constexpr size_t kLongestText = 1 << 16;
  if (text.size() > kLongestText) {
    throw UsageError(fmt::format("{}:1:1: {} bytes is far too long for a board", origin,
                                 with_commas(text.size())));
  }
  const std::string decoded = decode_text(text);
  return BoardParser(decoded, origin).parse();
}

}  // namespace grader::marble
