#include "grader/input/description.h"

#include <fmt/core.h>

#include <set>

#include "grader/base/format_version.h"
#include "grader/base/text.h"

namespace grader::input {

// Each is defined in shapes/.
#define GRADER_SHAPES                                                                             \
  kOneOfShape, kArrayShape, kStringShape, kPermutationShape, kGridShape, kTreeShape, kGraphShape, \
      kRepeatShape
extern const Shape GRADER_SHAPES;

namespace {

const std::vector<Shape>& all_shapes() {
  static const std::vector<Shape> shapes = {GRADER_SHAPES};
  return shapes;
}

const Shape& shape_of(const Yaml& node) {
  std::vector<std::string> keys;
  for (const Shape& shape : all_shapes()) {
    if (node.find(shape.key) != nullptr) {
      keys = shape.options;
      keys.push_back(shape.key);
      node.allow_keys(keys);
      return shape;
    }
    keys.push_back(shape.key);
  }
  for (const Yaml& entry : node.entries()) {
    const std::string advice = suggestion(entry.key(), keys);
    if (!advice.empty()) entry.fail("unknown key" + advice);
  }
  node.fail("expected a range such as 1..100, or one of the keys " + join(keys, ", "));
}

// Marks the values that lengths depend on, directly or through the range of another.
void mark_counts(const Fields& fields, std::set<size_t>& counts) {
  const auto add = [&](const Expression& expression) {
    for (const size_t slot : expression.slots()) counts.insert(slot);
  };
  for (auto next = fields.rbegin(); next != fields.rend(); ++next) {
    Field& field = **next;
    mark_counts(field.block, counts);
    for (const Expression& amount : {field.length.low, field.length.high, field.width}) add(amount);
    field.is_count = counts.contains(field.slot);
    if (!field.is_count) continue;
    add(field.domain.range.low);
    for (const auto& other : fields) field.bounds_size |= other->grows_with(field.slot, fields);
  }
}

std::shared_ptr<Field> parse_field(DescriptionParser& parser, const std::string& name,
                                   const Yaml& node) {
  if (std::isdigit(static_cast<unsigned char>(name[0])) != 0 ||
      !std::ranges::all_of(name, is_name_character))
    node.fail("a name is letters, digits and _, and starts with a letter");
  if (parser.names.contains(name)) node.fail("an earlier number has this name");
  if (node.is_list()) node.fail("write a range as 1..100, and a choice as {one_of: [a, b]}");
  for (const Shape& shape : all_shapes()) {
    if (name == shape.key)
      node.fail(fmt::format("this needs a name of its own, as in 'a: {{{}: ...}}'", name));
  }
  // A bare range is a single value too.
  auto field = (node.is_map() ? shape_of(node) : kOneOfShape).make();
  field->name = name;
  field->source = node;
  field->slot = parser.slots++;
  field->parse(parser);
  return field;
}

void parse_line(DescriptionParser& parser, const Yaml& line, Fields& fields) {
  if (!line.is_map() || line.entries().empty())
    line.fail("expected 'name: what it is', such as 'n: 1..100', with a space after the colon");
  const size_t first = fields.size();
  for (const Yaml& entry : line.entries()) {
    std::string names = entry.key();
    std::ranges::replace(names, ',', ' ');
    if (trim(names).empty()) entry.fail("the name is missing");
    for (const std::string_view name : split_tokens(names))
      fields.push_back(parse_field(parser, std::string(name), entry));
  }
  for (size_t i = first; i < fields.size(); ++i) {
    Field& part = *fields[i];
    part.ends_line = i + 1 == fields.size();
    if (part.takes_whole_lines() && fields.size() > first + 1)
      part.source.fail("this takes whole lines, so it needs a dash of its own");
    if (part.free_length && !part.domain.joined && !part.ends_line)
      part.source.fail("an array whose length is a range must end its line");
  }
}

}  // namespace

Fields DescriptionParser::block(const Yaml& lines, bool outermost) {
  if (!lines.is_list() || lines.items().empty())
    lines.fail("expected the lines of the input, each after a dash, such as '- n: 1..100'");
  const Names outer = names;
  Fields fields;
  for (const Yaml& line : lines.items()) parse_line(*this, line, fields);
  for (const auto& field : fields) {
    if (field->takes_whole_lines() && field->free_length && !(outermost && field == fields.back()))
      field->source.fail("a repeat with a range runs to the end of the input, so it comes last");
  }
  names = outer;
  return fields;
}

void DescriptionParser::length(Field& field, std::string_view key, bool may_be_free) const {
  const Yaml& node = field.source.at(key);
  field.length = parsed_at(node, [&](const auto& text) { return parse_range(text, names); });
  field.free_length = has_two_ends(node.text());
  if (field.length.low.constant().value_or(0) < 0)
    node.fail("a length cannot be negative; a range is written 1..100");
  if (field.free_length && !may_be_free)
    node.fail("expected a number or an earlier value's name, not a range");
}

Domain DescriptionParser::domain(const Yaml& node) const {
  if (!node.is_map()) return numbers(node);
  node.allow_keys({"one_of"});
  std::vector<std::string> words = node.at("one_of").texts();
  try {
    return Domain::choice(std::move(words));
  } catch (const UsageError& error) {
    node.at("one_of").fail(printable(error.what()));
  }
}

Description Description::parse(const Yaml& file) {
  if (!file.is_map()) file.fail("expected 'input:', and under it the lines of the input");
  refuse_newer_format(file);
  file.allow_keys({"format", "input"});
  DescriptionParser parser;
  const Fields fields = parser.block(file.at("input"), true);
  std::set<size_t> counts;
  mark_counts(fields, counts);
  return {fields, parser.slots};
}

}  // namespace grader::input
