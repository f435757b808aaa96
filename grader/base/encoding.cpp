#include "grader/base/encoding.h"

#include <fmt/core.h>
#include <iconv.h>
#include <utf8proc.h>

#include <algorithm>
#include <cstdint>
#include <optional>

#include "grader/base/text.h"

namespace grader::inline base {
namespace {

std::optional<std::string> convert(std::string_view bytes, const char* source, const char* target) {
  iconv_t converter = iconv_open(target, source);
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
  size_t zeros[2] = {};
  for (size_t i = 0; i < bytes.size(); ++i) zeros[i % 2] += bytes[i] == 0;
  if (std::max(zeros[0], zeros[1]) * 5 <= bytes.size()) return nullptr;
  return zeros[1] > zeros[0] ? "UTF-16LE" : "UTF-16BE";
}

// What a comment such as "# -*- coding: cp1252 -*-" on one of the first two lines names, by iconv's
// name for it. Empty if there is none.
std::string declared_encoding(std::string_view bytes) {
  constexpr size_t kEnough = 1024;
  const std::string start = lower_case(bytes.substr(0, kEnough));
  const std::vector<std::string_view> lines = split_lines(start);
  for (size_t i = 0; i < std::min<size_t>(lines.size(), 2); ++i) {
    const size_t at = std::min(lines[i].find("coding:"), lines[i].find("coding="));
    if (!trim(lines[i]).starts_with('#') || at == std::string_view::npos) continue;
    const std::string_view rest = trim(lines[i].substr(at + std::string_view("coding:").size()));
    std::string name = with_replaced(
        rest.substr(0, rest.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_.")), "_",
        "-");
    // Python's names, where iconv spells them otherwise.
    for (const char* joined : {"latin", "mac"})
      name = with_replaced(name, std::string(joined) + "-", joined);
    return name == "macroman" ? "macintosh" : name;
  }
  return "";
}

constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";

std::string to_utf8(std::string_view bytes) {
  const std::string encoding = encoding_of(bytes);
  if (encoding == "UTF-8") return valid_utf8(bytes);
  return convert(bytes, encoding.c_str(), "UTF-8").value_or("");
}

// -1 unless the text starts with a well-formed character.
int32_t first_code_point(std::string_view text) {
  int32_t code = -1;
  utf8proc_iterate(reinterpret_cast<const uint8_t*>(text.data()), std::ssize(text), &code);
  return code;
}

// Malformed bytes, controls, line separators, bidirectional overrides and what XML forbids.
bool is_steering(int32_t code) {
  const auto within = [&](int32_t low, int32_t high) { return low <= code && code <= high; };
  return (code < 0x20 && code != '\n' && code != '\t') || within(0x7f, 0x9f) ||
         within(0x2028, 0x202e) || within(0x2066, 0x2069) || within(0xfffe, 0xffff);
}

}  // namespace

// The detectors of ICU and uchardet go by statistics, and misread texts as short as ours.
std::string encoding_of(std::string_view bytes) {
  const char* flavour = utf16_flavour(bytes);
  if (flavour && convert(bytes, flavour, "UTF-8")) return flavour;
  if (bytes.starts_with(kByteOrderMark) || is_utf8(bytes)) return "UTF-8";
  for (const std::string& encoding : {declared_encoding(bytes), {"CP949"}, {"WINDOWS-1252"}}) {
    if (!encoding.empty() && convert(bytes, encoding.c_str(), "UTF-8")) return encoding;
  }
  return "UTF-8";
}

std::optional<std::string> encode_text(std::string_view text, const std::string& encoding) {
  return convert(text, "UTF-8", encoding.c_str());
}

std::string decode_text(std::string_view bytes) {
  std::string text = with_replaced(to_utf8(bytes), "\r\n", "\n");
  std::ranges::replace(text, '\r', '\n');
  return text.substr(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
}

std::string decode_pasted_text(std::string_view bytes) {
  return with_replaced(decode_text(bytes), "\xc2\xa0", " ");
}

std::string test_file_bytes(std::string bytes) {
  for (const std::string_view mark : {kByteOrderMark, {"\xff\xfe"}, {"\xfe\xff"}}) {
    if (bytes.starts_with(mark)) return decode_text(bytes);
  }
  if (bytes.find('\n') == std::string::npos) std::ranges::replace(bytes, '\r', '\n');
  if (bytes.find("\r\n") == std::string::npos) return bytes;
  return with_replaced(bytes, "\r\n", "\n");
}

std::string_view take_character(std::string_view& text) {
  int32_t code = 0;
  const auto* bytes = reinterpret_cast<const uint8_t*>(text.data());
  const auto character =
      text.substr(0, std::max<ptrdiff_t>(utf8proc_iterate(bytes, std::ssize(text), &code), 1));
  text.remove_prefix(character.size());
  return character;
}

size_t character_width(std::string_view character) {
  if (character.size() == 1) return 1;
  const utf8proc_property_t* kind = utf8proc_get_property(first_code_point(character));
  // A decomposed Hangul syllable is as wide as its first letter.
  const bool joins =
      kind->boundclass == UTF8PROC_BOUNDCLASS_V || kind->boundclass == UTF8PROC_BOUNDCLASS_T;
  return joins ? 0 : kind->charwidth;
}

bool is_utf8(std::string_view text) {
  const auto* bytes = reinterpret_cast<const uint8_t*>(text.data());
  return utf8proc_decompose(bytes, std::ssize(text), nullptr, 0, {}) >= 0;
}

std::string valid_utf8(std::string_view bytes) {
  if (is_utf8(bytes)) return std::string(bytes);
  std::string text;
  while (!bytes.empty()) {
    const std::string_view character = take_character(bytes);
    text += is_utf8(character) ? character : "\xef\xbf\xbd";
  }
  return text;
}

std::string printable(std::string_view bytes) {
  std::string text;
  while (!bytes.empty()) {
    if (bytes.starts_with("\r\n")) bytes.remove_prefix(1);
    const std::string_view character = take_character(bytes);
    if (is_steering(first_code_point(character))) {
      for (const unsigned char byte : character) text += fmt::format("\\x{:02x}", byte);
    } else {
      text += character;
    }
  }
  return text;
}

}  // namespace grader::inline base
