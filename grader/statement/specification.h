#pragma once

#include "grader/statement/formula.h"

// What a text says of an input. Its names are not yet bound to the input's values.
namespace grader::statement {

// The subject of "all values are ...". Others with no name are called ?1, ?2 and so on.
inline constexpr std::string_view kEveryValue = "?all";

inline bool is_unnamed(const Formula& name) { return name.text.starts_with('?'); }

struct Claim {
  // A condition, or one of those that assets/common.txt lists.
  Formula rule;
  // Its place in Specification::sentences. A hint from the story has none: it gives way to any
  // other claim, and is dropped in silence.
  std::optional<size_t> sentence;
  // The first word of the only form of line that it is about, if any.
  std::string form;
  // How many mentions come before it.
  size_t position = 0;
};

// One that limits the input, or seems to.
struct Sentence {
  std::string text;
  // Every word of it is accounted for.
  bool understood = true;
};

// What prose says of the layout, in the order of the text.
struct Mention {
  enum Kind {
    kValue,
    kAside,  // A value that is spoken of, though not said to stand here.
    kLine,   // A new line starts.
    kLines,  // So many lines start.
    kItems,  // So many values follow.
    kCases,  // What follows is one test of several.
  };

  Kind kind;
  Formula formula;
};

// A value or a list on a line of a template.
struct Slot {
  std::string name;
  std::optional<Formula> count;
  // The index of its first item.
  int64_t first = 1;
  // No spaces stand between the items.
  bool glued = false;
};

// A line of a template, or several.
struct Row {
  enum Kind { kLine, kRepeat, kForms };

  Kind kind = kLine;
  std::vector<Slot> slots;
  // The first word of a line that is one of several forms.
  std::string code;
  // Of a repeat.
  Formula count;
  int64_t first = 1;
  std::vector<Row> rows;
};

struct Specification {
  // Empty if there is no template.
  std::vector<Row> layout;
  // Lines such as "1 x y", wherever they were found.
  std::vector<Row> forms;
  std::vector<Mention> mentions;
  std::vector<Claim> claims;
  std::vector<Sentence> sentences;
  // It has a list of constraints, which by custom leaves nothing out.
  bool lists_constraints = false;
};

}  // namespace grader::statement
