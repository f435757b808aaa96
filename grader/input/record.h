#pragma once

#include <fmt/core.h>

#include "grader/base/text.h"
#include "grader/input/description.h"

namespace grader::input {

// Reads an input with LF line ends, ignoring blank lines and the amount of space. Throws a
// UsageError that gives `origin`, the line, the column and the cause.
Record read_record(const Description& description, std::string_view text,
                   const std::string& origin);

// The clean form of an input.
std::string write_record(const Description& description, const Record& record);
// The same, but nothing unless it satisfies the description.
std::optional<std::string> write_if_valid(const Description& description, const Record& record);

// How many numbers, words and characters there are. An empty row or repetition counts as one.
int64_t count_values(const Fields& fields, const Record& record);

void write_block(const Fields& fields, const Record& record, std::string& text);
// Appends a space, unless a line starts here.
inline std::string& separated(std::string& text) {
  return text.empty() || text.back() == '\n' ? text : text += ' ';
}

// What a shape reads with. Hands out a text's tokens line by line, and knows where each stands.
class RecordReader : public Scope {
 public:
  struct Position {
    size_t token = 0;
    bool line_started = false;
    // What the earlier parts of the last token have left of it.
    std::string_view rest;
  };
  // Thrown by `fail`. Working out the line is left to whoever shows it.
  struct Fault {
    const char* place;
    std::string cause;
  };

  RecordReader(size_t slots, std::string_view text)
      : Scope(slots), text_(text), tokens_(split_tokens(text)) {}

  Record block(const Fields& fields);

  bool at_end() const { return position.token == tokens_.size(); }
  bool at_line_end() const {
    return at_end() || (position.line_started && line_ends_after(position.token - 1));
  }
  std::string_view take(const Field& field, std::string_view wanted = "a value");
  // A field with no `until` is never at it, and has nothing to take.
  bool at_terminator(const Field& field) const;
  void take_terminator(const Field& field);
  void end_line(const Field& field);
  // Rows and repetitions with nothing in them take no text, so the text does not bound them.
  void count_empty_part(const Field& field) {
    if (++empty_parts_ > 2'000'000) fail(field, last_end(), "too many empty lines");
  }

  const char* next_place() const { return at_end() ? last_end() : tokens_[position.token].data(); }
  const char* last_start() const { return last_token().data(); }
  const char* last_end() const { return last_token().end(); }

  [[noreturn]] static void fail(const char* place, const std::string& cause) {
    throw Fault{place, cause};
  }
  template <typename... Args>
  [[noreturn]] void fail(const Field& field, const char* place, fmt::format_string<Args...> cause,
                         Args&&... args) const {
    fail(place, field.name + ": " + fmt::format(cause, std::forward<Args>(args)...));
  }

  Position position;

 private:
  std::string_view last_token() const {
    return position.token == 0 ? text_.substr(0, 0) : tokens_[position.token - 1];
  }
  bool line_ends_after(size_t token) const;

  std::string_view text_;
  std::vector<std::string_view> tokens_;
  int64_t empty_parts_ = 0;
};

}  // namespace grader::input
