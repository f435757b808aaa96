#include "grader/infer/column.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "grader/base/text.h"

namespace grader::infer {
namespace {

bool is_decimal_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

std::vector<std::string_view> words_of(const Column& column) {
  std::vector<std::string_view> words;
  for (const Slice& slice : column) {
    for (const Token& token : slice.tokens) words.push_back(token.text);
  }
  return words;
}

bool is_numeric(std::string_view word) { return token_of(word).numeric; }
bool is_digits(std::string_view word) { return std::ranges::all_of(word, is_decimal_digit); }

std::optional<Part> guess_decimals(const std::vector<std::string_view>& words,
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
  const auto [low, high] = std::ranges::minmax(values);
  double bound = 1;
  while (bound < std::max(high, -low)) bound *= 10;
  const auto text = [&](double value) { return fmt::format("{:.{}f}", value, places); };
  Part part{Part::kNumber};
  context.offer_extent(part, {Rule::kRange, {text(low), text(high)}, words.size()},
                       {text(low < 0 ? -bound : std::min(low, bound / 10)), text(bound)});
  return part;
}

// Runs of digits that are all as long, or else not padded.
std::optional<Part> guess_digits(const std::vector<std::string_view>& words,
                                 const Context& context) {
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
  Part part{Part::kNumber};
  // The pieces of a word, such as minutes, have limits of their own, so this is never widened.
  context.state(part, {Rule::kRange, {std::to_string(low), std::to_string(high)}, words.size()});
  if (padded) context.state(part, {Rule::kWidth, {std::to_string(words[0].size())}, words.size()});
  return part;
}

Part guess_choice(const std::vector<std::string_view>& words, const Context& context) {
  const std::set kinds(words.begin(), words.end());
  Part part{Part::kWord};
  context.state(part, {Rule::kWords, {kinds.begin(), kinds.end()}, words.size()});
  return part;
}

// Whether there are brackets of which each is matched in its own word.
bool are_balanced(const std::vector<std::string_view>& words) {
  constexpr std::string_view kOpeners = "([{";
  constexpr std::string_view kClosers = ")]}";
  size_t pairs = 0;
  for (const std::string_view word : words) {
    std::string due;
    for (const char c : word) {
      if (const size_t kind = kOpeners.find(c); kind != std::string_view::npos) {
        due += kClosers[kind];
        ++pairs;
      } else if (kClosers.find(c) != std::string_view::npos) {
        if (!due.ends_with(c)) return false;
        due.pop_back();
      }
    }
    if (!due.empty()) return false;
  }
  return pairs > 1;
}

bool is_binary(std::string_view word) { return word.find_first_not_of("01") == word.npos; }

// Round numbers such as 1000 are made of the same digits.
bool are_bit_strings(const std::vector<std::string_view>& words) {
  const auto is_telling = [](auto word) {
    return word.size() > 3 && std::ranges::count(word, '1') > 1;
  };
  return std::ranges::all_of(words, is_binary) && std::ranges::any_of(words, is_telling);
}

Part guess_string(const std::vector<std::string_view>& words, std::optional<std::string> length,
                  const Context& context) {
  std::string characters;
  std::vector<int64_t> lengths;
  for (const std::string_view word : words) {
    characters += word;
    lengths.push_back(std::ssize(word));
  }
  if (!length && words.size() > 2 && std::ranges::min(lengths) == std::ranges::max(lengths))
    length = std::to_string(lengths[0]);
  Part part{Part::kString, length.value_or("")};
  if (!length) add_free_length(part, lengths, context);
  add_alphabet(part, characters, context);
  if (are_balanced(words)) context.offer(part, {Rule::kBalanced, {}, words.size()});
  return part;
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
std::optional<Part> guess_parts(const std::vector<std::string_view>& words,
                                const Context& context) {
  std::vector<std::vector<std::string_view>> places(pieces_of(words[0]).size());
  if (places.size() < 2 || places.size() > 9) return std::nullopt;
  for (const std::string_view word : words) {
    const auto pieces = pieces_of(word);
    if (pieces.size() != places.size()) return std::nullopt;
    for (size_t i = 0; i < pieces.size(); ++i) places[i].push_back(pieces[i]);
  }
  Part whole{Part::kPattern};
  Context inner = context;
  int values = 0;
  for (const auto& pieces : places) {
    inner.subject = fmt::format("{}_{}", context.subject, values + 1);
    auto piece = guess_digits(pieces, inner);
    if (!piece && std::ranges::all_of(pieces, [](auto text) { return is_letter(text[0]); }))
      piece = guess_string(pieces, std::nullopt, inner);
    if (piece) {
      piece->name = inner.subject;
      ++values;
    } else if (std::ranges::count(pieces, pieces[0]) != std::ssize(pieces)) {
      return std::nullopt;
    }
    whole.parts.push_back(
        piece.value_or(Part{.shape = Part::kLiteral, .literal = std::string(pieces[0])}));
  }
  if (values == 0 || !context.offer(whole, {Rule::kPattern, {}, words.size()})) return std::nullopt;
  return whole;
}

std::optional<Part> guess_big(const std::vector<std::string_view>& words, const Context& context) {
  const auto is_plain = [](auto word) {
    return is_digits(word) && (word[0] != '0' || word == "0");
  };
  if (!std::ranges::all_of(words, is_plain) || std::ranges::all_of(words, is_binary))
    return std::nullopt;
  const auto [low, high] =
      std::ranges::minmax(words, {}, [](auto word) { return std::pair(word.size(), word); });
  Part part{Part::kBig};
  if (!context.offer(part, {Rule::kBig, {}, words.size()})) return std::nullopt;
  context.offer_extent(part, {Rule::kRange, {std::string(low), std::string(high)}, words.size()},
                       {low == "0" ? "0" : "1", fmt::format("10^{}", high.size())});
  return part;
}

std::optional<bool> known_as_text(const Column& column, const Context& context) {
  return context.is_text ? context.is_text(context.subject, column) : std::nullopt;
}

}  // namespace

bool Context::keeps(Rule rule) const {
  rule.subject = subject;
  return tier_of(rule.kind) <= tier && choice(rule);
}

void Context::state(Part& part, Rule rule) const {
  rule.subject = subject;
  part.rules.push_back(std::move(rule));
}

bool Context::offer(Part& part, Rule rule) const {
  if (!keeps(rule)) return false;
  state(part, std::move(rule));
  return true;
}

void Context::offer_extent(Part& part, Rule seen, std::vector<std::string> wider) const {
  const Rule::Kind kind = seen.kind;
  if (!offer(part, std::move(seen)))
    state(part, {.kind = kind, .terms = std::move(wider), .source = Source::kConvention});
}

std::string alphabet_of(std::string_view characters, int enough) {
  std::set<char> seen(characters.begin(), characters.end());
  // A dash comes first, where it cannot be read as a range.
  std::string alphabet = seen.erase('-') > 0 ? "-" : "";
  for (const std::string_view run : {"a-z", "A-Z", "0-9"}) {
    const auto from = seen.lower_bound(run[0]);
    const auto to = seen.upper_bound(run[2]);
    if (std::distance(from, to) < std::min(enough, run[2] - run[0] + 1)) continue;
    alphabet += run;
    seen.erase(from, to);
  }
  return alphabet.append(seen.begin(), seen.end());
}

void add_alphabet(Part& part, std::string_view characters, const Context& context) {
  context.offer_extent(part, {Rule::kAlphabet, {alphabet_of(characters, 26)}, characters.size()},
                       {alphabet_of(characters, 7)});
}

std::optional<std::string> announced_length(const Column& column, const Context& context) {
  for (const int extra : {0, -1, 1}) {
    // Of two that fit, the later is a grid's width.
    for (auto next = context.variables.rbegin(); next != context.variables.rend(); ++next) {
      std::set<int64_t> lengths;
      const bool fits = std::ranges::all_of(column, [&](const Slice& slice) {
        lengths.insert(next->in(*slice.row));
        return slice.tokens.size() == 1 &&
               std::ssize(slice.tokens[0].text) - extra == next->in(*slice.row);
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
  if (const auto known = known_as_text(column, context)) return *known;
  const bool announced = announced_length(column, context).has_value();
  if (holds_integers(column))
    return (announced && longest >= 3 && std::ranges::all_of(words, is_digits)) ||
           are_bit_strings(words);
  if (guess_decimals(words, context) || longest == 1) return false;
  const size_t kinds = std::set(words.begin(), words.end()).size();
  const bool spelled = std::ranges::all_of(words, [](auto word) { return is_letter(word[0]); });
  return announced || !spelled || kinds > 8 || 3 * kinds > 2 * words.size();
}

Part guess_item(const Column& column, const Context& context) {
  if (known_as_text(column, context) == true && holds_strings(column, context))
    return guess_string(words_of(column), std::nullopt, context);
  if (holds_integers(column)) return guess_integers(column, context, {.is_item = true});
  const auto words = words_of(column);
  return guess_decimals(words, context).value_or(guess_choice(words, context));
}

Part guess_single(const Column& column, const Context& context, const Role& role) {
  if (role.is_count) return guess_integers(column, context, role);
  const auto words = words_of(column);
  const std::optional<bool> is_text = known_as_text(column, context);
  if (!holds_strings(column, context)) {
    if (holds_integers(column)) return guess_integers(column, context, role);
    const auto big = is_text == false ? guess_big(words, context) : std::nullopt;
    return big ? *big : guess_item(column, context);
  }
  const auto length = announced_length(column, context);
  if (!length && !is_text.has_value()) {
    if (auto parts = guess_parts(words, context)) return *parts;
    if (auto big = guess_big(words, context)) return *big;
  }
  return guess_string(words, length, context);
}

Part guess_text(const Rows& rows, const Context& context) {
  std::string characters;
  std::vector<int64_t> lengths;
  bool runs_of_spaces = false;
  for (const Row& row : rows) {
    for (const Token& token : row.line->tokens) characters += token.text;
    lengths.push_back(std::ssize(row.line->text));
    runs_of_spaces |= row.line->text.find("  ") != std::string_view::npos;
  }
  Part part{Part::kText};
  add_free_length(part, lengths, context);
  add_alphabet(part, characters, context);
  if (runs_of_spaces) context.state(part, {Rule::kAnySpaces, {}, rows.size()});
  return part;
}

}  // namespace grader::infer
