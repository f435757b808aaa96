#pragma once

#include <string>
#include <string_view>

namespace grader::inline problem {

// The kind of a failure in which only the white space is wrong.
inline constexpr const char* kSpacingKind = "spacing";

// The ids of the notes which say that a failed case has no other fault than these.
inline constexpr const char* kLayoutFault = "layout";
inline constexpr const char* kPromptFault = "prompt";
inline constexpr const char* kWordingFault = "wording";
inline constexpr const char* kExitStatusFault = "exit-status";

inline bool is_lesser_fault(std::string_view id) {
  return id == kLayoutFault || id == kPromptFault || id == kWordingFault || id == kExitStatusFault;
}

// With a final newline, and no white space at the end of a line or of the text.
std::string trimmed_layout(std::string_view text);

// With a mark for each space, tab and carriage return, and one before each newline.
std::string visible_spaces(std::string_view text);

}  // namespace grader::inline problem
