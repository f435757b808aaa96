#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// A layout says which lines an input has and what counts them, and nothing of their values.
namespace grader::infer {

struct Token {
  std::string_view text;
  std::optional<int64_t> integer;
  // A whole number of any length, or a decimal.
  bool numeric = false;
};

struct Line {
  std::string_view text;
  std::vector<Token> tokens;
};

// The lines that are not blank. They point into `text`.
using Sample = std::vector<Line>;
Sample sample_of(std::string_view text);
Token token_of(std::string_view text);

// The single values of a layout are numbered in order. This holds the latest token of each.
using Known = std::vector<const Token*>;

struct Count {
  enum Form {
    kAbsent,
    kFree,  // To the end of the line, the end of the input or a terminator.
    kConstant,
    kValue,
    kOneLess,
    kOneMore,
    kTwice,
    kPowerOfTwo,
    kProduct,
    kSum
  };
  Form form = kAbsent;
  // The values that it is made from, or -1.
  int first = -1;
  int second = -1;
  int64_t constant = 0;

  std::optional<int64_t> in(const Known& known) const;
  bool uses(int value) const { return first == value || second == value; }
};

struct Step {
  enum Kind {
    kLine,   // Single values, then an array unless the count is absent.
    kText,   // Words with spaces.
    kForms,  // A line whose first word says how many follow.
    kRepeat,
    kEnd  // Of the innermost repeat.
  };
  Kind kind = kLine;
  Count count;
  int first_value = 0;
  int singles = 0;
  // For a repeat: the index of its end, or 0 while it has none, and its terminator if any.
  size_t end = 0;
  const Line* until = nullptr;
  // Of its array or text, if it has been given one, and the number of the array's first item.
  std::string name;
  int64_t first = 1;
};

struct Layout {
  std::vector<Step> steps;
  int values = 0;
  // How unlikely it is: roughly the length of its explanation of the samples.
  double cost = 0;
  // Those that have been given: by single value, and for the values after a form's first word, by
  // that word and their number.
  std::vector<std::string> names;
  std::map<std::pair<std::string, size_t>, std::vector<std::string>> form_names;

  bool counts_with(int value) const;
};

// One line that a step read, or one run of a repeat.
struct Row {
  const Line* line = nullptr;
  Known known;
  // Rows of the same run of a repeat share this.
  int run = 0;
  int64_t repetitions = 0;
};
using Rows = std::vector<Row>;

// How far a layout, which may be unfinished, gets through the samples.
struct Reading {
  struct Stop {
    const Sample* sample;
    size_t line;
    Known known;
  };
  // Where the steps ran out, for each sample that got so far.
  std::vector<Stop> stops;
  // What the layout leaves unexplained, on the scale of its cost.
  double surprise = 0;
  // By step, if asked for.
  std::vector<Rows> rows;
};

// Nothing if a sample contradicts the layout.
std::optional<Reading> read_samples(const Layout& layout, const std::vector<Sample>& samples,
                                    bool keep_rows);

// Layouts that read every sample to its end, the cheapest first.
std::vector<Layout> find_layouts(const std::vector<Sample>& samples);

}  // namespace grader::infer
