#include "grader/infer/stated/speller.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "grader/base/text.h"

namespace grader::infer {
namespace {

using Spelt = std::optional<std::string>;

// How many of its subscripts pick an item within the value. Any before those pick its row.
size_t own_subscripts(const Formula& name, const Value& value) {
  const size_t given = name.operands.size();
  const bool is_whole_text =
      value.is_text() && given == 1 && (value.table() || value.dimensions() == 2);
  return is_whole_text ? 0 : std::min(given, value.dimensions());
}

std::string shifted(const std::string& text, int64_t by) {
  return by == 0 ? text : fmt::format("{}{:+}", text, by);
}

}  // namespace

Speller::Speller(const Values& values, const Values::Instance& instance)
    : values_(values), form_(instance.form) {
  for (const Formula* name : names_in(instance.rule)) latest_ = std::max(latest_, value_of(*name));
  if (latest_ != nullptr) home_ = latest_->path;
}

const Value* Speller::value_of(const Formula& name) const {
  return name.kind == Formula::kName ? values_.find(name.text, form_) : nullptr;
}

bool Speller::is_general(const Formula& name) const {
  const std::vector<Formula>& subscripts = name.operands;
  return value_of(name) != nullptr && std::ranges::all_of(subscripts, is_index) &&
         (subscripts.size() != 2 || subscripts[0] != subscripts[1]);
}

const Value* Speller::measured_by(const Formula& formula) const {
  if (!(formula.is("len") || formula.is("abs")) || !is_general(formula.operands[0])) return nullptr;
  const Value* value = value_of(formula.operands[0]);
  return formula.is("len") || value->is_text() ? value : nullptr;
}

Part* Speller::counted_by(const Formula& index) const {
  if (!is_index(index) || value_of(index) != nullptr || latest_ == nullptr || latest_->is_text())
    return nullptr;
  const bool of_rows = latest_->dimensions() != 1 || (latest_->table() && index.text == "i");
  Part* counted = of_rows ? latest_->table() : latest_->part;
  return counted != nullptr && counted->ends.empty() ? counted : nullptr;
}

bool Speller::spans_rows(const Formula& formula) const {
  std::set<std::string> rows;
  for (const Formula* name : names_in(formula)) {
    const Value* value = value_of(*name);
    if (value != nullptr && value->table() != nullptr && value->table() == latest_->table() &&
        name->operands.size() > own_subscripts(*name, *value) && is_index(name->operands[0]))
      rows.insert(name->operands[0].text);
  }
  return rows.size() > 1;
}

std::string Speller::list_of(const Value& value) const {
  if (leads_to(value.path, home_)) return value.dimensions() > 0 ? value.name : "";
  const std::vector<Part*> outer(value.path.begin(), value.path.end() - 1);
  if (!leads_to(outer, home_) || value.dimensions() > 0) return "";
  const Part& table = *value.path.back();
  if (table.shape == Part::kRepeat) return table.name + "." + value.name;
  return value.end < 0 ? "" : table.name + (value.end == 0 ? ".u" : ".v");
}

std::optional<Atom> Speller::atom_of(const Formula& formula) {
  if (const Value* measured = measured_by(formula)) {
    const Part* holder = measured->dimensions() > 0 ? &measured->item() : measured->table();
    if (!measured->is_text() && measured->dimensions() > 0) holder = measured->part;
    if (holder == nullptr || !leads_to(measured->path, home_)) return std::nullopt;
    const std::string size =
        holder->size.substr(holder->shape == Part::kGrid ? holder->size.find(" x ") + 3 : 0);
    if (const Value* count = values_.find(size, form_)) return atom_of(Formula::name(count->name));
    if (!measured->is_text()) return std::nullopt;
    return Atom{values_.place_of(*measured), "len(" + measured->name + ")", Atom::kLength};
  }
  if (is_general(formula)) {
    const Value& value = *value_of(formula);
    const bool in_sight = leads_to(value.path, home_) && value.dimensions() == 0;
    if (!in_sight && list_of(value).empty()) return std::nullopt;
    return Atom{values_.place_of(value), value.name, Atom::kValue, in_sight ? "" : list_of(value)};
  }
  if (is_index(formula)) {
    Part* counted = counted_by(formula);
    if (counted == nullptr) return std::nullopt;
    counted->index = formula.text;
    return Atom{.text = formula.text};
  }
  const Spelt text = formula.kind != Formula::kText ? spelled(formula) : std::nullopt;
  if (!text || !std::exchange(loops_, {}).empty()) return std::nullopt;
  Atom atom{.text = *text};
  for (const Formula* name : names_in(formula)) {
    if (const Value* value = value_of(*name))
      atom.latest = std::max(atom.latest, values_.place_of(*value));
  }
  return atom;
}

Spelt Speller::subscript(const Formula& index, const std::string& length, int64_t first) {
  const bool shifts = (index.is("+") || index.is("-")) && constant_of(index.operands[1]);
  const Formula& base = shifts ? index.operands[0] : index;
  if (!is_index(base)) {
    const Spelt text = spelled(index);
    return text ? Spelt(shifted(*text, 1 - first)) : std::nullopt;
  }
  const auto shift = static_cast<int64_t>(
      shifts ? std::min(constant_of(index.operands[1]).value_or(0), 9.0L) * (index.is("+") ? 1 : -1)
             : 0);
  Loop& loop = loops_.try_emplace(base.text, Loop{length, first}).first->second;
  loop.lowest_shift = std::min(loop.lowest_shift, shift);
  loop.highest_shift = std::max(loop.highest_shift, shift);
  return shifted(base.text, shift + loop.first - first);
}

Spelt Speller::spelled_name(const Formula& name) {
  const Value* value = value_of(name);
  if (value == nullptr) {
    if (!is_index(name)) return std::nullopt;
    if (loops_.contains(name.text))
      return loops_[name.text].first == 1
                 ? name.text
                 : "(" + shifted(name.text, loops_[name.text].first - 1) + ")";
    const std::optional<Atom> row = home_.empty() ? std::nullopt : atom_of(name);
    return row ? Spelt("(" + shifted(row->text, counted_by(name)->first - 1) + ")") : std::nullopt;
  }
  std::vector<Formula> subscripts = name.operands;
  const size_t own = own_subscripts(name, *value);
  if (!leads_to(value->path, home_)) {
    const std::string list = list_of(*value);
    if (list.empty() || subscripts.size() > 1) return std::nullopt;
    const Part& table = *value->path.back();
    const Spelt row = subscript(subscripts.empty() ? Formula::name("i") : subscripts[0],
                                "len(" + table.name + ")", table.first);
    return row ? Spelt(list + "[" + *row + "]") : std::nullopt;
  }
  if (!std::all_of(subscripts.begin(), subscripts.end() - own, is_index)) return std::nullopt;
  subscripts.erase(subscripts.begin(), subscripts.end() - own);
  if (own == 0 && value->is_text() && value->dimensions() == 1) return value->name;
  if (own == 0 && value->dimensions() > 0) subscripts = {Formula::name("i"), Formula::name("j")};
  subscripts.resize(value->dimensions(), Formula::name("j"));
  std::string text = value->name;
  const std::string& size = value->part->size;
  for (size_t i = 0; i < subscripts.size(); ++i) {
    const size_t by = size.find(" x ");
    const std::string length = by == std::string::npos ? "len(" + value->name + ")"
                               : i == 0                ? size.substr(0, by)
                                                       : size.substr(by + 3);
    const Spelt index = subscript(subscripts[i], length, value->part->first);
    if (!index) return std::nullopt;
    text += "[" + *index + "]";
  }
  return text;
}

// Two loops would take too long on a large input, unless they are over one grid.
Spelt Speller::looped(std::string_view function, const Formula& body) {
  const std::map<std::string, Loop> outer = std::exchange(loops_, {});
  // The first time finds the loops, which an index that stands alone may need.
  spelled(body);
  Spelt text = spelled(body);
  const auto names = names_in(body);
  const bool over_grid = std::ranges::any_of(names, [&](const Formula* name) {
    return value_of(*name) != nullptr && value_of(*name)->dimensions() == 2;
  });
  if (loops_.size() > (over_grid ? 2 : 1) || (loops_.empty() && function == "sum")) text.reset();
  for (const auto& [index, loop] : std::exchange(loops_, outer)) {
    if (text)
      text = fmt::format("{}({} for {} in {}..{})", function, *text, index, 1 - loop.lowest_shift,
                         shifted(loop.length, -loop.highest_shift));
  }
  return text;
}

Spelt Speller::spelled_call(const Formula& formula) {
  const std::string& function = formula.text;
  const std::vector<Formula>& operands = formula.operands;
  if (operands.empty()) return std::nullopt;
  if (const Value* measured = measured_by(formula)) {
    const bool plain = leads_to(measured->path, home_) && measured->dimensions() == 1;
    return plain ? Spelt("len(" + measured->name + ")") : std::nullopt;
  }
  if (function == "some") return looped("any", operands[0]);
  if (function == "once") {
    const Spelt count = looped("count", operands[0]);
    return count && count->starts_with("count") ? Spelt(*count + " == 1") : std::nullopt;
  }
  if (operands.size() == 1 && contains({"sum", "min", "max", "gcd"}, function)) {
    const Value* list = is_general(operands[0]) ? value_of(operands[0]) : nullptr;
    if (list != nullptr && !list_of(*list).empty()) return function + "(" + list_of(*list) + ")";
    return looped(function, operands[0]);
  }
  if (function == "item" && value_of(operands[0]) != nullptr) {
    const Value& list = *value_of(operands[0]);
    const Spelt index = list.dimensions() == 1 ? spelled(operands[1]) : std::nullopt;
    return index && leads_to(list.path, home_) ? Spelt(list.name + "[" + *index + "]")
                                               : std::nullopt;
  }
  std::vector<std::string> parts;
  for (const Formula& operand : operands) {
    const Spelt part = spelled(operand);
    if (!part) return std::nullopt;
    const bool nests =
        operand.kind == Formula::kCall && !constant_of(operand) &&
        (!std::isalpha(operand.text[0]) || contains({"and", "or", "if"}, operand.text));
    const bool binds = !formula.is_comparison() && !std::isalpha(function[0]);
    const bool bracketed =
        (nests && (binds || !operand.is_comparison()) &&
         !(formula.is_comparison() && !operand.is_comparison())) ||
        (binds && part->find_first_of("-*^") != std::string::npos && constant_of(operand));
    parts.push_back(bracketed ? "(" + *part + ")" : *part);
  }
  if (function == "floor") return parts[0];
  if (function == "if")
    return fmt::format("not ({}) or {}", parts[0], join({parts.begin() + 1, parts.end()}, " and "));
  if (contains({"abs", "min", "max", "gcd", "prime", "popcount", "distinct"}, function))
    return function + "(" + join(parts, ", ") + ")";
  if (formula.is_comparison() || function == "and" || function == "or")
    return join(parts, function == "=" ? " == " : " " + function + " ");
  return function.size() == 1 ? Spelt(join(parts, function)) : std::nullopt;
}

Spelt Speller::spelled(const Formula& formula) {
  if (const auto constant = constant_of(formula))
    return *constant == std::floor(*constant) && std::abs(*constant) < 1e30L
               ? Spelt(numeral(*constant))
               : std::nullopt;
  if (formula.kind == Formula::kName) return spelled_name(formula);
  if (formula.kind == Formula::kCall) return spelled_call(formula);
  const std::string& word = formula.text;
  return word.find('"') == std::string::npos ? Spelt('"' + word + '"') : std::nullopt;
}

bool Speller::require(const Formula& condition, Source source) {
  if (latest_ == nullptr) return false;
  // Within a row if it can be, and else after all the rows.
  Part* holder = latest_->line;
  home_ = latest_->path;
  const bool in_graph = !home_.empty() && !home_.back()->ends.empty();
  Spelt text = in_graph || condition.is("some") ? std::nullopt : looped("all", condition);
  const bool in_rows =
      !text && !home_.empty() && (latest_->dimensions() == 0 || !condition.is("some"));
  if (in_rows) {
    if (!in_graph) holder = home_.back();
    home_.pop_back();
  }
  if (!text) text = looped("all", condition);
  if (text) add_stated(*holder, {Rule::kCondition, {*text}, 0, latest_->name, source});
  return text.has_value();
}

}  // namespace grader::infer
