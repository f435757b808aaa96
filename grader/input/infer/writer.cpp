#include "grader/input/infer/writer.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "grader/base/text.h"
#include "grader/input/infer/conditions.h"
#include "grader/input/infer/structures.h"

namespace grader::input::inference {
namespace {

using Lines = std::vector<std::string>;

std::string commented(const Guess& guess) {
  return guess.yaml + (guess.notes.empty() ? "" : "  # guess: " + join(guess.notes, "; "));
}

// Appends `lines` with `first` before the first of them, and as many spaces before the others.
void nest(Lines& into, std::string_view first, const Lines& lines) {
  for (size_t i = 0; i < lines.size(); ++i)
    into.push_back((i == 0 ? std::string(first) : std::string(first.size(), ' ')) + lines[i]);
}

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

class DescriptionWriter {
 public:
  DescriptionWriter(const Layout& layout, const std::vector<Rows>& rows)
      : layout_(layout), rows_(rows), names_(layout.values) {}

  // The lines from step `index` to the end of its block.
  Lines block(size_t index, Context context) {
    Lines lines;
    for (; index < layout_.steps.size() && layout_.steps[index].kind != Step::kEnd; ++index) {
      const Step& step = layout_.steps[index];
      if (step.kind == Step::kRepeat) {
        nest(lines, "", repeat(index, context));
        index = step.end;
      } else if (step.kind == Step::kText) {
        lines.push_back("- " + text(rows_[index], context));
      } else if (step.kind == Step::kForms) {
        nest(lines, "- ", forms(rows_[index], context));
      } else {
        nest(lines, "", line(step, rows_[index], context));
      }
    }
    return lines;
  }

  double evidence() const { return evidence_; }

 private:
  static std::string entry(const std::string& name, const Guess& guess) {
    return name + ": " + commented(guess);
  }

  // The first of the words that is not taken, with a number if need be.
  std::string name(std::string_view choices) {
    for (int round = 1;; ++round) {
      for (const std::string_view choice : split_tokens(choices)) {
        std::string word = std::string(choice) + (round > 1 ? std::to_string(round) : "");
        if (taken_.insert(word).second) return word;
      }
    }
  }

  // Empty if there is no count.
  std::string expression(const Count& count) const {
    if (count.form == Count::kConstant) return std::to_string(count.constant);
    if (count.first < 0) return "";
    const std::string& first = names_[count.first];
    switch (count.form) {
      case Count::kOneLess:
        return first + "-1";
      case Count::kOneMore:
        return first + "+1";
      case Count::kTwice:
        return "2*" + first;
      case Count::kPowerOfTwo:
        return "2^" + first;
      case Count::kProduct:
        return first + "*" + names_[count.second];
      case Count::kSum:
        return first + "+" + names_[count.second];
      default:
        return first;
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
             guess_graph(rows_[index + 1], "m", only);
    });
    evidence_ += measures_string || counts_nodes ? 1 : 0;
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

  // The entries for the tokens `from` to `to` of a line. They are the layout's single values from
  // `first_value` on, unless that is negative.
  Lines singles(const Rows& rows, int from, int to, int first_value, Context& context) {
    Lines entries;
    for (int i = from; i < to; ++i) {
      const Column column = column_of(rows, i);
      const int value = first_value < 0 ? -1 : first_value + i;
      const bool whole = holds_integers(column) && !holds_strings(column, context);
      const bool counts = value >= 0 && layout_.counts_with(value);
      Role role = value >= 0 && (whole || counts) ? role_of(value) : Role{};
      role.leaves_room = i + 1 < to && std::ranges::all_of(rows, [&](const Row& row) {
                           return row.line->tokens[i].integer < row.line->tokens[i + 1].integer;
                         });
      const std::string word = name(role.is_count                     ? "n m k q"
                                    : rows[0].line->tokens[i].numeric ? "x y z"
                                                                      : "s");
      role.name = word;
      const Guess guess = guess_single(column, context, role);
      entries.push_back(entry(word, guess));
      if (guess.yaml.starts_with("{string") && !announced_length(column, context) && to - from == 1)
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
    return entries;
  }

  static void require(Lines& lines, const std::vector<Guess>& conditions, const Context& context) {
    if (context.rules < Rules::kConditions) return;
    for (const Guess& condition : conditions) lines.push_back("- " + entry("require", condition));
  }

  Lines line(const Step& step, const Rows& rows, Context& context) {
    Lines entries = singles(rows, 0, step.singles, step.first_value, context);
    Lines conditions;
    require(conditions, conditions_on_line(rows, context), context);
    if (step.count.form != Count::kAbsent) {
      const Column column = column_of(rows, step.singles, SIZE_MAX);
      const std::string word = name("a b c");
      const Guess array = guess_array(column, expression(step.count), context);
      entries.push_back(entry(word, array));
      std::vector<const Row*> places;
      for (const Row& row : rows) places.push_back(&row);
      require(conditions, condition_on_items(column, word), context);
      if (array.yaml.starts_with("{array"))
        require(conditions, condition_on_total(lists_of(column), places, word, context), context);
      // A 1 or a 2 before that many values is more likely a code than a count.
      if (step.singles > 0 && step.count.first == step.first_value && rows.size() > 2 &&
          starts_with_code(rows, 0) && by_first_word(rows).size() == 2)
        evidence_ -= 2.5;
    }
    Lines lines;
    nest(lines, "- ", entries);
    nest(lines, "", conditions);
    for (Variable& variable : context.variables) variable.is_neighbour = false;
    return lines;
  }

  std::string text(const Rows& rows, const Context& context) {
    // Lines that all have as many words are more likely fields.
    const auto is_as_wide = [&](const Row& row) {
      return row.line->tokens.size() == rows[0].line->tokens.size();
    };
    if (rows.size() > 1 && std::ranges::all_of(rows, is_as_wide)) evidence_ -= 2.5;
    return entry(name("line"), guess_text(rows, context));
  }

  Lines forms(const Rows& rows, const Context& outer) {
    Lines lines = {name("query") + ":", "  either:  # guess: only the forms in the samples"};
    for (const auto& [word, form] : by_first_word(rows)) {
      Context context = outer;
      Lines entries = {fmt::format("{}: {{one_of: [{}]}}", name("kind"), in_quotes(word))};
      const int width = static_cast<int>(form[0].line->tokens.size());
      nest(entries, "", singles(form, 1, width, -1, context));
      nest(lines, "    - ", entries);
    }
    return lines;
  }

  // A repeat of one line as a graph or a grid, if it is one.
  std::optional<std::string> table(const Step& body, const Rows& rows, const std::string& count,
                                   const Context& context) {
    const bool has_array = body.count.form != Count::kAbsent;
    if (!has_array && context.rules >= Rules::kOfValues && !starts_with_small_code(rows)) {
      if (const auto graph = guess_graph(rows, count, context)) {
        evidence_ += graph->yaml.starts_with("{tree") ? 1 : 0;
        return entry(name("edges"), *graph);
      }
    }
    if (body.singles != (has_array ? 0 : 1) || body.count.form == Count::kFree) return std::nullopt;
    const auto grid = guess_grid(rows, count, expression(body.count), context);
    return grid ? std::optional(entry(name("board"), *grid)) : std::nullopt;
  }

  static bool starts_with_small_code(const Rows& rows) {
    return starts_with_code(rows) && by_first_word(rows).size() == 2 && rows.size() > 5;
  }

  Lines repeat(size_t index, Context context) {
    const Step& step = layout_.steps[index];
    const Step& body = layout_.steps[index + 1];
    const Rows& rows = rows_[index + 1];
    const bool one_line = step.end == index + 2 && body.kind == Step::kLine;
    Guess count{expression(step.count), {}};
    if (one_line && !count.yaml.empty()) {
      if (const auto whole = table(body, rows, count.yaml, context)) return {"- " + *whole};
    }
    std::vector<int64_t> repetitions;
    for (const Row& run : rows_[index]) repetitions.push_back(run.repetitions);
    const auto [fewest, most] = std::ranges::minmax(repetitions);
    if (most == 1 && index != 1 && step.until == nullptr) evidence_ -= 0.4;
    // Some arithmetic fits any one small count.
    if (step.count.form > Count::kOneLess && fewest == most && most <= 4) evidence_ -= 1.5;
    if (count.yaml.empty()) count = {free_length(repetitions, context), {"how many there are"}};
    const std::string word = name(step.end == index + 2 ? "rows" : "cases");
    Lines lines = {word + ":", "  " + entry("repeat", count)};
    Lines conditions;
    for (Variable& variable : context.variables)
      variable.counts_block = variable.name == count.yaml;
    // The number of tests says nothing about what is in one.
    if (index == 1 && step.end > index + 2 && layout_.steps[0].singles == 1 &&
        step.end + 1 == layout_.steps.size())
      std::erase_if(context.variables,
                    [](const Variable& variable) { return variable.counts_block; });
    if (step.until != nullptr) {
      const std::string text = join_tokens(*step.until);
      lines.push_back("  " + entry("until", {in_quotes(text), {"a terminator"}}));
    }
    Lines inner;
    if (one_line && body.count.form == Count::kAbsent && context.rules >= Rules::kOfValues &&
        starts_with_code(rows)) {
      nest(inner, "- ", forms(rows, context));
    } else {
      inner = block(index + 1, context);
      if (is_table(index) && context.rules >= Rules::kAcrossRows) {
        const auto first = names_.begin() + body.first_value;
        for (const Guess& rule : guess_row_rules(rows, {first, first + body.singles}))
          lines.push_back("  " + commented(rule));
        std::vector<const Row*> runs;
        for (const Row& run : rows_[index]) {
          if (run.repetitions > 0) runs.push_back(&run);
        }
        // In a single table of several columns, one total often fits by chance.
        for (int i = 0; i < body.singles && (body.singles == 1 || runs.size() > 1); ++i)
          require(conditions,
                  condition_on_total(lists_down(rows, i), runs, word + "." + first[i], context),
                  context);
      }
    }
    lines.emplace_back("  lines:");
    nest(lines, "    ", inner);
    Lines whole;
    nest(whole, "- ", lines);
    nest(whole, "", conditions);
    return whole;
  }

  static std::string join_tokens(const Line& line) {
    Lines words;
    for (const Token& token : line.tokens) words.emplace_back(token.text);
    return join(words, " ");
  }

  const Layout& layout_;
  const std::vector<Rows>& rows_;
  // By single value.
  std::vector<std::string> names_;
  std::set<std::string> taken_;
  double evidence_ = 0;
};

}  // namespace

Written write_description(const Layout& layout, const std::vector<Rows>& rows, Rules rules,
                          bool beyond) {
  DescriptionWriter writer(layout, rows);
  Lines lines = {"guessed: true  # Check each guess against the statement, then delete this line.",
                 "input:"};
  nest(lines, "  ", writer.block(0, {beyond, rules, {}}));
  return {join(lines, "\n") + "\n", writer.evidence()};
}

}  // namespace grader::input::inference
