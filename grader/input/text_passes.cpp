#include "grader/input/text_passes.h"

#include "grader/base/text.h"
#include "grader/input/domain.h"
#include "grader/input/edges.h"
#include "grader/input/numbers.h"

namespace grader::input {
namespace {

using Line = std::vector<std::string>;
using Page = std::vector<Line>;

// Counts are looked for among the first tokens of the first lines.
constexpr size_t kMostAnnouncingLines = 24;
constexpr size_t kMostCountsOnLine = 4;
// Single words and tokens are deleted without a count only on this many lines.
constexpr size_t kMostEditedLines = 50;
constexpr size_t kMostEditedWords = 20;

Page page_of(const std::string& input) {
  Page page;
  for (const std::string_view line : split_lines(input)) {
    const auto tokens = split_tokens(line);
    page.emplace_back(tokens.begin(), tokens.end());
  }
  return page;
}

std::string text_of(const Page& page) {
  std::string text;
  for (const Line& line : page) text += join(line, " ") + '\n';
  return text;
}

// A token with leading zeros is a string of digits.
std::optional<int64_t> plain_integer(std::string_view token) {
  const bool padded = token.size() > 1 && (token[0] == '0' || token.starts_with("-0"));
  return padded ? std::nullopt : parse_integer(token);
}

template <typename Items>
void erase_some(Items& items, size_t first, size_t count) {
  first = std::min(first, items.size() - std::min(count, items.size()));
  items.erase(items.begin() + first, items.begin() + std::min(first + count, items.size()));
}

// A guess at what one number counts.
struct Announcement {
  size_t line = 0;
  size_t token = 0;
  size_t count = 0;
  // Lines with `count` tokens, or that many after the number itself.
  std::vector<size_t> token_lines;
  // Lines whose last word has `count` characters.
  std::vector<size_t> word_lines;
  // Where `count` blocks of `stride` lines start, or the `count` - 1 edges of a tree.
  std::optional<size_t> first_row;
  size_t stride = 1;
  bool tree = false;
};

void contract_tree(Page& page, size_t first_row, size_t nodes, size_t first, size_t length) {
  std::vector<Edge> edges;
  for (size_t row = first_row; row + 1 < first_row + nodes; ++row)
    edges.push_back({std::stoll(page[row][0]) - 1, std::stoll(page[row][1]) - 1});
  const std::vector<size_t> kept = remove_nodes({}, edges, first, length, true);
  for (size_t i = 0; i < kept.size(); ++i) {
    Line& row = page[first_row + i] = Line(page[first_row + kept[i]]);
    row[0] = std::to_string(edges[i].from + 1);
    row[1] = std::to_string(edges[i].to + 1);
  }
  erase_some(page, first_row + kept.size(), nodes - 1 - kept.size());
}

void erase_announced(Page& page, const Announcement& guess, size_t first, size_t length) {
  page[guess.line][guess.token] = std::to_string(guess.count - length);
  for (const size_t line : guess.word_lines) erase_some(page[line].back(), first, length);
  for (const size_t line : guess.token_lines)
    erase_some(page[line], first + page[line].size() - guess.count, length);
  if (guess.first_row && guess.tree) {
    contract_tree(page, *guess.first_row, guess.count, first, length);
  } else if (guess.first_row) {
    erase_some(page, *guess.first_row + first * guess.stride, length * guess.stride);
  }
}

NumberView numbers_on(const std::shared_ptr<const Page>& original) {
  Numbers values;
  Interval limits;
  for (const Line& line : *original) {
    for (const std::string& token : line) {
      const auto value = plain_integer(token);
      if (!value) continue;
      values.push_back(*value);
      limits = {std::min(limits.low, *value), std::max(limits.high, *value)};
    }
  }
  const auto render = [original](const Numbers& changed) {
    Page page = *original;
    auto next = changed.begin();
    for (Line& line : page) {
      for (std::string& token : line) {
        if (plain_integer(token)) token = std::to_string(*next++);
      }
    }
    return text_of(page);
  };
  return {std::move(values), limits, render};
}

// A sum may go beyond every value in the input, since only the validator knows the limits.
NumberView unlimited_numbers(const std::string& input) {
  NumberView view = numbers_on(std::make_shared<const Page>(page_of(input)));
  view.limits = {INT64_MIN, INT64_MAX};
  return view;
}

class TextPlanner {
  using Erase = std::function<void(Page&, size_t first, size_t length)>;

 public:
  explicit TextPlanner(const std::string& input)
      : page_(std::make_shared<const Page>(page_of(input))), numbers_(numbers_on(page_)) {}

  std::vector<Pass> plan() {
    const Page& page = *page_;
    for (size_t line = 0; line < std::min(page.size(), kMostAnnouncingLines); ++line) {
      for (size_t token = 0; token < std::min(page[line].size(), kMostCountsOnLine); ++token) {
        const int64_t count = plain_integer(page[line][token]).value_or(0);
        if (count > 0) add_guesses({line, token, static_cast<size_t>(count)});
      }
    }
    add_plain_deletions();
    add_number_passes(numbers_, passes_);
    return std::move(passes_);
  }

 private:
  void add_guesses(const Announcement& number) {
    const Page& page = *page_;
    Announcement across = number;
    if (page[number.line].size() == number.token + 1 + number.count)
      across.token_lines.push_back(number.line);
    for (size_t line = number.line + 1; line < page.size(); ++line) {
      if (page[line].size() == number.count) {
        across.token_lines.push_back(line);
      } else if (page[line].size() == 1 && page[line][0].size() == number.count) {
        across.word_lines.push_back(line);
      }
    }
    const size_t matches = across.token_lines.size() + across.word_lines.size();
    if (matches > 0) add_guess(across);
    // With several tests in one input, only the nearest lines belong to this count.
    for (size_t keep = 1; keep < std::min<size_t>(matches, 3); ++keep) {
      Announcement nearest = across;
      nearest.token_lines.resize(std::min(keep, across.token_lines.size()));
      nearest.word_lines.resize(std::min(keep, across.word_lines.size()));
      add_guess(nearest);
    }
    add_row_guesses(number);
    if (matches > 0) add_row_guesses(across);
  }

  // Rows start after the count's line, or where the lines change shape, or end the input.
  void add_row_guesses(Announcement guess) {
    const Page& page = *page_;
    const size_t after = guess.line + 1;
    for (size_t row = after; row < page.size(); ++row) {
      const size_t left = page.size() - row;
      const bool new_shape = row < after + 3 && page[row].size() != page[row - 1].size();
      if (row != after && !new_shape && left != guess.count) continue;
      guess.first_row = row;
      guess.tree = is_edge_list(row, guess.count);
      if (guess.tree) add_guess(guess);
      guess.tree = false;
      if (left >= guess.count) add_guess(guess);
    }
    const size_t rest = page.size() - after;
    if (rest <= guess.count || rest % guess.count != 0) return;
    guess.first_row = after;
    guess.stride = rest / guess.count;
    add_guess(guess);
  }

  bool is_edge_list(size_t first_row, size_t nodes) const {
    if (nodes < 2 || page_->size() - first_row < nodes - 1) return false;
    const auto is_node = [&](const std::string& token) {
      return Interval{1, static_cast<int64_t>(nodes)}.holds(plain_integer(token).value_or(0));
    };
    const auto rows = page_->begin() + first_row;
    return std::all_of(rows, rows + (nodes - 1), [&](const Line& row) {
      return row.size() >= 2 && is_node(row[0]) && is_node(row[1]);
    });
  }

  void add_guess(Announcement guess) {
    if (guess.tree && guess.first_row) {
      std::erase_if(guess.token_lines, [&](size_t line) {
        return line >= *guess.first_row && line + 1 < *guess.first_row + guess.count;
      });
    }
    add_deletion(guess.count,
                 [guess](Page& page, size_t at, size_t n) { erase_announced(page, guess, at, n); });
    add_compensation();
    if (guess.first_row) return;
    add_pair_deletion(guess.count, [guess](Page& page, size_t early, size_t late) {
      Announcement shorter = guess;
      erase_announced(page, shorter, late, 1);
      --shorter.count;
      erase_announced(page, shorter, early, 1);
    });
  }

  void add_compensation() {
    passes_.push_back(compensated(passes_.back(), numbers_.values, unlimited_numbers));
  }

  // Here `erase` takes two positions.
  void add_pair_deletion(size_t count, const Erase& erase) {
    passes_.push_back(pair_deletions(count, [original = page_, erase](size_t early, size_t late) {
      Page page = *original;
      erase(page, early, late);
      return text_of(page);
    }));
  }

  void add_character_deletions(size_t line, size_t token) {
    const size_t length = (*page_)[line][token].size();
    add_deletion(length,
                 [=](Page& page, size_t at, size_t n) { erase_some(page[line][token], at, n); });
    add_pair_deletion(length, [=](Page& page, size_t early, size_t late) {
      page[line][token].erase(late, 1).erase(early, 1);
    });
  }

  void add_deletion(size_t count, const Erase& erase) {
    passes_.push_back({Pass::Style::kRuns, count, [original = page_, erase](size_t at, uint64_t n) {
                         Page page = *original;
                         erase(page, at, n);
                         return text_of(page);
                       }});
  }

  void add_plain_deletions() {
    add_deletion(page_->size(), erase_some<Page>);
    for (size_t line = 0; line < std::min(page_->size(), kMostEditedLines); ++line) {
      const Line& tokens = (*page_)[line];
      if (tokens.size() > 1) {
        add_deletion(tokens.size(),
                     [line](Page& page, size_t at, size_t n) { erase_some(page[line], at, n); });
        add_compensation();
      }
      for (size_t token = 0; token < tokens.size(); ++token) {
        const bool few = token < kMostEditedWords || token + 1 == tokens.size();
        if (few && !plain_integer(tokens[token])) add_character_deletions(line, token);
      }
    }
  }

  std::shared_ptr<const Page> page_;
  NumberView numbers_;
  std::vector<Pass> passes_;
};

}  // namespace

Size text_size(const std::string& input) {
  Numbers values;
  int64_t count = 0;
  for (const std::string_view token : split_tokens(input)) {
    const auto value = plain_integer(token);
    if (value) values.push_back(*value);
    count += value ? 1 : std::ssize(token);
  }
  Size size = size_of_values(count, values);
  size.push_back(std::ssize(input));
  return size;
}

std::vector<Pass> text_passes(const std::string& input) { return TextPlanner(input).plan(); }

}  // namespace grader::input
