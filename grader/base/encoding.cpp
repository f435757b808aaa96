#include "grader/base/encoding.h"

#include <fmt/core.h>
#include <iconv.h>

#include <algorithm>
#include <cstdint>
#include <optional>

namespace grader {
namespace {

std::optional<std::string> convert_from(const char* encoding, std::string_view bytes) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<intptr_t>(converter) == -1) return std::nullopt;
  std::string text(bytes.size() * 3, '\0');
  char* from = const_cast<char*>(bytes.data());
  char* to = text.data();
  size_t unread = bytes.size();
  size_t room = text.size();
  const bool whole = iconv(converter, &from, &unread, &to, &room) != static_cast<size_t>(-1);
  iconv_close(converter);
  if (!whole) return std::nullopt;
  text.resize(text.size() - room);
  return text;
}

// Without a mark, UTF-16 shows in the zero bytes that its ASCII characters have on one side.
const char* utf16_flavour(std::string_view bytes) {
  if (bytes.starts_with("\xff\xfe")) return "UTF-16LE";
  if (bytes.starts_with("\xfe\xff")) return "UTF-16BE";
  size_t even_zeros = 0;
  size_t odd_zeros = 0;
  for (size_t i = 0; i < bytes.size(); ++i) (i % 2 == 0 ? even_zeros : odd_zeros) += bytes[i] == 0;
  if (std::max(even_zeros, odd_zeros) * 5 <= bytes.size()) return nullptr;
  return odd_zeros > even_zeros ? "UTF-16LE" : "UTF-16BE";
}

constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";

std::string to_utf8(std::string_view bytes) {
  if (const char* flavour = utf16_flavour(bytes)) {
    if (auto text = convert_from(flavour, bytes)) return *text;
  }
  if (bytes.starts_with(kByteOrderMark) || is_utf8(bytes)) return valid_utf8(bytes);
  for (const char* encoding : {"CP949", "WINDOWS-1252"}) {
    if (auto text = convert_from(encoding, bytes)) return *text;
  }
  return valid_utf8(bytes);
}

bool is_steering(std::string_view character) {
  const auto first = static_cast<unsigned char>(character[0]);
  if (character.size() == 1)
    return (first < 0x20 && first != '\n' && first != '\t') || first == 0x7f;
  const auto within = [&](std::string_view low, std::string_view high) {
    return low <= character && character <= high;
  };
  const bool c1_control = within("\xc2\x80", "\xc2\x9f");
  const bool separator_or_bidi =
      character.starts_with("\xe2\x80")
          ? character[2] >= '\xa8' && character[2] <= '\xae'
          : character.starts_with("\xe2\x81") && character[2] >= '\xa6' && character[2] <= '\xa9';
  const bool noncharacter = within("\xef\xbf\xbe", "\xef\xbf\xbf");
  return c1_control || separator_or_bidi || noncharacter;
}

}  // namespace

std::string decode_text(std::string_view bytes) {
  const std::string text = to_utf8(bytes);
  std::string clean;
  clean.reserve(text.size());
  for (size_t i = text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0; i < text.size();
       ++i) {
    if (text[i] != '\r') {
      clean += text[i];
    } else if (text[i + 1] != '\n') {
      clean += '\n';
    }
  }
  return clean;
}

std::string test_file_bytes(std::string bytes) {
  for (const std::string_view mark : {kByteOrderMark, {"\xff\xfe"}, {"\xfe\xff"}}) {
    if (bytes.starts_with(mark)) return decode_text(bytes);
  }
  if (bytes.find("\r\n") == std::string::npos) return bytes;
  size_t kept = 0;
  for (size_t i = 0; i < bytes.size(); ++i) {
    if (bytes[i] != '\r' || bytes[i + 1] != '\n') bytes[kept++] = bytes[i];
  }
  bytes.resize(kept);
  return bytes;
}

size_t utf8_length(std::string_view text) {
  if (text.empty()) return 0;
  const auto first = static_cast<unsigned char>(text[0]);
  if (first < 0x80) return 1;
  if (first < 0xc2 || first > 0xf4) return 0;
  const size_t length = first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4;
  if (text.size() < length) return 0;
  char32_t code = first & (0x7f >> length);
  for (size_t i = 1; i < length; ++i) {
    if ((text[i] & 0xc0) != 0x80) return 0;
    code = code << 6 | (text[i] & 0x3f);
  }
  const bool overlong = (length == 3 && code < 0x800) || (length == 4 && code < 0x10000);
  const bool surrogate = code >= 0xd800 && code <= 0xdfff;
  return overlong || surrogate || code > 0x10ffff ? 0 : length;
}

bool is_utf8(std::string_view text) {
  while (const size_t length = utf8_length(text)) text.remove_prefix(length);
  return text.empty();
}

std::string valid_utf8(std::string_view bytes) {
  std::string text;
  while (!bytes.empty()) {
    const size_t length = utf8_length(bytes);
    text += length == 0 ? "\xef\xbf\xbd" : bytes.substr(0, length);
    bytes.remove_prefix(std::max<size_t>(length, 1));
  }
  return text;
}

std::string printable(std::string_view bytes) {
  std::string text;
  while (!bytes.empty()) {
    if (bytes.starts_with("\r\n")) bytes.remove_prefix(1);
    const size_t length = utf8_length(bytes);
    const std::string_view character = bytes.substr(0, std::max<size_t>(length, 1));
    if (length == 0 || is_steering(character)) {
      for (const unsigned char byte : character) text += fmt::format("\\x{:02x}", byte);
    } else {
      text += character;
    }
    bytes.remove_prefix(character.size());
  }
  return text;
}

}  // namespace grader
