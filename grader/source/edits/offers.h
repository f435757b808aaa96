#pragma once

#include <string>
#include <vector>

#include "grader/source/edit.h"
#include "grader/source/edits/code.h"
#include "grader/source/edits/hints.h"

namespace grader::source::editing {

using Kind = Edit::Kind;
using Parts = std::vector<Replacement>;

// What a rule says of its edit. The cost is before any surcharge or hint.
struct Price {
  Kind kind;
  double cost;
  bool silences = false;
};

// Collects edits, and ranks them.
class Offers {
 public:
  Offers(const Code& code, const Hints& hints) : code_(code), hints_(hints) {}

  // The parts may come in any order. The token `at` says where the edit is at home.
  void add(Parts parts, size_t at, Price price);
  // Replaces the tokens [first, last), here alone and also wherever the same is offered.
  void replace(size_t first, size_t last, std::string text, Price price);
  void replace(size_t at, std::string text, Price price) {
    replace(at, at + 1, std::move(text), price);
  }
  // Replaces an expression by one of this binding, in brackets if its place needs them.
  void rewrite(const Expression& e, std::string text, Binding binding, Price price);

  Replacement over(size_t first, size_t last, std::string text) const {
    return {code_.tokens[first].begin, code_.tokens[last - 1].end(), std::move(text)};
  }

  // Cheapest first, and no two with the same result.
  std::vector<Edit> ranked() &&;

 private:
  struct Repeatable {
    size_t edit;
    size_t first;
    size_t last;
  };

  using Group = std::vector<const Repeatable*>;

  // Returns whether there are any and they are apart.
  static bool put_in_order(Parts& parts);
  void add_copies();
  void add_pairs();
  // One edit for the group, at its mean cost and `extra`.
  void add_together(const Group& group, double extra);
  bool needs_own_compile(const Edit& edit) const;

  const Code& code_;
  const Hints& hints_;
  std::vector<Edit> edits_;
  std::vector<Repeatable> repeatable_;
};

// The rules, by job.
void offer_operators(const Code& code, Offers& offers);
void offer_conditions(const Code& code, Offers& offers);
void offer_constants(const Code& code, Offers& offers);
void offer_arithmetic(const Code& code, const Hints& hints, Offers& offers);
void offer_names(const Code& code, Offers& offers);
void offer_calls(const Code& code, const Hints& hints, Offers& offers);
void offer_types(const Code& code, Offers& offers);
void offer_text(const Code& code, const Hints& hints, Offers& offers);
void offer_expected_text(const Code& code, const Hints& hints, Offers& offers);
void offer_separators(const Code& code, const Hints& hints, Offers& offers);
void offer_statements(const Code& code, const Hints& hints, Offers& offers);
void offer_moves(const Code& code, Offers& offers);

}  // namespace grader::source::editing
