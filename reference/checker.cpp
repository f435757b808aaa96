#include "reference/checker.h"

#include <span>

#include "grader/base/text.h"
#include "reference/end_tokens.h"
#include "reference/tilt.h"

namespace grader::marble {
namespace {

using Tokens = std::span<const std::string_view>;

Ruling wrong(std::string kind, Phrase reason) {
  return {false, std::move(kind), std::move(reason)};
}

Ruling check_tilts(const Board& board, size_t count, std::string_view letters) {
  if (!are_tilts(letters)) {
    return wrong("malformed", phrase("the tilts must be one word of the letters L, R, U and D"));
  }
  if (letters.size() != count) {
    return wrong("wrong-tilts", phrase("the count {0} is right, but the sequence has length {1}",
                                       count, letters.size()));
  }
  const auto turn = find_wrong_turn(board, letters);
  return turn ? wrong("wrong-tilts", turn->reason) : Ruling{.accepted = true};
}

// `claimed` is the number of tilts printed: 0 for "no way", and nothing for "some way".
Ruling wrong_count(const Variant& variant, int fewest, std::optional<int64_t> claimed) {
  if (claimed == 0) {
    return wrong("misses-a-way", phrase("it finds no way, but red gets out on tilt {}", fewest));
  }
  if (fewest == 0) {
    return wrong("false-way", phrase("it finds a way, but there is none"));
  }
  if (fewest > variant.limit) {
    return wrong(
        claimed == fewest ? "over-limit" : "false-way",
        phrase("the shortest way takes {0} tilts, and the limit is {1}", fewest, variant.limit));
  }
  if (claimed < fewest) {
    return wrong("false-way", phrase("no way is that short: the fewest tilts is {}", fewest));
  }
  return wrong("misses-a-way", phrase("there is a shorter way: red gets out on tilt {}", fewest));
}

Ruling check_first_token(const Variant& variant, int fewest, std::string_view token) {
  const auto number = parse_integer(token);
  const bool canonical = number && std::to_string(*number) == token;
  if (variant.asks == Variant::Asks::kWhether) {
    if (token == "0") return wrong_count(variant, fewest, 0);
    if (token == "1") return wrong_count(variant, fewest, std::nullopt);
    return wrong("malformed", phrase("the answer must be 1 or 0"));
  }
  if (token == "-1") return wrong_count(variant, fewest, 0);
  if (canonical && *number > 0) return wrong_count(variant, fewest, number);
  return wrong("malformed", phrase("the answer must be a positive number of tilts, or -1"));
}

// `printed` has at most as many tokens as `answer`.
Ruling check_tokens(const Variant& variant, const Board& board, size_t fewest, Tokens answer,
                    Tokens printed) {
  if (printed[0] != answer[0])
    return check_first_token(variant, static_cast<int>(fewest), printed[0]);
  if (answer.size() == 1) return {.accepted = true};
  if (printed.size() == 1) {
    return wrong("malformed", phrase("the count is right, but the line of tilts is missing"));
  }
  return check_tilts(board, fewest, printed[1]);
}

}  // namespace

bool are_tilts(std::string_view letters) {
  return !letters.empty() && letters.find_first_not_of(kDirectionLetters) == std::string_view::npos;
}

std::optional<WrongTurn> find_wrong_turn(const Board& board, std::string_view letters) {
  Board now = board;
  for (int number = 1; number <= std::ssize(letters); ++number) {
    const char letter = letters[number - 1];
    const auto turn = [&](const Phrase& what) {
      return WrongTurn{
          number, phrase("the sequence goes wrong at tilt {0} ({1}): {2}", number, letter, what)};
    };
    const Tilt next = tilt(now, now.start, direction_of(letter).value_or(kLeft));
    const size_t left = letters.size() - number;
    if (next.loses()) return turn(phrase("blue falls in"));
    if (next.wins()) {
      if (left == 0) break;
      return turn(phrase("red is already out, yet tilts follow"));
    }
    now.start = next.after();
    const size_t needed = solve(now).size();
    if (needed == 0) return turn(phrase("after it red cannot get out"));
    if (needed > left) {
      return turn(phrase("after it red needs {0} more, with {1} to go", needed, left));
    }
  }
  return std::nullopt;
}

Ruling check_output(const Variant& variant, const Board& board, std::string_view output) {
  const std::string tilts = solve(board);
  const std::string answer_text = format_answer(variant, tilts);
  const std::vector<std::string_view> answer = split_tokens(answer_text);
  const EndTokens printed = end_tokens(output, answer.size() + 1);
  if (printed.first.empty()) return wrong("no-output", phrase("it prints nothing"));
  const auto check = [&](Tokens tokens) {
    return check_tokens(variant, board, tilts.size(), answer, tokens);
  };
  if (printed.first.size() <= answer.size()) return check(printed.first);

  if (check(Tokens(printed.last).last(answer.size())).accepted) {
    return wrong("debug-output", phrase("the right answer comes after other output"));
  }
  Ruling start = check(Tokens(printed.first).first(answer.size()));
  if (start.accepted) {
    return wrong("extra-output", phrase("other output follows the right answer"));
  }
  const bool one_answer =
      variant.asks == Variant::Asks::kCountAndTilts && end_tokens(output, 3).first.size() == 2;
  if (one_answer) return start;
  return wrong("malformed",
               phrase("it prints more than one answer's worth, and neither end of that is right"));
}

}  // namespace grader::marble
