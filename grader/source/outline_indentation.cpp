#include <algorithm>
#include <optional>

#include "grader/source/outline.h"

namespace grader::source {
namespace {

std::optional<Statement::Kind> opened_by(const Token& word) {
  if (word.is("if") || word.is("elif") || word.is("else")) return Statement::Kind::kBranch;
  if (word.is("for") || word.is("while")) return Statement::Kind::kLoop;
  if (word.is("def")) return Statement::Kind::kFunction;
  if (word.is("class")) return Statement::Kind::kType;
  if (word.is("try") || word.is("except") || word.is("finally") || word.is("with"))
    return Statement::Kind::kBlock;
  return std::nullopt;
}

class IndentationReader {
 public:
  IndentationReader(const std::vector<Token>& tokens, std::string_view text)
      : tokens_(tokens), text_(text) {}

  std::vector<Statement> read() {
    for (size_t first = 0, end = 0; first < tokens_.size(); first = end) {
      do {
        end = after_brackets(tokens_, end);
      } while (end < tokens_.size() && !tokens_[end].starts_line);
      read_line(first, end);
    }
    return std::move(statements_);
  }

 private:
  struct Open {
    size_t statement;
    size_t indent;
  };

  size_t add(Statement::Kind kind, size_t first, size_t last) {
    const size_t parent = open_.empty() ? kNone : open_.back().statement;
    const Token& word = tokens_[first];
    if (parent != kNone) statements_[parent].children.push_back(statements_.size());
    statements_.push_back(
        {.kind = kind,
         .first = first,
         .header_end = last,
         .last = last,
         .parent = parent,
         .continues = word.is("elif") || word.is("else") || word.is("except") || word.is("finally"),
         .executable = true});
    for (const Open& outer : open_) statements_[outer.statement].last = last;
    return statements_.size() - 1;
  }

  size_t find(std::string_view symbol, size_t from, size_t end) const {
    while (from < end && !tokens_[from].is(symbol)) from = after_brackets(tokens_, from);
    return from;
  }

  void read_line(size_t first, size_t end) {
    const size_t begin = tokens_[first].begin;
    const size_t indent = begin - (text_.rfind('\n', begin) + 1);
    while (!open_.empty() && open_.back().indent >= indent) open_.pop_back();
    std::optional<Statement::Kind> kind = opened_by(tokens_[first]);
    if (!kind && tokens_[end - 1].is(":")) kind = Statement::Kind::kBlock;  // match, case, async
    if (kind) {
      const size_t body = std::min(find(":", first, end) + 1, end);
      open_.push_back({add(*kind, first, body), indent});
      first = body;
    }
    while (first < end) {
      const size_t last = find(";", first, end);
      if (last > first) add(Statement::Kind::kSimple, first, last);
      first = last + 1;
    }
  }

  const std::vector<Token>& tokens_;
  const std::string_view text_;
  std::vector<Statement> statements_;
  std::vector<Open> open_;
};

}  // namespace

std::vector<Statement> statements_by_indentation(const std::vector<Token>& tokens,
                                                 std::string_view text) {
  return IndentationReader(tokens, text).read();
}

}  // namespace grader::source
