#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "grader/source/edit.h"
#include "grader/source/outline.h"

namespace grader::source {

// A run of a schema finds a Schema::choice in this file of its working folder.
inline constexpr const char* kChoiceFile = ".grader-edit";

// One source that holds many edits and chooses among them as it starts, so that they share a
// compilation. It is for screening only: with an edit chosen, it may still differ from the edited
// source, above all in what compiles.
class Schema {
 public:
  // About how many bytes the edit adds to a schema. Nothing if none can hold it.
  static std::optional<size_t> bytes_for(const Outline& outline, const Edit& edit);

  // The outline and the edits must outlive it. A null edit is left out but keeps its place.
  Schema(const Outline& outline, std::vector<const Edit*> edits);

  const std::string& text() const { return text_; }

  // Chooses an edit by its place, or the unedited source for kNone.
  std::string choice(size_t edit, double seconds) const;
  // Whether a run ends itself after those seconds, which spares its warm server.
  bool ends_itself() const {
    return outline_.dialect() == Dialect::kJava || outline_.dialect() == Dialect::kPython;
  }

  // The edits on whose lines a compiler's complaint has errors.
  std::set<size_t> blamed(std::string_view complaint) const;

 private:
  const Outline& outline_;
  std::vector<const Edit*> edits_;
  std::string text_;
};

// A C, C++ or Java source that also names on standard error each statement that it runs.
std::string with_probes(const Outline& outline);
// The lines of the statements that could have been named there, and were not.
std::set<int> lines_not_run(const Outline& outline, std::string_view errors);

}  // namespace grader::source
