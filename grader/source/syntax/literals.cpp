#include "grader/source/syntax/literals.h"

namespace grader::source {
namespace {

// The length of the field that the text starts with, or 0.
size_t field_length(std::string_view text, bool braces) {
  if (braces) return text[0] == '{' ? text.find('}') + 1 : 0;
  const size_t end = text.find_first_not_of("0123456789.-+*lhLz", 1);
  const bool converts =
      end != text.npos && std::string_view("diufgescx").find(text[end]) != text.npos;
  return text[0] == '%' && converts ? end + 1 : 0;
}

}  // namespace

std::string Literal::spelling() const {
  std::string result = opener + stretches[0];
  for (size_t i = 0; i < fields.size(); ++i) result.append(fields[i]).append(stretches[i + 1]);
  return result + closer;
}

std::string Literal::escaped(std::string_view text) const {
  std::string result;
  for (const char symbol : text) {
    if (symbol == '\n' || symbol == '\t' || symbol == '\r') {
      result += symbol == '\n' ? "\\n" : symbol == '\t' ? "\\t" : "\\r";
      continue;
    }
    if (symbol == '\\' || symbol == closer[0]) result += '\\';
    result += symbol;
  }
  return result;
}

Literal literal_at(const Code& code, size_t token) {
  constexpr size_t kLongest = 200;
  if (!code.is(token, Token::Kind::kString) && !code.is(token, Token::Kind::kCharacter)) return {};
  const std::string_view text = code.word(token);
  const size_t quote = text.find_first_of("\"'");
  const std::string_view prefix = text.substr(0, quote);
  if (text.size() > kLongest || text.size() < quote + 2 || text.back() != text[quote] ||
      prefix.find_first_of("rR") != text.npos ||
      (text.size() > quote + 2 && text[quote + 1] == text[quote]))
    return {};
  Literal literal{
      token, std::string(text.substr(0, quote + 1)), std::string(1, text.back()), {""}, {}};
  const bool braces =
      prefix.find_first_of("fF") != text.npos || (code.python() && code.is(token + 2, "format"));
  for (std::string_view rest = text.substr(quote + 1, text.size() - quote - 2); !rest.empty();) {
    const size_t length = field_length(rest, braces);
    if (length > 0) {
      literal.fields.emplace_back(rest.substr(0, length));
      literal.stretches.emplace_back();
    } else {
      literal.stretches.back() += rest[0];
    }
    rest.remove_prefix(std::max<size_t>(length, 1));
  }
  return literal;
}

std::vector<Literal> literals_of(const Code& code) {
  std::vector<Literal> found;
  for (size_t at = 0; at < code.tokens.size(); ++at) {
    if (!code.live(at) || code.starts_statement(at)) continue;
    Literal literal = literal_at(code, at);
    if (!literal.stretches.empty()) found.push_back(std::move(literal));
  }
  return found;
}

}  // namespace grader::source
