#pragma once

#include <string>
#include <string_view>

namespace grader::sandbox {

// A conversation in the layout of a package's .interaction files: a line that the program is sent
// starts with <, one that it sends with >, and --- parts two passes. Of a long one it keeps the
// start and the end.
class Transcript {
 public:
  enum class Speaker : char { kInteractor = '<', kProgram = '>' };

  void add(Speaker speaker, std::string_view text);
  // Takes back the whole lines at its end that are within the program's last `bytes`.
  void retract(size_t bytes);
  void start_pass();
  std::string text() const;

 private:
  void end_line();

  std::string text_;
  // Who has a line open, if anyone has.
  char speaking_ = 0;
};

}  // namespace grader::sandbox
