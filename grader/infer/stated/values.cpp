#include "grader/infer/stated/values.h"

#include <algorithm>
#include <set>

#include "grader/base/text.h"

namespace grader::infer {

bool Value::is_text() const {
  const Part::Shape shape = item().shape;
  return end < 0 && (shape == Part::kString || shape == Part::kText || shape == Part::kGrid);
}

size_t Value::dimensions() const {
  switch (part->shape) {
    case Part::kGrid:
      return 2;
    case Part::kString:
    case Part::kText:
    case Part::kArray:
    case Part::kPermutation:
    case Part::kParents:
      return 1;
    default:
      return 0;
  }
}

Part* Value::table() const {
  if (path.empty()) return nullptr;
  Part* holder = path.back();
  const bool is_table = holder->shape == Part::kRepeat && holder->parts.size() == 1;
  return is_table || !holder->ends.empty() ? holder : nullptr;
}

void Values::add(std::vector<Part>& block, const std::vector<Part*>& path) {
  for (Part& part : block) {
    std::vector<Part*> inner = path;
    inner.push_back(&part);
    if (part.shape == Part::kLine) add_line(part, path);
    if (part.shape == Part::kRepeat) add(part.parts, inner);
    for (size_t i = 0; part.shape == Part::kEither && i < part.parts.size(); ++i) {
      inner.back() = &part.parts[i];
      add_line(part.parts[i], inner);
    }
  }
}

void Values::add_line(Part& line, const std::vector<Part*>& path) {
  for (Part& part : line.parts) {
    if (part.shape == Part::kLiteral) continue;
    if (part.shape != Part::kTree && part.shape != Part::kGraph) {
      all_.push_back({part.name, &part, &line, path});
      continue;
    }
    std::vector<Part*> inner = path;
    inner.push_back(&part);
    for (size_t end = 0; end < part.ends.size(); ++end)
      all_.push_back({part.ends[end], &part, &line, inner, static_cast<int>(end)});
    for (Part& column : part.parts) {
      if (!column.name.empty()) all_.push_back({column.name, &column, &line, inner});
    }
  }
}

const Value* Values::find(const std::string& name, const Part* form) const {
  const Value* found = nullptr;
  for (const Value& value : all_) {
    if (value.name != name) continue;
    if (value.line == form) return &value;
    if (found == nullptr &&
        (value.path.empty() || value.path.back()->shape != Part::kLine || !form))
      found = &value;
  }
  return found;
}

std::optional<Formula> Values::resolved(const Formula& name) const {
  const auto known = [&](const std::string& text) { return find(text) != nullptr; };
  const std::string& text = name.text;
  const std::vector<Formula>& subscripts = name.operands;
  if (known(full_name(name))) return Formula::name(full_name(name));
  if (subscripts.size() == 2 && known(full_name(Formula::name(text, {subscripts[1]}))))
    return Formula::name(full_name(Formula::name(text, {subscripts[1]})), {subscripts[0]});
  if (known(text)) return name;
  if (subscripts.size() == 1 && known(text + subscripts[0].text))
    return Formula::name(text + subscripts[0].text);
  if (text.size() > 1 && subscripts.empty()) {
    const Formula head = Formula::name(text.substr(0, text.size() - 1));
    const std::string last = text.substr(text.size() - 1);
    const Formula index{parse_integer(last) ? Formula::kNumber : Formula::kName, last};
    const Value* list = find(head.text);
    const bool subscripted = (list != nullptr && list->dimensions() > 0) || !known(last);
    if (auto lost =
            subscripted && (is_index(index) || !known(last) == (index.kind == Formula::kNumber))
                ? resolved(Formula::name(head.text, {index}))
                : std::nullopt)
      return lost;
    // HW is a product.
    if (const auto first = text.size() <= 3 && known(last) ? resolved(head) : std::nullopt)
      return Formula::call("*", {*first, index});
  }
  for (const Value& value : all_) {
    if (lower_case(value.name) == lower_case(text)) return Formula::name(value.name, subscripts);
  }
  return std::nullopt;
}

std::vector<std::string> Values::family_of(const Formula& name) const {
  std::vector<std::string> members;
  if (resolved(name) || !std::ranges::all_of(name.operands, is_index)) return members;
  for (const Value& value : all_) {
    if (value.name.starts_with(name.text + "_"))
      members.push_back(value.name.substr(name.text.size()));
  }
  return members;
}

std::optional<std::string> Values::unknown_name(const Formula& rule) const {
  for (const Formula* name : names_in(rule)) {
    if (!resolved(*name) && family_of(*name).empty()) return name->text;
  }
  return std::nullopt;
}

std::vector<Values::Instance> Values::instances_of(const Formula& rule,
                                                   const std::string& code) const {
  std::vector<std::string> suffixes;
  for (const Formula* name : names_in(rule)) {
    if (suffixes.empty()) suffixes = family_of(*name);
  }
  bool known = true;
  std::function<Formula(const Formula&, const std::string&)> member;
  member = [&](const Formula& whole, const std::string& suffix) {
    return rewritten(whole, [&](const Formula& part) -> std::optional<Formula> {
      if (part.kind != Formula::kName) return std::nullopt;
      std::optional<Formula> own =
          resolved(family_of(part).empty() ? part : Formula::name(part.text + suffix));
      known &= own || is_index(part);
      for (size_t i = 0; own && own->kind == Formula::kName && i < own->operands.size(); ++i) {
        if (!is_index(own->operands[i])) own->operands[i] = member(own->operands[i], suffix);
      }
      return own.value_or(part);
    });
  };
  std::vector<Formula> rules;
  for (const std::string& suffix : suffixes.empty() ? std::vector<std::string>(1) : suffixes)
    rules.push_back(member(rule, suffix));
  if (rule.is("distinct") && rules.size() > 1) {
    for (size_t i = 1; i < rules.size(); ++i) rules[0].operands.push_back(rules[i].operands[0]);
    rules.resize(1);
  }
  std::vector<Instance> instances;
  for (size_t i = 0; known && i < rules.size(); ++i) {
    const std::vector<const Formula*> names = names_in(rules[i]);
    std::set<const Part*> forms;
    for (const Value& value : all_) {
      const auto is_it = [&](const Formula* name) { return name->text == value.name; };
      if (!value.path.empty() && value.path.back() == value.line &&
          std::ranges::any_of(names, is_it))
        forms.insert(value.line);
    }
    if (forms.empty()) instances.push_back({rules[i]});
    for (const Part* form : forms) {
      const auto is_there = [&](const Formula* name) { return find(name->text, form) != nullptr; };
      if ((code.empty() || code == form->parts[0].literal) && std::ranges::all_of(names, is_there))
        instances.push_back({rules[i], form});
    }
  }
  return instances;
}

bool is_index(const Formula& subscript) {
  const std::string& text = subscript.text;
  return subscript.is_bare_name() && text.size() == 1 &&
         std::string_view("ijkqtv").find(text) != std::string::npos;
}

bool leads_to(const std::vector<Part*>& outer, const std::vector<Part*>& inner) {
  return std::ranges::mismatch(outer, inner).in1 == outer.end();
}

void add_stated(Part& part, Rule rule) {
  const bool adds_up = rule.kind == Rule::kAtLeast || rule.kind == Rule::kAtMost ||
                       rule.kind >= Rule::kPrime || rule.kind == Rule::kCellCount ||
                       rule.kind == Rule::kCellRange;
  std::erase_if(part.rules, [&](const Rule& other) {
    return other.kind == rule.kind && (!adds_up || other.terms == rule.terms);
  });
  if (rule.subject.empty()) rule.subject = part.name;
  part.rules.push_back(std::move(rule));
}

}  // namespace grader::infer
