#include "grader/source/edits/differences.h"

#include <algorithm>
#include <cctype>

namespace grader::source::editing {
namespace {

bool digit_at(std::string_view text, size_t at) {
  return at < text.size() && '0' <= text[at] && text[at] <= '9';
}

bool letter_at(std::string_view text, size_t at) {
  if (at >= text.size()) return false;
  const auto byte = static_cast<unsigned char>(text[at]);
  return std::isalpha(byte) != 0 || byte >= 0x80;
}

// A match of equal words or numbers counts for more than one of blanks or of unequal numbers.
int worth_of_match(std::string_view one, std::string_view other) {
  if (one == other) return letter_at(one, 0) || is_numeral(one) ? 3 : 1;
  return is_numeral(one) && is_numeral(other) ? 2 : 0;
}

}  // namespace

bool is_numeral(std::string_view piece) { return digit_at(piece, piece.starts_with('-') ? 1 : 0); }

std::vector<std::string_view> pieces_of(std::string_view text) {
  std::vector<std::string_view> pieces;
  for (size_t at = 0, end = 1; at < text.size(); at = end++) {
    if (letter_at(text, at)) {
      while (letter_at(text, end)) ++end;
    } else if (is_numeral(text.substr(at)) && !digit_at(text, at - 1)) {
      while (digit_at(text, end) || (digit_at(text, end + 1) && text[end] == '.')) ++end;
    }
    pieces.push_back(text.substr(at, end - at));
  }
  return pieces;
}

std::vector<Difference> differences(std::string_view output, std::string_view expected) {
  constexpr size_t kMostPieces = 150;
  std::vector<std::string_view> got = pieces_of(output);
  std::vector<std::string_view> wanted = pieces_of(expected);
  const bool cut = std::max(got.size(), wanted.size()) > kMostPieces;
  got.resize(std::min(got.size(), kMostPieces));
  wanted.resize(std::min(wanted.size(), kMostPieces));
  // The worth of the best alignment of what follows each pair of places.
  std::vector<std::vector<int>> best(got.size() + 1, std::vector<int>(wanted.size() + 1));
  for (size_t i = got.size(); i-- > 0;) {
    for (size_t j = wanted.size(); j-- > 0;) {
      best[i][j] = std::max(
          {best[i + 1][j], best[i][j + 1], best[i + 1][j + 1] + worth_of_match(got[i], wanted[j])});
    }
  }
  std::vector<Difference> found;
  Difference open;
  const auto close = [&](std::string_view next) {
    open.after = next;
    if (open.printed != open.wanted && std::ranges::count(found, open) == 0) found.push_back(open);
    open = {.before = std::string(next)};
  };
  for (size_t i = 0, j = 0; i < got.size() || j < wanted.size();) {
    const int worth = i < got.size() && j < wanted.size() ? worth_of_match(got[i], wanted[j]) : 0;
    if (worth > 0 && best[i][j] == best[i + 1][j + 1] + worth) {
      close(got[i++]);
      ++j;
    } else if (i < got.size() && best[i][j] == best[i + 1][j]) {
      open.printed += got[i++];
    } else {
      open.wanted += wanted[j++];
    }
  }
  if (!cut) close("");
  return found;
}

}  // namespace grader::source::editing
