#include "grader/statement/template.h"

#include <algorithm>

#include "grader/base/text.h"
#include "grader/statement/pattern.h"

namespace grader::statement {
namespace {

constexpr size_t kMostTemplateLines = 80;

// A name as it is drawn, or the ends of a list.
struct Drawn {
  Formula first;
  std::optional<Formula> last;
  bool glued = false;
};

struct DrawnLine {
  std::string code;
  std::vector<Drawn> names;

  bool is_dots() const { return code.empty() && names.empty(); }
  bool is_like(const DrawnLine& other) const {
    const auto base = [](const Drawn& drawn) { return drawn.first.text; };
    return !is_dots() && std::ranges::equal(names, other.names, {}, base, base);
  }
};

// Without markup, A_1 is A1 and A_N is AN.
Formula with_subscripts_apart(Formula name, bool has_dots) {
  static const Pattern joined(R"(([A-Za-z]|case|query|test)(\d|[A-Z]))");
  if (name.is_bare_name() && has_dots && joined.matches_whole(name.text)) {
    const std::string last = name.text.substr(name.text.size() - 1);
    name.text.pop_back();
    name.operands = {{parse_integer(last) ? Formula::kNumber : Formula::kName, last}};
  }
  return name;
}

std::optional<DrawnLine> drawn_line(std::span<const Lexeme> rest, bool has_dots) {
  DrawnLine line;
  const auto is_dot = [](const Lexeme& next) {
    return next.is("...") || next.is(":") || next.is(".");
  };
  if (rest.empty()) return std::nullopt;
  if (std::ranges::all_of(rest, is_dot)) return line;
  if (rest[0].kind != Lexeme::kName && rest[0].kind != Lexeme::kSign &&
      !(rest.size() > 1 && rest[1].is("_"))) {
    line.code = rest[0].kind == Lexeme::kWord ? rest[0].shown : rest[0].text;
    rest = rest.subspan(1);
  }
  for (bool after_dots = false; !rest.empty();) {
    const bool spaced = rest[0].spaced;
    if (rest[0].is("...") || rest[0].is(",") || (rest[0].is(".") && !line.names.empty())) {
      after_dots |= !rest[0].is(",");
      rest = rest.subspan(1);
      continue;
    }
    const std::optional<Formula> read = take_name(rest);
    if (!read) return std::nullopt;
    const Formula name = with_subscripts_apart(*read, has_dots);
    std::vector<Drawn>& names = line.names;
    const auto is_same = [&](const Drawn& other) {
      return other.first.text == name.text && !name.is_bare_name() && !other.first.is_bare_name();
    };
    const bool follows_same = !names.empty() && is_same(names.back());
    if (after_dots && !follows_same) return std::nullopt;
    if (!follows_same || !(after_dots || !spaced || names.back().last)) {
      names.push_back({name});
      continue;
    }
    while (after_dots && names.size() > 1 && is_same(names.rbegin()[1]) && !names.rbegin()[1].last)
      names.pop_back();
    names.back().glued |= !spaced && !after_dots;
    names.back().last = name;
    after_dots = false;
  }
  return line;
}

struct Extent {
  Formula count;
  int64_t first;
};

std::optional<Extent> extent_between(const Formula& first, const Formula& last) {
  auto [from, to] = std::ranges::mismatch(first.operands, last.operands);
  if (from == first.operands.end() || to == last.operands.end()) return std::nullopt;
  const auto start = parse_integer(from->text);
  if (!start || *start > 2) return std::nullopt;
  return Extent{*start == 1 ? *to : Formula::call("+", {*to, Formula::number(1 - *start)}), *start};
}

// Splits the subscript of c_{11}, c_{1W} or c_{HW} in two, where the drawing has such a c_{11}.
void split_joined_indices(std::vector<DrawnLine>& lines) {
  std::vector<std::string> grids;
  const auto split = [&](Formula& name) {
    if (name.operands.size() != 1) return;
    const Formula only = name.operands[0];
    if (only.text == "11" || only.text == "00") grids.push_back(name.text);
    if (!contains(grids, name.text)) return;
    if (only.is("*")) name.operands = only.operands;
    if (only.text.size() != 2 || !only.operands.empty()) return;
    name.operands.clear();
    for (const char c : only.text)
      name.operands.push_back({std::isdigit(c) != 0 ? Formula::kNumber : Formula::kName, {c}});
  };
  for (DrawnLine& line : lines) {
    for (Drawn& drawn : line.names) {
      split(drawn.first);
      if (drawn.last) split(*drawn.last);
    }
  }
}

// Within a repeat, a name's first subscript is its row's.
std::optional<Row> row_of(const DrawnLine& line, bool in_repeat) {
  Row row{.code = line.code};
  for (const Drawn& drawn : line.names) {
    Formula name = drawn.first;
    Slot slot{.glued = drawn.glued};
    if (drawn.last) {
      const auto extent = extent_between(name, *drawn.last);
      if (!extent) return std::nullopt;
      slot.count = extent->count;
      slot.first = extent->first;
      name.operands.pop_back();
    }
    const bool by_row = !name.operands.empty() &&
                        (in_repeat || name.operands[0].text == "i" || name.operands[0].text == "q");
    if (by_row) name.operands.erase(name.operands.begin());
    slot.name = full_name(name);
    if (slot.name.empty()) return std::nullopt;
    row.slots.push_back(std::move(slot));
  }
  return row;
}

// Replaces the lines before the dots at `dots` with their repeat. Returns where that ends.
std::optional<size_t> fold_repeat(const std::vector<DrawnLine>& lines, size_t dots, size_t& start,
                                  Row& repeat) {
  size_t after = dots;
  while (after < lines.size() && lines[after].is_dots()) ++after;
  for (size_t period = 1; period <= dots - start && after + period <= lines.size(); ++period) {
    const auto matches = [&](size_t at) {
      return std::equal(&lines[after], &lines[after] + period, &lines[at],
                        [](auto& a, auto& b) { return a.is_like(b); });
    };
    if (!matches(dots - period) || lines[after].names.empty()) continue;
    size_t top = dots - period;
    while (top >= start + period && matches(top - period)) top -= period;
    size_t bottom = after;
    while (bottom + 2 * period <= lines.size() && matches(bottom + period) &&
           lines[bottom + period].names[0].first != lines[top].names[0].first)
      bottom += period;
    const auto extent = extent_between(lines[top].names[0].first, lines[bottom].names[0].first);
    if (!extent) return std::nullopt;
    repeat = {.kind = Row::kRepeat, .count = extent->count, .first = extent->first};
    for (size_t i = 0; i < period; ++i) {
      std::optional<Row> row = row_of(lines[top + i], true);
      if (!row) return std::nullopt;
      repeat.rows.push_back(std::move(*row));
    }
    start = top;
    return bottom + period;
  }
  return std::nullopt;
}

std::optional<std::vector<Row>> rows_of(const std::vector<Lexemes>& drawing) {
  if (drawing.size() > kMostTemplateLines) return std::nullopt;
  const bool has_dots = std::ranges::any_of(drawing, [](const Lexemes& line) {
    return std::ranges::any_of(line, [](auto& next) { return next.is("...") || next.is(":"); });
  });
  std::vector<DrawnLine> lines;
  for (const Lexemes& line : drawing) {
    std::optional<DrawnLine> drawn = drawn_line(line, has_dots);
    if (!drawn) return std::nullopt;
    lines.push_back(std::move(*drawn));
  }
  split_joined_indices(lines);
  std::vector<Row> rows;
  for (size_t done = 0; done < lines.size();) {
    const size_t dots =
        std::find_if(lines.begin() + done, lines.end(), std::mem_fn(&DrawnLine::is_dots)) -
        lines.begin();
    size_t start = done;
    Row repeat;
    const auto end = dots < lines.size() ? fold_repeat(lines, dots, start, repeat) : dots;
    if (!end) return std::nullopt;
    for (; done < (dots < lines.size() ? start : dots); ++done) {
      std::optional<Row> row = row_of(lines[done], false);
      if (!row) return std::nullopt;
      rows.push_back(std::move(*row));
    }
    if (dots < lines.size()) rows.push_back(std::move(repeat));
    done = *end;
  }
  return rows;
}

// Puts the later drawings in place of a line that only says "case" or "query".
bool spell_out(std::vector<Row>& rows, std::span<const std::vector<Row>>& later) {
  static const Pattern placeholder("(?i)(test)?_?case|test|query|queries|event|operation|op|q.ery");
  for (Row& row : rows) {
    if (row.kind != Row::kRepeat) continue;
    const std::vector<Slot>& slots = row.rows[0].slots;
    if (row.rows.size() != 1 || slots.size() != 1 || !placeholder.matches_whole(slots[0].name))
      continue;
    if (later.empty()) return false;
    if (later[0][0].code.empty()) {
      row.rows = later[0];
      later = later.subspan(1);
      if (!spell_out(row.rows, later)) return false;
      continue;
    }
    row.rows = {{.kind = Row::kForms}};
    for (; !later.empty() && !later[0][0].code.empty(); later = later.subspan(1))
      std::ranges::copy(later[0], std::back_inserter(row.rows[0].rows));
  }
  return true;
}

}  // namespace

bool is_template_line(const Lexemes& line) {
  const std::optional<DrawnLine> drawn = drawn_line(line, false);
  if (drawn && !line.back().is(".")) return line[0].kind != Lexeme::kWord || !drawn->names.empty();
  return line.size() == 1 && drawn;
}

std::vector<Row> template_of(const std::vector<std::vector<Lexemes>>& drawings) {
  std::vector<std::vector<Row>> parts;
  for (const std::vector<Lexemes>& drawing : drawings) {
    std::optional<std::vector<Row>> rows = rows_of(drawing);
    if (!rows || rows->empty()) return {};
    parts.push_back(std::move(*rows));
  }
  if (parts.empty()) return {};
  std::vector<Row> rows = parts[0];
  std::span<const std::vector<Row>> later = std::span(parts).subspan(1);
  if (!spell_out(rows, later)) return {};
  // "Then T tests follow, each of this form."
  if (later.size() == 1 && !rows.back().slots.empty()) {
    const Formula count = Formula::name(rows.back().slots.back().name);
    rows.push_back({.kind = Row::kRepeat, .count = count, .rows = later[0]});
  }
  return rows;
}

std::optional<Row> form_of(const Lexemes& line) {
  const std::optional<DrawnLine> drawn = drawn_line(line, false);
  return drawn && !drawn->code.empty() ? row_of(*drawn, false) : std::nullopt;
}

}  // namespace grader::statement
