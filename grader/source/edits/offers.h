#pragma once

#include <functional>
#include <string>
#include <vector>

#include "grader/source/edits/hints.h"
#include "grader/source/syntax/literals.h"

namespace grader::source::editing {

using Kind = Edit::Kind;
using Parts = std::vector<Replacement>;

// What a rule says of its edit. The cost is before any surcharge or hint.
struct Price {
  Kind kind;
  double cost;
  bool silences = false;
  bool for_speed = false;
};

// Collects edits, and ranks them.
class Offers {
 public:
  Offers(const Code& code, const Hints& given);

  // The parts may come in any order. The token `at` says where the edit is at home.
  void add(Parts parts, size_t at, Price price);
  // Takes one that has its whole cost.
  void adopt(Edit edit) { edits_.push_back(std::move(edit)); }
  // Replaces the tokens [first, last), here alone and also wherever the same is offered.
  void replace(size_t first, size_t last, std::string_view text, Price price);
  void replace(size_t at, std::string_view text, Price price) { replace(at, at + 1, text, price); }
  void respell(const Literal& literal, double cost) {
    replace(literal.token, literal.spelling(), {kText, cost});
  }
  // Replaces a word by each that it can be swapped for and that fits, at that weight more.
  void swap(size_t at, const std::vector<Swap>& swaps, Price price,
            const std::function<bool(std::string_view)>& fits = nullptr);
  // Replaces an expression by one of this binding, in brackets if its place needs them.
  void rewrite(const Expression& e, std::string_view text, Binding binding, Price price);
  // Puts `e` at the `@` of a pattern.
  void wrap(const Expression& e, std::string_view pattern, Price price);
  // Rewrites `e` as `e sign term`, for a sign of a sum or a product.
  void extend(const Expression& e, std::string_view sign, std::string_view term, Price price);
  void keep_only(const Expression& e, const Expression& part, Price price) {
    rewrite(e, code_.text(part), part.binding, price);
  }
  // Rewrites `e` as the lesser of two values, and as the greater.
  void choose_between(const Expression& e, std::string_view one, std::string_view other,
                      double cost);

  Replacement over(size_t first, size_t last, std::string_view text) const {
    return {code_.tokens[first].begin, code_.tokens[last - 1].end(), std::string(text)};
  }

  Replacement over(size_t at, std::string_view text) const { return over(at, at + 1, text); }

  // Cheapest first, and no two with the same result.
  std::vector<Edit> ranked() &&;

  const Hints& hints;
  const LanguageWeights& weights;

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
  // For each statement, what an edit costs extra there.
  std::vector<double> surcharges_;
  std::vector<Edit> edits_;
  std::vector<Repeatable> repeatable_;
};

// The rules, by job.
void offer_operators(const Code& code, Offers& offers);
void offer_conditions(const Code& code, Offers& offers);
void offer_constants(const Code& code, Offers& offers);
void offer_arithmetic(const Code& code, Offers& offers);
void offer_names(const Code& code, Offers& offers);
void offer_expressions(const Code& code, Offers& offers);
void offer_cures(const Code& code, Offers& offers);
void offer_calls(const Code& code, Offers& offers);
void offer_types(const Code& code, Offers& offers);
void offer_text(const Code& code, Offers& offers);
void offer_expected_text(const Code& code, Offers& offers);
void offer_separators(const Code& code, Offers& offers);
void offer_statements(const Code& code, Offers& offers);
void offer_moves(const Code& code, Offers& offers);

}  // namespace grader::source::editing
