#include "grader/infer/sketch.h"

#include <algorithm>
#include <map>
#include <set>

#include "grader/base/text.h"
#include "grader/infer/conditions.h"
#include "grader/infer/structures.h"

namespace grader::infer {
namespace {

std::map<std::string_view, Rows> by_first_word(const Rows& rows) {
  std::map<std::string_view, Rows> forms;
  for (const Row& row : rows) forms[row.line->tokens[0].text].push_back(row);
  return forms;
}

// Whether lines of one width start with a code, so that what follows may differ in meaning.
bool starts_with_code(const Rows& rows, size_t least_width = 3) {
  const auto forms = by_first_word(rows);
  const size_t width = rows[0].line->tokens.size();
  if (width < 2 || forms.size() < 2 || forms.size() > 4 || rows.size() < forms.size() + 2)
    return false;
  return std::ranges::all_of(rows, [&](const Row& row) {
    const Token& code = row.line->tokens[0];
    return !code.numeric ||
           (width >= least_width && code.integer >= 0 && code.integer <= std::ssize(forms));
  });
}

class Sketcher {
 public:
  Sketcher(const Layout& layout, const std::vector<Rows>& rows)
      : layout_(layout), rows_(rows), names_(layout.values) {
    taken_.insert(layout.names.begin(), layout.names.end());
    for (const Step& step : layout.steps) taken_.insert(step.name);
    for (const auto& [form, names] : layout.form_names) taken_.insert(names.begin(), names.end());
  }

  // The lines from step `index` to the end of its block.
  std::vector<Part> block(size_t index, Context context) {
    std::vector<Part> lines;
    for (; index < layout_.steps.size() && layout_.steps[index].kind != Step::kEnd; ++index) {
      const Step& step = layout_.steps[index];
      if (step.kind == Step::kRepeat) {
        lines.push_back(repeat(index, context));
        index = step.end;
      } else if (step.kind == Step::kText) {
        lines.push_back(text(step, rows_[index], context));
      } else if (step.kind == Step::kForms) {
        lines.push_back(forms(rows_[index], context));
      } else {
        lines.push_back(line(step, rows_[index], context));
      }
    }
    return lines;
  }

  double credit() const { return credit_; }

 private:
  // The first of the words that is not taken, with a number if need be.
  std::string free_name(std::string_view choices) const {
    for (int round = 1;; ++round) {
      for (const std::string_view choice : split_tokens(choices)) {
        std::string word = std::string(choice) + (round > 1 ? std::to_string(round) : "");
        if (!taken_.contains(word)) return word;
      }
    }
  }

  std::string name_or(const std::string& given, std::string_view choices) const {
    return given.empty() ? free_name(choices) : given;
  }

  // Empty where none is given.
  std::vector<std::string> given_names(const Step& step) const {
    if (layout_.names.empty()) return std::vector<std::string>(step.singles);
    const auto first = layout_.names.begin() + step.first_value;
    return {first, first + step.singles};
  }

  // Gives the part the name of the context's subject, which is then taken.
  Part named(Part part, const Context& context) {
    part.name = *taken_.insert(context.subject).first;
    return part;
  }

  static Part line_of(Part only) { return {.shape = Part::kLine, .parts = {std::move(only)}}; }

  Length length_of(const Count& count) const {
    if (count.form == Count::kConstant)
      return {.text = std::to_string(count.constant), .is_constant = true};
    if (count.first < 0) return {};
    const std::string& first = names_[count.first];
    switch (count.form) {
      case Count::kOneLess:
        return {first + "-1", first};
      case Count::kOneMore:
        return {first + "+1"};
      case Count::kTwice:
        return {"2*" + first};
      case Count::kPowerOfTwo:
        return {"2^" + first};
      case Count::kProduct:
        return {first + "*" + names_[count.second]};
      case Count::kSum:
        return {first + "+" + names_[count.second]};
      default:
        return {first};
    }
  }

  // Whether `holds` for some later step that can name the value.
  template <typename Holds>
  bool in_scope_of(int value, Holds holds) const {
    size_t index = 0;
    while (layout_.steps[index].first_value + layout_.steps[index].singles <= value) ++index;
    for (int depth = 0; ++index < layout_.steps.size() && depth >= 0;) {
      const Step::Kind kind = layout_.steps[index].kind;
      depth += kind == Step::kRepeat ? 1 : kind == Step::kEnd ? -1 : 0;
      if (holds(index)) return true;
    }
    return false;
  }

  // Whether the step is a repeat of one line of single values.
  bool is_table(size_t index) const {
    if (layout_.steps[index].end != index + 2) return false;
    const Step& body = layout_.steps[index + 1];
    return body.kind == Step::kLine && body.count.form == Count::kAbsent;
  }

  Role role_of(int value) {
    const Context only{.variables = {{.name = "n", .value = value}}};
    const bool measures_string = in_scope_of(value, [&](size_t index) {
      if (layout_.steps[index].singles != 1) return false;
      const Column column = column_of(rows_[index], 0);
      return announced_length(column, only) && holds_strings(column, only);
    });
    const bool counts_nodes = in_scope_of(value, [&](size_t index) {
      return is_table(index) && layout_.steps[index].count.first == value + 1 &&
             guess_graph(rows_[index + 1], {"m"}, only);
    });
    credit_ += measures_string || counts_nodes ? 1 : 0;
    Role role{.is_count = layout_.counts_with(value) || measures_string || counts_nodes,
              .least = counts_nodes ? 2 : 1};
    for (const Step& step : layout_.steps) {
      if (step.count.first == value && step.count.form == Count::kOneLess) role.least = 2;
      if (step.count.first == value && step.count.form == Count::kPowerOfTwo) role.most = 6;
    }
    return role;
  }

  // Whether the first two values of the line could be the sides of a rectangle.
  static bool are_sides(const Rows& rows, const Context& context) {
    const auto is_side = [](const Token& token) {
      return token.integer > 0 && token.integer <= 1000;
    };
    return std::ranges::count_if(context.variables, &Variable::is_neighbour) == 2 &&
           std::ranges::all_of(rows, [&](const Row& row) {
             return is_side(row.line->tokens[0]) && is_side(row.line->tokens[1]);
           });
  }

  // Adds the tokens from `from` on to a line, one for each name that is given or empty. They are
  // the layout's single values from `first_value` on, unless that is negative.
  void add_singles(Part& line, const Rows& rows, int from, const std::vector<std::string>& given,
                   int first_value, Context& context) {
    const int to = from + static_cast<int>(given.size());
    for (int i = from; i < to; ++i) {
      const Column column = column_of(rows, i);
      context.subject = given[i - from];
      const int value = first_value < 0 ? -1 : first_value + i;
      const bool whole = holds_integers(column) && !holds_strings(column, context);
      const bool counts = value >= 0 && layout_.counts_with(value);
      Role role = value >= 0 && (whole || counts) ? role_of(value) : Role{};
      role.leaves_room = i + 1 < to && std::ranges::all_of(rows, [&](const Row& row) {
                           return row.line->tokens[i].integer < row.line->tokens[i + 1].integer;
                         });
      const std::string word = name_or(given[i - from], role.is_count ? "n m k q"
                                                        : rows[0].line->tokens[i].numeric ? "x y z"
                                                                                          : "s");
      context.subject = word;
      line.parts.push_back(named(guess_single(column, context, role), context));
      if (line.parts.back().shape == Part::kString && !announced_length(column, context) &&
          to - from == 1)
        context.variables.push_back({.name = "len(" + word + ")",
                                     .value = value,
                                     .position = i,
                                     .is_count = true,
                                     .is_neighbour = true,
                                     .is_length = true});
      if (value >= 0) names_[value] = word;
      if (whole || counts) context.variables.push_back({word, value, i, role.is_count, true});
      if (value > 0 && i == 1 && (value == 1 || role.is_count) && are_sides(rows, context)) {
        context.variables.push_back(
            {.name = names_[value - 1] + "*" + word,
             .value = value - 1,
             .is_count = role.is_count && context.variables.rbegin()[1].is_count,
             .times = value});
      }
    }
  }

  Part line(const Step& step, const Rows& rows, Context& context) {
    Part part{Part::kLine};
    add_singles(part, rows, 0, given_names(step), step.first_value, context);
    add_line_conditions(part, rows, context);
    if (step.count.form != Count::kAbsent) {
      const Column column = column_of(rows, step.singles, SIZE_MAX);
      context.subject = name_or(step.name, "a b c");
      part.parts.push_back(named(guess_array(column, length_of(step.count), context), context));
      part.parts.back().first = step.first;
      std::vector<const Row*> places;
      for (const Row& row : rows) places.push_back(&row);
      add_item_condition(part, column, context);
      if (part.parts.back().shape == Part::kArray)
        add_total(part, lists_of(column), places, context);
      // A 1 or a 2 before that many values is more likely a code than a count.
      if (step.singles > 0 && step.count.first == step.first_value && rows.size() > 2 &&
          starts_with_code(rows, 0) && by_first_word(rows).size() == 2)
        credit_ -= 2.5;
    }
    for (Variable& variable : context.variables) variable.is_neighbour = false;
    return part;
  }

  Part text(const Step& step, const Rows& rows, Context& context) {
    // Lines that all have as many words are more likely fields.
    const auto is_as_wide = [&](const Row& row) {
      return row.line->tokens.size() == rows[0].line->tokens.size();
    };
    if (rows.size() > 1 && std::ranges::all_of(rows, is_as_wide)) credit_ -= 2.5;
    context.subject = name_or(step.name, "line");
    return line_of(named(guess_text(rows, context), context));
  }

  Part forms(const Rows& rows, Context outer) {
    outer.subject = free_name("query");
    Part either = named({Part::kEither}, outer);
    for (const auto& [word, form] : by_first_word(rows)) {
      Context context = outer;
      context.subject = free_name("kind");
      Part line = line_of(named({.shape = Part::kLiteral, .literal = std::string(word)}, context));
      const size_t width = form[0].line->tokens.size() - 1;
      const auto given = layout_.form_names.find({std::string(word), width});
      add_singles(
          line, form, 1,
          given == layout_.form_names.end() ? std::vector<std::string>(width) : given->second, -1,
          context);
      either.parts.push_back(std::move(line));
    }
    return either;
  }

  // A repeat of one line as a graph or a grid, if it is one.
  std::optional<Part> table(const Step& body, const Rows& rows, const Length& count,
                            Context context) {
    const bool has_array = body.count.form != Count::kAbsent;
    if (!has_array && !starts_with_small_code(rows)) {
      context.subject = free_name("edges");
      auto graph = guess_graph(rows, count, context);
      if (graph && context.keeps(graph->rules[0])) {
        // Claims may be about its columns, which then need their plain names.
        if (!layout_.names.empty()) name_columns(*graph, body, rows, context);
        credit_ += graph->shape == Part::kTree ? 1 : 0;
        return named(*graph, context);
      }
    }
    if (body.singles != (has_array ? 0 : 1) || body.count.form == Count::kFree) return std::nullopt;
    context.subject = name_or(has_array ? body.name : given_names(body)[0], "board");
    const auto grid = guess_grid(rows, count, length_of(body.count), context);
    return grid ? std::optional(named(*grid, context)) : std::nullopt;
  }

  void name_columns(Part& graph, const Step& body, const Rows& rows, Context context) {
    Part line{Part::kLine};
    add_singles(line, rows, 0, given_names(body), body.first_value, context);
    graph.ends = {line.parts[0].name, line.parts[1].name};
    if (!graph.parts.empty()) graph.parts[0].name = line.parts[2].name;
  }

  static bool starts_with_small_code(const Rows& rows) {
    return starts_with_code(rows) && by_first_word(rows).size() == 2 && rows.size() > 5;
  }

  Part repeat(size_t index, Context context) {
    const Step& step = layout_.steps[index];
    const Step& body = layout_.steps[index + 1];
    const Rows& rows = rows_[index + 1];
    const bool one_line = step.end == index + 2 && body.kind == Step::kLine;
    const Length count = length_of(step.count);
    if (one_line && !count.text.empty()) {
      if (const auto whole = table(body, rows, count, context)) return line_of(*whole);
    }
    std::vector<int64_t> repetitions;
    for (const Row& run : rows_[index]) repetitions.push_back(run.repetitions);
    const auto [fewest, most] = std::ranges::minmax(repetitions);
    if (most == 1 && index != 1 && step.until == nullptr) credit_ -= 0.4;
    // Some arithmetic fits any one small count.
    if (step.count.form > Count::kOneLess && fewest == most && most <= 4) credit_ -= 1.5;
    context.subject = free_name(step.end == index + 2 ? "rows" : "cases");
    Part part = named({Part::kRepeat, count.text}, context);
    if (count.text.empty()) add_free_length(part, repetitions, context);
    for (Variable& variable : context.variables)
      variable.counts_block = variable.name == count.text;
    // The number of tests says nothing about what is in one.
    if (index == 1 && step.end > index + 2 && layout_.steps[0].singles == 1 &&
        step.end + 1 == layout_.steps.size())
      std::erase_if(context.variables,
                    [](const Variable& variable) { return variable.counts_block; });
    if (step.until != nullptr)
      context.state(part, {Rule::kTerminator, {join_tokens(*step.until)}, repetitions.size()});
    if (one_line && body.count.form == Count::kAbsent && starts_with_code(rows) &&
        given_names(body).back().empty() && context.offer(part, {Rule::kForms, {}, rows.size()})) {
      part.parts = {forms(rows, context)};
      return part;
    }
    part.parts = block(index + 1, context);
    if (!is_table(index) || context.tier < Tier::kRows) return part;
    const auto first = names_.begin() + body.first_value;
    add_row_rules(part, rows, {first, first + body.singles}, context);
    std::vector<const Row*> runs;
    for (const Row& run : rows_[index]) {
      if (run.repetitions > 0) runs.push_back(&run);
    }
    // In a single table of several columns, one total often fits by chance.
    for (int i = 0; i < body.singles && (body.singles == 1 || runs.size() > 1); ++i) {
      context.subject = part.name + "." + first[i];
      add_total(part, lists_down(rows, i), runs, context);
    }
    return part;
  }

  static std::string join_tokens(const Line& line) {
    std::vector<std::string> words;
    for (const Token& token : line.tokens) words.emplace_back(token.text);
    return join(words, " ");
  }

  const Layout& layout_;
  const std::vector<Rows>& rows_;
  // By single value.
  std::vector<std::string> names_;
  std::set<std::string> taken_;
  double credit_ = 0;
};

}  // namespace

Sketch sketch_of(const Layout& layout, const std::vector<Rows>& rows, const Context& context) {
  Sketcher sketcher(layout, rows);
  return {sketcher.block(0, context), sketcher.credit()};
}

}  // namespace grader::infer
