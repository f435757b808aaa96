#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/base/files.h"

namespace grader::regress {

// A C or C++ test with the library's headers written into it. Whatever traces or edits one file
// then reaches the headers, and its text changes just when one of those does.
class Bundle {
 public:
  struct Place {
    fs::path file;
    int line = 0;
  };

  // Headers are sought beside the file that names them, and then from `root`. Those that are in
  // neither place are left to the compiler. Throws UsageError.
  Bundle(const fs::path& test, fs::path root);

  const std::string& text() const { return text_; }
  // Where a line, counted from 1, came from. One past the end counts as the last.
  Place place_of(int line) const;
  // Replaces each mention of `name`, a colon and a line by its place, and gives the first of those.
  std::optional<Place> relocate(const std::string& name, std::string& message) const;

 private:
  struct Header {
    fs::path file;
    bool is_open = false;
    // It guards itself against a second inclusion, and no condition can have left out the first.
    bool is_settled = false;
  };

  void add_file(size_t index, bool is_conditional);
  void add_line(std::string_view text, size_t file, int line);
  std::optional<size_t> header_named_in(std::string_view directive, const fs::path& includer);

  const fs::path root_;
  std::vector<Header> files_;
  std::vector<std::pair<size_t, int>> places_;
  std::string text_;
};

}  // namespace grader::regress
