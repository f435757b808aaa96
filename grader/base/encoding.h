#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace grader::inline base {

// A text file's content as UTF-8 with LF line ends and no byte-order mark. Reads UTF-8, UTF-16,
// what a Python `coding` line names, CP949 and, when nothing else fits, Windows-1252.
std::string decode_text(std::string_view bytes);
// The same with plain spaces for the no-break spaces of web pages and word processors.
std::string decode_pasted_text(std::string_view bytes);

// The encoding in which decode_text reads these bytes, by iconv's name for it.
std::string encoding_of(std::string_view bytes);
// Nothing if the encoding lacks one of the characters.
std::optional<std::string> encode_text(std::string_view text, const std::string& encoding);

// A test file's bytes, less what an editor adds: CRLF or CR line ends become LF, and a file with a
// byte-order mark is decoded.
std::string test_file_bytes(std::string bytes);

// Removes and returns the first UTF-8 character, or the first byte if that is malformed.
std::string_view take_character(std::string_view& text);
// The columns that such a character takes on a terminal.
size_t character_width(std::string_view character);

bool is_utf8(std::string_view text);

// Any bytes as valid UTF-8: each malformed byte becomes U+FFFD.
std::string valid_utf8(std::string_view bytes);

// Any bytes as text that cannot steer a terminal or break XML: malformed bytes, controls other
// than tab and newline, and bidirectional overrides appear as \xNN. CRLF becomes LF.
std::string printable(std::string_view bytes);

}  // namespace grader::inline base
