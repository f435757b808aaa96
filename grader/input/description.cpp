#include "grader/input/description.h"

#include <fmt/core.h>

#include <set>

#include "grader/base/encoding.h"
#include "grader/base/error.h"
#include "grader/base/format_version.h"
#include "grader/base/text.h"

namespace grader {
namespace {

struct Shape {
  std::string key;
  Field::Kind kind;
  std::vector<std::string> options;
};

const std::vector<Shape>& all_shapes() {
  using enum Field::Kind;
  static const std::vector<Shape> shapes = {
      {"one_of", kSingle, {}},
      {"array", kArray, {"of", "sorted", "distinct"}},
      {"string", kArray, {"alphabet", "exactly", "sorted", "distinct"}},
      {"permutation", kPermutation, {"from"}},
      {"grid", kGrid, {"alphabet", "of", "border", "exactly"}},
      {"tree", kTree, {"weights", "parents", "from"}},
      {"graph",
       kGraph,
       {"edges", "weights", "connected", "directed", "acyclic", "loops", "parallel", "from"}},
      {"repeat", kRepeat, {"lines", "total"}}};
  return shapes;
}

const Shape& shape_of(const Yaml& node) {
  std::vector<std::string> keys;
  for (const Shape& shape : all_shapes()) {
    if (node.find(shape.key) != nullptr) return shape;
    keys.push_back(shape.key);
  }
  for (const Yaml& entry : node.entries()) {
    const std::string advice = suggestion(entry.key(), keys);
    if (!advice.empty()) entry.fail("unknown key" + advice);
  }
  node.fail("expected a range such as 1..100, or one of the keys " + join(keys, ", "));
}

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

bool is_set(const Yaml& node, std::string_view key) {
  const Yaml* entry = node.find(key);
  return entry != nullptr && entry->boolean();
}

// A character that only a border or an exact count mentions joins the alphabet, beyond its range.
int64_t symbol_value(Domain& domain, const std::string& token) {
  if (domain.joined && token.size() == 1 && !domain.value_of(token))
    domain.words.push_back(Domain::alphabet(token).words.front());
  if (const auto value = domain.value_of(token)) return *value;
  throw UsageError(fmt::format("expected {}, not '{}'",
                               domain.joined ? "one character" : "a number", clip(token, 30)));
}

bool is_plain_name(std::string_view name) {
  return std::isdigit(static_cast<unsigned char>(name[0])) == 0 &&
         std::all_of(name.begin(), name.end(),
                     [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c >= 0x80; });
}

// Whether only the end of the line or of the input can tell where the field stops.
bool is_open_ended(const Field& field) { return field.free_length && !field.domain.joined; }

// Marks the values that lengths depend on, directly or through the range of another.
void mark_counts(std::vector<Field>& fields, std::set<size_t>& counts) {
  const auto add = [&](const Expression& expression) {
    for (const size_t slot : expression.slots()) counts.insert(slot);
  };
  for (auto field = fields.rbegin(); field != fields.rend(); ++field) {
    mark_counts(field->block, counts);
    add(field->length.low);
    add(field->length.high);
    add(field->width);
    field->is_count = field->kind == Field::Kind::kSingle && counts.contains(field->slot);
    if (field->is_count) add(field->domain.range.low);
  }
}

class DescriptionParser {
 public:
  Description parse(const Yaml& lines) {
    Description description{.fields = block(lines, true)};
    description.slots = slots_;
    std::set<size_t> counts;
    mark_counts(description.fields, counts);
    return description;
  }

 private:
  std::vector<Field> block(const Yaml& lines, bool outermost) {
    if (!lines.is_list() || lines.items().empty())
      lines.fail("expected the lines of the input, each after a dash, such as '- n: 1..100'");
    const Names outer = names_;
    std::vector<Field> fields;
    for (const Yaml& line : lines.items()) add_line(line, fields);
    for (const Field& field : fields) {
      if (field.kind == Field::Kind::kRepeat && field.free_length &&
          !(outermost && &field == &fields.back())) {
        field.source.fail("a repeat with a range runs to the end of the input, so it comes last");
      }
    }
    names_ = outer;
    return fields;
  }

  void add_line(const Yaml& line, std::vector<Field>& fields) {
    if (!line.is_map() || line.entries().empty())
      line.fail("expected 'name: what it is', such as 'n: 1..100', with a space after the colon");
    const size_t first = fields.size();
    for (const Yaml& entry : line.entries()) {
      std::string names = entry.key();
      std::replace(names.begin(), names.end(), ',', ' ');
      if (trim(names).empty()) entry.fail("the name is missing");
      for (const std::string_view name : split_tokens(names))
        fields.push_back(field(std::string(name), entry));
    }
    for (size_t i = first; i < fields.size(); ++i) {
      Field& part = fields[i];
      part.ends_line = i + 1 == fields.size();
      if (part.takes_whole_lines() && fields.size() > first + 1)
        part.source.fail("this takes whole lines, so it needs a dash of its own");
      if (is_open_ended(part) && !part.ends_line)
        part.source.fail("an array whose length is a range must end its line");
    }
  }

  Field field(const std::string& name, const Yaml& node) {
    if (!is_plain_name(name))
      node.fail("a name is letters, digits and _, and starts with a letter");
    if (names_.contains(name)) node.fail("an earlier number has this name");
    if (node.is_list()) node.fail("write a range as 1..100, and a choice as {one_of: [a, b]}");
    for (const Shape& shape : all_shapes()) {
      if (name == shape.key) {
        node.fail(fmt::format("this needs a name of its own, as in 'a: {{{}: ...}}'", name));
      }
    }
    Field field{.name = name, .source = node, .slot = slots_++};
    if (node.is_map()) {
      read_shape(node, field);
    } else {
      field.domain = numbers(node);
      if (field.domain.decimals == 0) names_[name] = field.slot;
    }
    return field;
  }

  void read_shape(const Yaml& node, Field& field) {
    const Shape& shape = shape_of(node);
    std::vector<std::string> keys = shape.options;
    keys.push_back(shape.key);
    node.allow_keys(keys);
    field.kind = shape.kind;
    const Yaml& size = node.at(shape.key);
    if (field.kind == Field::Kind::kSingle) {
      field.domain = choice(size);
      return;
    }
    if (field.kind == Field::Kind::kGrid) {
      read_dimensions(size, field);
    } else {
      read_length(size, field);
    }
    if (const Yaml* from = node.find("from")) field.first_label = from->integer(0, 1);
    if (field.kind == Field::Kind::kRepeat) {
      read_repeat(node, field);
    } else if (field.has_nodes()) {
      read_edge_rules(node, field);
    } else if (field.kind != Field::Kind::kPermutation) {
      read_cell_rules(node, shape.key == "string", field);
    }
  }

  void read_length(const Yaml& node, Field& field) const {
    field.length = parsed_at(node, [&](const auto& text) { return parse_range(text, names_); });
    field.free_length = has_two_ends(node.text());
    if (field.length.low.constant().value_or(0) < 0)
      node.fail("a length cannot be negative; a range is written 1..100");
    if (field.free_length && field.kind != Field::Kind::kArray &&
        field.kind != Field::Kind::kRepeat) {
      node.fail("expected a number or an earlier value's name, not a range");
    }
  }

  void read_dimensions(const Yaml& node, Field& field) const {
    const auto [rows, columns] = parsed_at(node, [&](const std::string& text) {
      for (const std::string_view by : {" x ", " X ", "×", "x"}) {
        const size_t at = text.find(by);
        if (at == std::string::npos) continue;
        return std::pair(parse_amount(text.substr(0, at), names_),
                         parse_amount(text.substr(at + by.size()), names_));
      }
      throw UsageError("expected rows x columns, such as 'n x m'");
    });
    field.length = {rows, rows};
    field.width = columns;
  }

  void read_cell_rules(const Yaml& node, bool is_string, Field& field) const {
    const Yaml* of = node.find("of");
    const Yaml* alphabet = node.find("alphabet");
    if (field.kind == Field::Kind::kGrid && (of == nullptr) == (alphabet == nullptr))
      node.fail("a grid needs either 'alphabet', for characters, or 'of', for numbers");
    if (is_string || alphabet != nullptr) {
      field.domain = parsed_at(node.at("alphabet"), Domain::alphabet);
    } else if (node.at("of").is_map()) {
      of->allow_keys({"one_of"});
      field.domain = choice(of->at("one_of"));
    } else {
      field.domain = numbers(*of);
    }
    field.sorted = is_set(node, "sorted");
    field.distinct = is_set(node, "distinct");
    if (const Yaml* border = node.find("border")) {
      field.border =
          parsed_at(*border, [&](const auto& text) { return symbol_value(field.domain, text); });
    }
    if (const Yaml* exactly = node.find("exactly")) {
      for (const Yaml& quota : exactly->entries()) {
        const int64_t symbol = parsed_at(
            quota, [&](const auto& /*count*/) { return symbol_value(field.domain, quota.key()); });
        field.exactly[symbol] = amount(quota);
      }
    }
  }

  void read_edge_rules(const Yaml& node, Field& field) const {
    const Yaml* weights = node.find("weights");
    if (weights != nullptr) field.domain = numbers(*weights);
    if (field.kind == Field::Kind::kGraph) field.width = amount(node.at("edges"));
    field.edges = {.weighted = weights != nullptr,
                   .connected = field.kind == Field::Kind::kTree || is_set(node, "connected"),
                   .directed = is_set(node, "directed"),
                   .acyclic = is_set(node, "acyclic"),
                   .loops = is_set(node, "loops"),
                   .parallel = is_set(node, "parallel"),
                   .parents = is_set(node, "parents")};
    const EdgeRules& rules = field.edges;
    if (rules.parents && rules.weighted) node.fail("a list of parents has no weights");
    if (rules.acyclic && (!rules.directed || rules.loops))
      node.fail("'acyclic' goes with 'directed: true', and without 'loops'");
  }

  void read_repeat(const Yaml& node, Field& field) {
    field.block = block(node.at("lines"), false);
    const Yaml* totals = node.find("total");
    if (totals == nullptr) return;
    std::vector<std::string> known;
    for (Field& part : field.block) {
      if (!part.source.is_scalar() || part.domain.decimals != 0) continue;
      known.push_back(part.name);
      if (const Yaml* total = totals->find(part.name)) part.total = amount(*total);
    }
    totals->allow_keys(known);
  }

  static Domain choice(const Yaml& node) {
    std::vector<std::string> words = node.texts();
    try {
      return Domain::choice(std::move(words));
    } catch (const UsageError& error) {
      node.fail(printable(error.what()));
    }
  }

  Domain numbers(const Yaml& node) const {
    return parsed_at(node, [&](const auto& text) { return Domain::numbers(text, names_); });
  }

  Expression amount(const Yaml& node) const {
    return parsed_at(node, [&](const auto& text) { return parse_amount(text, names_); });
  }

  Names names_;
  size_t slots_ = 0;
};

}  // namespace

Description Description::parse(const Yaml& file) {
  if (!file.is_map()) file.fail("expected 'input:', and under it the lines of the input");
  refuse_newer_format(file);
  file.allow_keys({"format", "input"});
  return DescriptionParser().parse(file.at("input"));
}

}  // namespace grader
