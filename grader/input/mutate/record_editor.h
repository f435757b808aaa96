#pragma once

#include "grader/input/mutate/refit.h"
#include "grader/input/mutate/sequence.h"
#include "grader/problem/tracer.h"

namespace grader::input {

// Makes one edit to a record, and says how `refit` should follow it.
class RecordEditor {
 public:
  // `other` is a second record of the same description, or empty.
  RecordEditor(const Fields& fields, Record& record, Record& other, const Hints& hints,
               Random& random);

  Cut vary();
  Cut shrink();
  Cut grow();
  // Any edit, most often one that keeps the size.
  Cut mutate();

 private:
  using Test = bool (*)(const Part&);

  std::vector<Part> those(Test test) const;
  std::vector<Part> companions(const Part& part);
  Material material_for(const Part& part);
  std::vector<int64_t> donor_for(const Part& part);
  void edit_cells(const Part& part, bool raise);
  void edit_edges(FieldValue& graph);
  void reorder_rounds(FieldValue& repeat);
  void splice_round(const Part& repeat);
  void follow_length(const Part& part, size_t before, size_t after);
  Cut resize(const Part& part, int64_t wanted);
  Cut recount();

  std::vector<Part> parts_;
  std::vector<Part> others_;
  const Hints& hints_;
  Random& random_;
};

}  // namespace grader::input
