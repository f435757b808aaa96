#pragma once

#include "grader/infer/stated/values.h"

namespace grader::infer {

// Writes one instance of a claim in the description language.
class Speller {
 public:
  Speller(const Values& values, const Values::Instance& instance);

  // The last value that the claim names. Null if it names none.
  const Value* latest() const { return latest_; }
  const Value* value_of(const Formula& name) const;
  // Whether the name stands for each item of its value, or for all of a single one.
  bool is_general(const Formula& name) const;
  // The text or list that this is the length of, if it is one.
  const Value* measured_by(const Formula& formula) const;

  // The array or the repeat whose positions an index that stands alone counts, if any.
  Part* counted_by(const Formula& index) const;
  // Whether it relates any two rows of one table, as L_i < R_j does.
  bool spans_rows(const Formula& formula) const;

  // As a bound on the latest value sees it. Nothing if only a condition can say it.
  std::optional<Atom> atom_of(const Formula& formula);

  // Adds the claim as a condition, and says whether it could.
  bool require(const Formula& condition, Source source);

 private:
  std::optional<std::string> spelled(const Formula& formula);
  std::optional<std::string> spelled_call(const Formula& formula);
  std::optional<std::string> spelled_name(const Formula& name);
  std::optional<std::string> subscript(const Formula& index, const std::string& length,
                                       int64_t first);
  std::optional<std::string> looped(std::string_view function, const Formula& body);
  std::string list_of(const Value& value) const;

  struct Loop {
    std::string length;
    int64_t first = 1;
    int64_t lowest_shift = 0;
    int64_t highest_shift = 0;
  };

  const Values& values_;
  const Part* form_;
  const Value* latest_ = nullptr;
  // The block in which the text is to stand.
  std::vector<Part*> home_;
  std::map<std::string, Loop> loops_;
};

}  // namespace grader::infer
