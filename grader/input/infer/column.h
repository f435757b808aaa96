#pragma once

#include <span>

#include "grader/input/infer/layout.h"

// Guesses what may stand in one place of a layout from what stands there in the samples.
namespace grader::input::inference {

// What one row has in that place: one token, or the items of an array.
struct Cell {
  std::span<const Token> tokens;
  const Row* row;
};
using Column = std::vector<Cell>;

// An earlier whole number that a range can name.
struct Variable {
  std::string name;
  // It is either a single value of the layout, or only this far along the row's own line.
  int value = -1;
  int position = -1;
  bool is_count = false;
  // Whether it is on the line being described.
  bool is_neighbour = false;
  // Whether it counts the block being described.
  bool counts_block = false;
  // For a product, the other single value.
  int times = -1;
  // Whether it stands for the length of its token.
  bool is_length = false;

  int64_t in(const Row& row) const {
    const Token& token = value >= 0 ? *row.known[value] : row.line->tokens[position];
    if (is_length) return std::ssize(token.text);
    return *token.integer * (times >= 0 ? *row.known[times]->integer : 1);
  }
};

// The later kinds of rule are given up first when a description cannot generate with them.
enum class Rules { kNone, kOfValues, kAcrossRows, kConditions };

struct Context {
  bool beyond = false;
  Rules rules = Rules::kNone;
  std::vector<Variable> variables;
};

// The YAML after a name, and the guesses in it, for a comment.
struct Guess {
  std::string yaml;
  std::vector<std::string> notes;

  // Adds `key: value` to the entries of a mapping that `yaml` lists without its braces.
  void add(std::string_view entry, std::string note = "");
  Guess braced() const { return {"{" + yaml + "}", notes}; }
};

// What a value is used for.
struct Role {
  bool is_count = false;
  // The least and most that it may be widened to, as a count.
  int64_t least = 1;
  int64_t most = INT64_MAX;
  bool is_item = false;
  // The next value of its line is always greater.
  bool leaves_room = false;
  // The names of a value's parts start with this.
  std::string name;
};

std::string in_quotes(std::string_view text);
// Quotes an expression if it could not otherwise stand between braces.
std::string in_braces(const std::string& expression);

// Whole numbers within 64 bits, written in the usual way.
bool holds_integers(const Column& column);
std::vector<int64_t> integers_of(const Cell& cell);
Guess guess_integers(const Column& column, const Context& context, const Role& role);
// The range of a length that no count announces.
std::string free_length(const std::vector<int64_t>& lengths, const Context& context);

// The name of the variable that always equals the tokens' length, or of that less or plus one.
std::optional<std::string> announced_length(const Column& column, const Context& context);
// Numbers or a choice of words, as the `of` of an array takes.
Guess guess_item(const Column& column, const Context& context);
// Whether the tokens are characters that vary one by one, not numbers or a few fixed words.
bool holds_strings(const Column& column, const Context& context);
std::string alphabet_of(std::string characters, const Context& context);
Guess guess_single(const Column& column, const Context& context, const Role& role);
Guess guess_text(const Rows& rows, const Context& context);

}  // namespace grader::input::inference
