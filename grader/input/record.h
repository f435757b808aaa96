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
  RecordReader(size_t slots, std::string_view text, const std::string& origin)
      : Scope(slots), text_(text), origin_(origin), tokens_(split_tokens(text)) {}

  Record block(const Fields& fields);

  bool at_end() const { return next_ == tokens_.size(); }
  bool at_line_end() const {
    return at_end() || (line_started_ && std::find(last_end(), next_place(), '\n') != next_place());
  }
  std::string_view take(const Field& field, std::string_view wanted = "a value");
  void end_line(const Field& field);
  // Rows and repetitions with nothing in them take no text, so the text does not bound them.
  void count_empty_part(const Field& field) {
    if (++empty_parts_ > 2'000'000) fail(field, last_end(), "too many empty lines");
  }

  const char* next_place() const { return at_end() ? last_end() : tokens_[next_].data(); }
  const char* last_end() const { return next_ == 0 ? text_.data() : tokens_[next_ - 1].end(); }

  [[noreturn]] void fail(const char* place, const std::string& cause) const;
  template <typename... Args>
  [[noreturn]] void fail(const Field& field, const char* place, fmt::format_string<Args...> cause,
                         Args&&... args) const {
    fail(place, field.name + ": " + fmt::format(cause, std::forward<Args>(args)...));
  }

 private:
  std::string_view text_;
  const std::string& origin_;
  std::vector<std::string_view> tokens_;
  size_t next_ = 0;
  bool line_started_ = false;
  int64_t empty_parts_ = 0;
};

}  // namespace grader::input
