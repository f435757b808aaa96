#include "reference/flawed_output.h"

#include <span>

#include "reference/checker.h"
#include "reference/end_tokens.h"

namespace grader::marble {
namespace {

using Asks = Variant::Asks;

std::string no_answer_text(const Flaws& flaws) {
  switch (flaws.no_answer) {
    using enum Flaws::NoAnswer;
    case kRight:
      return flaws.asks == Asks::kWhether ? "0\n" : "-1\n";
    case kZero:
      return "0\n";
    case kMinusOne:
      return "-1\n";
    case kSentinel:
      return "987654321\n";
    case kSilent:
      break;
  }
  return "";
}

std::string answer_text(const Flaws& flaws, const std::string& tilts) {
  if (tilts.empty()) return no_answer_text(flaws);
  if (flaws.asks == Asks::kWhether) return "1\n";
  const std::string count = std::to_string(std::ssize(tilts) + flaws.count_shift) + "\n";
  return flaws.asks == Asks::kCount ? count : count + tilts + "\n";
}

bool wins_as_it_sees_it(const Flaws& flaws, const Board& board, std::string_view letters) {
  Step step{.at = board.start};
  for (const char letter : letters) {
    if (step.result != Step::Result::kRolling) return false;
    step = flawed_step(flaws, board, step.at, direction_of(letter).value_or(kLeft));
  }
  return step.result == Step::Result::kWon;
}

// Whether the tokens are that answer, or one that the model cannot tell from it.
bool is_answer(const Flaws& flaws, const Board& board, const std::string& tilts,
               std::span<const std::string_view> printed) {
  const std::string text = answer_text(flaws, tilts);
  const std::vector<std::string_view> answer = split_tokens(text);
  if (std::equal(answer.begin(), answer.end(), printed.begin(), printed.end())) return true;
  if (printed.size() != answer.size()) return false;
  if (tilts.empty())
    return flaws.no_answer == Flaws::NoAnswer::kSentinel && parse_integer(printed[0]) > kTiltLimit;
  return answer.size() == 2 && printed[0] == answer[0] && printed[1].size() == tilts.size() &&
         are_tilts(printed[1]) && wins_as_it_sees_it(flaws, board, printed[1]);
}

bool shows_answer(const Flaws& flaws, const Board& board, const std::string& tilts,
                  const EndTokens& printed) {
  if (is_answer(flaws, board, tilts, printed.first)) return true;
  const size_t length = flaws.asks == Asks::kCountAndTilts && !tilts.empty() ? 2 : 1;
  if (flaws.extra == Flaws::Extra::kNone || printed.first.size() <= length) return false;
  if (flaws.extra == Flaws::Extra::kBefore)
    return is_answer(flaws, board, tilts, std::span(printed.last).last(length));
  // A line of tilts is a sibling problem's answer, not chatter.
  return !are_tilts(printed.last.back()) &&
         is_answer(flaws, board, tilts, std::span(printed.first).first(length));
}

}  // namespace

std::string flawed_output(const Flaws& flaws, const Board& board) {
  std::string answer = answer_text(flaws, flawed_search(flaws, board));
  if (flaws.extra == Flaws::Extra::kNone) return answer;
  return flaws.extra == Flaws::Extra::kBefore ? "debug\n" + answer : answer + "done\n";
}

bool could_print(const Flaws& flaws, const Board& board, std::string_view output) {
  const EndTokens printed = end_tokens(output, 3);
  const std::string tilts = flawed_search(flaws, board);
  const bool optional_win =
      flaws.grace == Flaws::Grace::kSometimes && std::ssize(tilts) > flaws.limit;
  return shows_answer(flaws, board, tilts, printed) ||
         (optional_win && shows_answer(flaws, board, "", printed));
}

}  // namespace grader::marble
