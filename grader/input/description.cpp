#include "grader/input/description.h"

#include <fmt/core.h>

#include <set>

#include "grader/base/format_version.h"
#include "grader/base/text.h"

namespace grader::input {

// Each is defined in shapes/.
#define GRADER_SHAPES                                                                             \
  kOneOfShape, kArrayShape, kStringShape, kPermutationShape, kGridShape, kTreeShape, kGraphShape, \
      kRepeatShape, kTextShape, kBigShape, kEitherShape, kIfShape
extern const Shape GRADER_SHAPES;

namespace {

// An entry is parsed once for each of its names, so nested ones multiply.
constexpr size_t kMostFields = 2000;

size_t next_slot(DescriptionParser& parser, const Yaml& node) {
  if (parser.slots >= kMostFields)
    node.fail("a description has at most 2,000 named values; use an array or a repeat");
  return parser.slots++;
}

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
    for (const Fields& form : field.forms) mark_counts(form, counts);
    for (const Expression& amount : {field.length.low, field.length.high, field.width}) add(amount);
    field.is_count = field.is_whole_number() && counts.contains(field.slot);
    if (!field.is_count) continue;
    add(field.domain.range.low);
    for (const auto& other : fields) field.bounds_size |= other->grows_with(field.slot, fields);
  }
}

bool is_range(const Yaml& node) {
  return has_two_ends(node.text()) || parse_integer(in_plain_symbols(node.text()));
}

std::shared_ptr<Field> parse_field(DescriptionParser& parser, const std::string& name,
                                   const Yaml& node) {
  if (node.is_list()) node.fail("write a range as 1..100, and a choice as {one_of: [a, b]}");
  for (const Shape& shape : all_shapes()) {
    // Keys that are everyday names for a value are not reserved.
    if (name == shape.key && !contains({"text", "big", "either", "if"}, name))
      node.fail(fmt::format("this needs a name of its own, as in 'a: {{{}: ...}}'", name));
  }
  if (name == "if" && node.is_scalar() && !is_range(node))
    node.fail("this needs a name of its own, as in 'a: {if: ..., then: ...}'");
  // A bare range is a single value too.
  auto field = (node.is_map() ? shape_of(node) : kOneOfShape).make();
  parser.declare(*field, name, node);
  return field;
}

void parse_entry(DescriptionParser& parser, const Yaml& entry, Fields& fields);

// Each part is a field of the line like any other, but glued to its neighbours.
void parse_parts(DescriptionParser& parser, const std::string& name, const Yaml& node,
                 Fields& fields) {
  node.allow_keys({"parts"});
  const Yaml& parts = node.at("parts");
  if (!parts.is_list() || parts.items().empty())
    parts.fail("expected a list such as [h: 0..23, \":\", m: 0..59]");
  const size_t first = fields.size();
  for (const Yaml& part : parts.items()) {
    if (part.is_map()) {
      for (const Yaml& entry : part.entries()) parse_entry(parser, entry, fields);
      continue;
    }
    Field& fixed = *fields.emplace_back(kOneOfShape.make());
    fixed.name = name;
    fixed.source = part;
    fixed.slot = next_slot(parser, part);
    fixed.domain = parsed_at(part, [](const std::string& text) { return Domain::choice({text}); });
  }
  for (size_t i = first; i < fields.size(); ++i) {
    Field& part = *fields[i];
    if (!(part.is_single() || part.domain.joined) || part.takes_whole_lines() ||
        part.takes_rest_of_line())
      part.source.fail("a part is a number, a word or a string");
    part.glued_before = i > first;
    part.glued_after = i + 1 < fields.size();
  }
}

void parse_entry(DescriptionParser& parser, const Yaml& entry, Fields& fields) {
  const std::string names = with_replaced(entry.key(), ",", " ");
  if (trim(names).empty()) entry.fail("the name is missing");
  for (const std::string_view name : split_tokens(names)) {
    if (entry.is_map() && entry.find("parts") != nullptr) {
      parse_parts(parser, std::string(name), entry, fields);
    } else {
      fields.push_back(parse_field(parser, std::string(name), entry));
    }
  }
}

DescriptionParser::Rule parse_rule(const DescriptionParser& parser, const Yaml& entry) {
  // The block's own rules are mended together, so they do not hold its values in place.
  std::vector<int> uses;
  for (const auto& [name, field] : parser.names) uses.push_back(field->uses);
  const Expression condition = parser.condition(entry);
  auto before = uses.begin();
  for (const auto& [name, field] : parser.names) field->uses = *before++;
  return {entry, condition};
}

void parse_line(DescriptionParser& parser, const Yaml& line, Fields& fields,
                std::vector<DescriptionParser::Rule>& rules) {
  if (!line.is_map() || line.entries().empty())
    line.fail("expected 'name: what it is', such as 'n: 1..100', with a space after the colon");
  const size_t first = fields.size();
  for (const Yaml& entry : line.entries()) {
    // With a range it is a value that happens to have this name.
    if (entry.key() == "require" && entry.is_scalar() && !is_range(entry)) {
      rules.push_back(parse_rule(parser, entry));
    } else {
      parse_entry(parser, entry, fields);
    }
  }
  for (size_t i = first; i < fields.size(); ++i) {
    Field& part = *fields[i];
    part.ends_line = i + 1 == fields.size();
    if (part.takes_whole_lines() && fields.size() > first + 1)
      part.source.fail("this takes whole lines, so it needs a dash of its own");
    if (part.takes_rest_of_line() && !part.ends_line)
      part.source.fail("text, or an array whose length is a range, must end its line");
  }
}

Fields parse_lines(DescriptionParser& parser, const std::vector<Yaml>& lines, bool outermost) {
  const Names outer = parser.names;
  Fields fields;
  std::vector<DescriptionParser::Rule> rules;
  for (const Yaml& line : lines) parse_line(parser, line, fields, rules);
  for (const auto& field : fields) {
    if (field->takes_whole_lines() && field->free_length && field->until.empty() &&
        !(outermost && field == fields.back())) {
      field->source.fail(
          "a repeat with a range runs to the end of the input, so it comes last or needs 'until'");
    }
  }
  parser.place(rules, fields);
  parser.names = outer;
  // To the blocks round this one, its rules are uses like any other.
  for (const auto& rule : rules) {
    for (const auto& [name, field] : outer)
      field->uses += static_cast<int>(std::ranges::count(rule.condition.slots(), field->slot));
  }
  return fields;
}

}  // namespace

std::vector<std::string> terminator_of(const Yaml& node) {
  const Yaml* until = node.find("until");
  if (until == nullptr) return {};
  return parsed_at(*until, [](const std::string& text) {
    const auto words = split_tokens(text);
    if (words.empty()) throw UsageError("a blank line cannot be a terminator");
    return std::vector<std::string>(words.begin(), words.end());
  });
}

void DescriptionParser::declare(Field& field, const std::string& name, const Yaml& node) {
  if (name.empty() || std::isdigit(static_cast<unsigned char>(name[0])) != 0 ||
      !std::ranges::all_of(name, is_name_character))
    node.fail("a name is letters, digits and _, and starts with a letter");
  const auto earlier = names.find(name);
  if (earlier != names.end() && earlier->second->is_whole_number())
    node.fail("an earlier number has this name");
  field.name = name;
  field.source = node;
  field.slot = next_slot(*this, node);
  field.parse(*this);
  names[name] = &field;
}

Fields DescriptionParser::block(const Yaml& lines, bool outermost) {
  if (!lines.is_list() || lines.items().empty())
    lines.fail("expected the lines of the input, each after a dash, such as '- n: 1..100'");
  return parse_lines(*this, lines.items(), outermost);
}

Fields DescriptionParser::form(const Yaml& lines) {
  return lines.is_map() ? parse_lines(*this, {lines}, false) : block(lines, false);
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
  file.allow_keys({"format", "guessed", "input"});
  DescriptionParser parser;
  const Fields fields = parser.block(file.at("input"), true);
  std::set<size_t> counts;
  mark_counts(fields, counts);
  return {fields, parser.slots, is_set(file, "guessed")};
}

}  // namespace grader::input
