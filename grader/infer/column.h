#pragma once

#include <span>

#include "grader/infer/layout.h"
#include "grader/infer/part.h"

// Guesses what may stand in one place of a layout from what stands there in the samples.
namespace grader::infer {

// What one row has in that place: one token, or the items of an array.
struct Slice {
  std::span<const Token> tokens;
  const Row* row;
};
using Column = std::vector<Slice>;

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

struct Context {
  Tier tier = Tier::kExtents;
  Choice choice = every_rule;
  std::vector<Variable> variables;
  // The name of the part being described.
  std::string subject;
  Reach reach;
  // Whether the subject is known to be text, and not a number.
  std::function<std::optional<bool>(const std::string& subject, const Column&)> is_text;

  bool keeps(Rule rule) const;
  // Gives the part a rule, whatever the choice.
  void state(Part& part, Rule rule) const;
  // Does so if the rule is chosen, and says whether it was.
  bool offer(Part& part, Rule rule) const;
  // Gives it the extent that was seen or, if that is not chosen, the wider one.
  void offer_extent(Part& part, Rule seen, std::vector<std::string> wider) const;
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
};

// Whole numbers within 64 bits, written in the usual way.
bool holds_integers(const Column& column);
std::vector<int64_t> integers_of(const Slice& slice);
Part guess_integers(const Column& column, const Context& context, const Role& role);
// For a length that no count announces.
void add_free_length(Part& part, const std::vector<int64_t>& lengths, const Context& context);

// The name of the variable that always equals the tokens' length, or of that less or plus one.
std::optional<std::string> announced_length(const Column& column, const Context& context);
// Numbers or a choice of words, as the `of` of an array takes.
Part guess_item(const Column& column, const Context& context);
// Whether the tokens are characters that vary one by one, not numbers or a few fixed words.
bool holds_strings(const Column& column, const Context& context);
// Takes the whole of a-z, A-Z or 0-9 if the characters have at least `enough` of it.
std::string alphabet_of(std::string_view characters, int enough);
void add_alphabet(Part& part, std::string_view characters, const Context& context);
Part guess_single(const Column& column, const Context& context, const Role& role);
Part guess_text(const Rows& rows, const Context& context);

}  // namespace grader::infer
