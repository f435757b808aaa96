#pragma once

#include "grader/base/encoding.h"
#include "grader/base/error.h"
#include "grader/input/field.h"

namespace grader::input {

// The form and limits of a problem's input, as docs/input-format.md defines them.
struct Description {
  Fields fields;
  size_t slots = 0;
  // It was inferred, and nobody has confirmed it.
  bool guessed = false;

  // Throws a UsageError with the line and the cause.
  static Description parse(const Yaml& file);
};

// Gives the errors of `parse` the place of `node`.
template <typename Parse>
auto parsed_at(const Yaml& node, const Parse& parse) {
  if (node.is_null()) node.fail("the value is missing; put quotes round one that starts with #");
  const std::string& text = node.text();
  try {
    return parse(text);
  } catch (const UsageError& error) {
    node.fail(printable(error.what()));
  }
}

inline bool is_set(const Yaml& node, std::string_view key) {
  const Yaml* entry = node.find(key);
  return entry != nullptr && entry->boolean();
}

// The words of the entry `until`, if there is one.
std::vector<std::string> terminator_of(const Yaml& node);

// What a shape parses its options with.
struct DescriptionParser {
  // A `require` line.
  struct Rule {
    Yaml source;
    Expression condition;
  };

  // Gives the field a slot, parses its options, and then lets later expressions name it.
  void declare(Field& field, const std::string& name, const Yaml& node);
  Fields block(const Yaml& lines, bool outermost);
  // A block that may be given as its only line.
  Fields form(const Yaml& lines);
  // Adds a block's rules to its fields.
  void place(const std::vector<Rule>& rules, Fields& fields);
  // Sets the field's length from the entry `key`.
  void length(Field& field, std::string_view key, bool may_be_free) const;
  // A range, or {one_of: [...]}.
  Domain domain(const Yaml& node) const;
  Domain numbers(const Yaml& node) const {
    return parsed_at(node, [&](const auto& text) { return Domain::numbers(text, names); });
  }

  Expression amount(const Yaml& node) const {
    return parsed_at(node, [&](const auto& text) { return parse_amount(text, names); });
  }

  Expression condition(const Yaml& node) const {
    return parsed_at(node,
                     [&](const auto& text) { return Expression::parse_condition(text, names); });
  }

  Names names;
  size_t slots = 0;
};

}  // namespace grader::input
