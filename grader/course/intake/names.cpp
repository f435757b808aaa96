#include "grader/course/intake/names.h"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>

#include "grader/base/encoding.h"
#include "grader/base/text.h"

namespace grader::course {
namespace {

std::vector<int32_t> code_points(std::string_view bytes, int options) {
  const std::string text = decode_text(bytes);
  const auto flags = static_cast<utf8proc_option_t>(options | UTF8PROC_COMPOSE | UTF8PROC_IGNORE);
  const auto decompose = [&](std::vector<int32_t>& into) {
    return std::max<utf8proc_ssize_t>(
        0, utf8proc_decompose(reinterpret_cast<const uint8_t*>(text.data()), std::ssize(text),
                              into.data(), std::ssize(into), flags));
  };
  std::vector<int32_t> points;
  points.resize(decompose(points));
  decompose(points);
  points.resize(utf8proc_normalize_utf32(points.data(), std::ssize(points), flags));
  return points;
}

void append_point(std::string& text, int32_t point) {
  uint8_t bytes[4];
  text.append(reinterpret_cast<const char*>(bytes), utf8proc_encode_char(point, bytes));
}

enum class CharacterKind { kLetter, kDigit, kBlank, kOther };

CharacterKind kind_of(int32_t point) {
  switch (utf8proc_category_string(point)[0]) {
    case 'L':
      return CharacterKind::kLetter;
    case 'N':
      return CharacterKind::kDigit;
    case 'Z':
      return CharacterKind::kBlank;
    default:
      return utf8proc_category(point) == UTF8PROC_CATEGORY_CC ? CharacterKind::kBlank
                                                              : CharacterKind::kOther;
  }
}

// Whether a word could end between two neighbouring characters.
bool is_word_break(int32_t before, int32_t after) {
  return kind_of(before) != kind_of(after) || (utf8proc_category(before) == UTF8PROC_CATEGORY_LL &&
                                               utf8proc_category(after) == UTF8PROC_CATEGORY_LU);
}

}  // namespace

std::string clean_name(std::string_view bytes) {
  std::string name;
  for (const int32_t point : code_points(bytes, 0)) {
    if (kind_of(point) != CharacterKind::kBlank) {
      append_point(name, point);
    } else if (!name.ends_with(' ')) {
      name += ' ';
    }
  }
  return std::string(trim(name));
}

std::vector<std::string> name_words(std::string_view name) {
  std::vector<std::string> words;
  CharacterKind previous = CharacterKind::kOther;
  for (const int32_t point :
       code_points(name, UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK)) {
    const CharacterKind kind = kind_of(point);
    if (kind == CharacterKind::kLetter || kind == CharacterKind::kDigit) {
      if (kind != previous) words.emplace_back();
      append_point(words.back(), point);
    }
    previous = kind;
  }
  return words;
}

std::string name_key(std::string_view name) { return join(name_words(name), ""); }

bool name_contains(std::string_view name, std::string_view part) {
  const std::vector<std::string> words = name_words(name);
  const std::vector<std::string> wanted = name_words(part);
  return !wanted.empty() &&
         std::search(words.begin(), words.end(), wanted.begin(), wanted.end()) != words.end();
}

std::optional<std::string_view> find_spelling(std::string_view name, std::string_view title) {
  const std::string wanted = name_key(title);
  if (wanted.empty() || name_key(name).find(wanted) == std::string::npos) return std::nullopt;
  struct Letter {
    std::string_view text;
    int32_t point = ' ';
    std::string key;
  };
  std::vector<Letter> letters(1);
  for (std::string_view rest = name; !rest.empty();) {
    Letter& letter = letters.emplace_back(Letter{take_character(rest)});
    utf8proc_iterate(reinterpret_cast<const uint8_t*>(letter.text.data()), std::ssize(letter.text),
                     &letter.point);
    letter.key = name_key(letter.text);
  }
  letters.emplace_back();
  constexpr size_t kShortestInsideWord = 8;
  const auto can_break_before = [&](size_t at) {
    return is_word_break(letters[at - 1].point, letters[at].point) ||
           (wanted.size() >= kShortestInsideWord &&
            kind_of(letters[at].point) == CharacterKind::kLetter);
  };
  for (size_t first = 1; first < letters.size(); ++first) {
    if (letters[first].key.empty() || !can_break_before(first)) continue;
    std::string spelt;
    size_t end = first;
    while (end + 1 < letters.size() && spelt.size() < wanted.size()) spelt += letters[end++].key;
    if (spelt == wanted && can_break_before(end)) {
      return std::string_view(letters[first].text.begin(), letters[end - 1].text.end());
    }
  }
  return std::nullopt;
}

bool differ_only_in_numbers(std::string_view first, std::string_view second) {
  const auto letters = [](std::string_view name) {
    std::string key = name_key(name);
    std::erase_if(key, [](char symbol) { return '0' <= symbol && symbol <= '9'; });
    return key;
  };
  return letters(first) == letters(second) && name_words(first) != name_words(second);
}

std::vector<std::string> name_orders(std::string_view name) {
  std::vector<std::string> words = name_words(name);
  std::vector<std::string> orders(words.size());
  for (std::string& order : orders) {
    order = join(words, "");
    std::rotate(words.begin(), words.begin() + 1, words.end());
  }
  return orders;
}

std::string safe_file_name(std::string_view name) {
  constexpr size_t kLongestName = 120;
  constexpr std::string_view kReserved = "/\\:*?\"<>|";
  std::string safe = clip(clean_name(name), kLongestName);
  std::ranges::replace_if(
      safe, [&](char c) { return kReserved.find(c) != std::string_view::npos; }, '_');
  return safe.empty() || safe.starts_with('.') || safe.starts_with('-') ? "_" + safe : safe;
}

}  // namespace grader::course
