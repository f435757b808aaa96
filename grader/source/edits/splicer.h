#pragma once

#include <string>

#include "grader/source/edits/offers.h"

namespace grader::source::editing {

// Before or after a statement with all its clauses, which is known by the first of them.
struct Place {
  size_t statement;
  bool after;
};

// Takes statements out and puts them in, keeping to the source's lines and indentation. A result
// with no parts means that it cannot be done neatly.
class Splicer {
 public:
  explicit Splicer(const Code& code) : code_(code), text_(code.outline.text()) {}

  // The text of the statements from `first` to `last`, with the first one's indentation taken off
  // every line.
  std::string lifted(size_t first, size_t last) const;
  // Takes out those statements, and leaves an empty body where the language needs one.
  Parts removal(size_t first, size_t last) const;
  // The comment is kept if the text gets lines of its own.
  Parts insertion(Place place, std::string_view lifted_text, std::string_view comment = "") const;
  // What follows it on its line, if that is only a comment.
  std::string_view comment_after(size_t statement) const;
  // Puts other statements in the place of those.
  Parts substitution(size_t first, size_t last, std::string_view lifted_text) const;

  // The text of statements that run only if `test` holds.
  std::string guarded(std::string_view test, const std::vector<std::string>& statements) const;
  // How to leave the statement's function or, at Python's top level, the program. Empty if that
  // takes a value.
  std::string way_out(size_t statement) const;

  // Whether it is the body of a header without braces or, in Python, on the header's line.
  bool is_bare_body(size_t statement) const;
  // Whether nothing after it in its block can run.
  bool jumps(size_t statement) const;

 private:
  size_t line_start(size_t byte) const { return byte == 0 ? 0 : text_.rfind('\n', byte - 1) + 1; }
  size_t line_end(size_t byte) const { return std::min(text_.find('\n', byte), text_.size()); }
  std::string_view indentation(size_t statement) const;
  // Whether only blanks are before it on its line, and whether only a comment is after it.
  bool opens_line(size_t statement) const;
  bool closes_line(size_t statement) const;

  const Code& code_;
  const std::string_view text_;
};

}  // namespace grader::source::editing
