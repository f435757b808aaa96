#include "grader/input/infer/column.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "grader/base/text.h"

namespace grader::input::inference {
namespace {

bool is_decimal_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

std::vector<std::string_view> words_of(const Column& column) {
  std::vector<std::string_view> words;
  for (const Cell& cell : column) {
    for (const Token& token : cell.tokens) words.push_back(token.text);
  }
  return words;
}

bool is_numeric(std::string_view word) { return token_of(word).numeric; }
bool is_digits(std::string_view word) { return std::ranges::all_of(word, is_decimal_digit); }

std::optional<Guess> guess_decimals(const std::vector<std::string_view>& words,
                                    const Context& context) {
  size_t places = 0;
  std::vector<double> values;
  for (const std::string_view word : words) {
    if (!is_numeric(word) || word.size() > 17) return std::nullopt;
    if (const size_t point = word.find('.'); point != std::string_view::npos)
      places = std::max(places, word.size() - point - 1);
    values.push_back(parse_number(word).value_or(0));
  }
  if (places == 0) return std::nullopt;
  auto [low, high] = std::ranges::minmax(values);
  if (context.beyond) {
    double bound = 1;
    while (bound < std::max(high, -low)) bound *= 10;
    high = bound;
    low = low < 0 ? -bound : std::min(low, bound / 10);
  }
  return Guess{fmt::format("{0:.{2}f}..{1:.{2}f}", low, high, places),
               {context.beyond ? "wider than in the samples" : "the samples' range"}};
}

// Runs of digits that are all as long, or else not padded.
std::optional<std::string> digit_range(const std::vector<std::string_view>& words) {
  std::vector<int64_t> values;
  bool padded = false;
  bool same_width = true;
  for (const std::string_view word : words) {
    if (!is_digits(word) || word.size() > 9) return std::nullopt;
    values.push_back(*parse_integer(word));
    padded |= word.size() > 1 && word[0] == '0';
    same_width &= word.size() == words[0].size();
  }
  if (padded && !same_width) return std::nullopt;
  const auto [low, high] = std::ranges::minmax(values);
  return fmt::format("{}..{}{}", low, high,
                     padded ? fmt::format(" width {}", words[0].size()) : "");
}

Guess guess_choice(const std::vector<std::string_view>& words) {
  std::vector<std::string> choices;
  for (const std::string_view word : std::set(words.begin(), words.end()))
    choices.push_back(in_quotes(word));
  return {"{one_of: [" + join(choices, ", ") + "]}", {"only the words in the samples"}};
}

Guess guess_string(const std::vector<std::string_view>& words, std::optional<std::string> length,
                   const Context& context) {
  std::string characters;
  std::vector<int64_t> lengths;
  for (const std::string_view word : words) {
    characters += word;
    lengths.push_back(std::ssize(word));
  }
  if (!length && words.size() > 2 && std::ranges::min(lengths) == std::ranges::max(lengths))
    length = std::to_string(lengths[0]);
  return {
      fmt::format("{{string: {}, alphabet: {}}}", length.value_or(free_length(lengths, context)),
                  alphabet_of(characters, context)),
      {"its length and characters"}};
}

// Splits a word into runs of digits, runs of letters and other single characters.
std::vector<std::string_view> pieces_of(std::string_view word) {
  std::vector<std::string_view> pieces;
  while (!word.empty()) {
    size_t size = 1;
    for (const auto kind : {is_decimal_digit, is_letter}) {
      while (kind(word[0]) && size < word.size() && kind(word[size])) ++size;
    }
    pieces.push_back(word.substr(0, size));
    word.remove_prefix(size);
  }
  return pieces;
}

// Words of one pattern, such as 12:30 or e4.
std::optional<Guess> guess_parts(const std::vector<std::string_view>& words,
                                 const std::string& name, const Context& context) {
  std::vector<std::vector<std::string_view>> places(pieces_of(words[0]).size());
  if (places.size() < 2 || places.size() > 9) return std::nullopt;
  for (const std::string_view word : words) {
    const auto pieces = pieces_of(word);
    if (pieces.size() != places.size()) return std::nullopt;
    for (size_t i = 0; i < pieces.size(); ++i) places[i].push_back(pieces[i]);
  }
  std::vector<std::string> parts;
  int values = 0;
  for (const auto& pieces : places) {
    const auto range = digit_range(pieces);
    if (range || std::ranges::all_of(pieces, [](auto piece) { return is_letter(piece[0]); })) {
      const std::string yaml = range ? *range : guess_string(pieces, std::nullopt, context).yaml;
      parts.push_back(fmt::format("{}_{}: {}", name, ++values, yaml));
    } else if (std::ranges::count(pieces, pieces[0]) == std::ssize(pieces)) {
      parts.push_back(in_quotes(pieces[0]));
    } else {
      return std::nullopt;
    }
  }
  if (values == 0) return std::nullopt;
  return Guess{"{parts: [" + join(parts, ", ") + "]}", {"the samples' pattern and ranges"}};
}

std::optional<Guess> guess_big(const std::vector<std::string_view>& words, const Context& context) {
  const auto is_plain = [](auto word) {
    return is_digits(word) && (word[0] != '0' || word == "0");
  };
  const auto is_binary = [](auto word) { return word.find_first_not_of("01") == word.npos; };
  if (!std::ranges::all_of(words, is_plain) || std::ranges::all_of(words, is_binary))
    return std::nullopt;
  const auto [low, high] =
      std::ranges::minmax(words, {}, [](auto word) { return std::pair(word.size(), word); });
  if (!context.beyond)
    return Guess{fmt::format("{{big: {}..{}}}", low, high), {"the samples' range"}};
  return Guess{fmt::format("{{big: {}..10^{}}}", low == "0" ? 0 : 1, high.size()),
               {"wider than in the samples"}};
}

}  // namespace

void Guess::add(std::string_view entry, std::string note) {
  yaml += fmt::format("{}{}", yaml.empty() ? "" : ", ", entry);
  if (!note.empty()) notes.push_back(std::move(note));
}

std::string in_quotes(std::string_view text) { return "'" + with_replaced(text, "'", "''") + "'"; }

std::string in_braces(const std::string& expression) {
  const bool plain = expression.starts_with('{') || expression.find(',') == std::string::npos;
  return plain ? expression : in_quotes(expression);
}

std::string alphabet_of(std::string characters, const Context& context) {
  std::set<char> seen(characters.begin(), characters.end());
  // A dash comes first, where it cannot be read as a range.
  characters = seen.erase('-') > 0 ? "-" : "";
  for (const std::string_view run : {"a-z", "A-Z", "0-9"}) {
    const auto from = seen.lower_bound(run[0]);
    const auto to = seen.upper_bound(run[2]);
    if (std::distance(from, to) < (context.beyond ? 7 : run[2] - run[0] + 1)) continue;
    characters += run;
    seen.erase(from, to);
  }
  return in_quotes(characters.append(seen.begin(), seen.end()));
}

std::optional<std::string> announced_length(const Column& column, const Context& context) {
  for (const int extra : {0, -1, 1}) {
    // Of two that fit, the later is a grid's width.
    for (auto next = context.variables.rbegin(); next != context.variables.rend(); ++next) {
      std::set<int64_t> lengths;
      const bool fits = std::ranges::all_of(column, [&](const Cell& cell) {
        lengths.insert(next->in(*cell.row));
        return cell.tokens.size() == 1 &&
               std::ssize(cell.tokens[0].text) - extra == next->in(*cell.row);
      });
      if (fits && (extra == 0 || lengths.size() > 1))
        return next->name + (extra == 0 ? "" : fmt::format("{:+}", extra));
    }
  }
  return std::nullopt;
}

bool holds_strings(const Column& column, const Context& context) {
  const auto words = words_of(column);
  size_t longest = 0;
  for (const std::string_view word : words) {
    if (std::ranges::any_of(word, [](char c) { return c <= ' ' || c > '~'; })) return false;
    longest = std::max(longest, word.size());
  }
  const bool announced = announced_length(column, context).has_value();
  if (holds_integers(column))
    return announced && longest >= 3 && std::ranges::all_of(words, is_digits);
  if (guess_decimals(words, context) || longest == 1) return false;
  const size_t kinds = std::set(words.begin(), words.end()).size();
  const bool spelled = std::ranges::all_of(words, [](auto word) { return is_letter(word[0]); });
  return announced || !spelled || kinds > 8 || 3 * kinds > 2 * words.size();
}

Guess guess_item(const Column& column, const Context& context) {
  if (holds_integers(column)) return guess_integers(column, context, {.is_item = true});
  const auto words = words_of(column);
  return guess_decimals(words, context).value_or(guess_choice(words));
}

Guess guess_single(const Column& column, const Context& context, const Role& role) {
  if (role.is_count || !holds_strings(column, context)) {
    return role.is_count || holds_integers(column) ? guess_integers(column, context, role)
                                                   : guess_item(column, context);
  }
  const auto words = words_of(column);
  const auto length = announced_length(column, context);
  if (!length && context.rules >= Rules::kOfValues) {
    if (auto parts = guess_parts(words, role.name, context)) return *parts;
    if (auto big = guess_big(words, context)) return *big;
  }
  return guess_string(words, length, context);
}

Guess guess_text(const Rows& rows, const Context& context) {
  std::string characters;
  std::vector<int64_t> lengths;
  bool runs_of_spaces = false;
  for (const Row& row : rows) {
    for (const Token& token : row.line->tokens) characters += token.text;
    lengths.push_back(std::ssize(row.line->text));
    runs_of_spaces |= row.line->text.find("  ") != std::string_view::npos;
  }
  return {fmt::format("{{text: {}, alphabet: {}{}}}", free_length(lengths, context),
                      alphabet_of(characters, context), runs_of_spaces ? ", spaces: any" : ""),
          {"its length and characters"}};
}

}  // namespace grader::input::inference
