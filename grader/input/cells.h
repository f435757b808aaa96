#pragma once

#include "grader/input/generate.h"
#include "grader/input/record.h"
#include "grader/input/record_passes.h"
#include "grader/input/small_inputs.h"

namespace grader::input {

// The base of every shape that holds values from a domain. Left as it is, it is one row of them.
struct Cells : Field {
  void read(RecordReader& in, Interval lengths, FieldValue& value) const override {
    const char* start = in.next_place();
    read_row(in, lengths, value);
    check_cells(in, value, start);
  }
  void write(const FieldValue& value, std::string& text) const override {
    write_cells(value, 0, value.cells.size(), text);
  }
  void generate(RecordGenerator& generator, FieldValue& value) const override {
    const int64_t count = generator.choose_length(*this);
    generator.spend(*this, count);
    generate_cells(generator, count, value);
  }
  bool enumerate(RecordEnumerator& walk, FieldValue& value) const override {
    return walk.spend(value.length) && enumerate_cells(walk, value.length, value);
  }
  void repair(RecordRepairer& repairer, FieldValue& value) const override {
    if (repairer.cut.evenly) repairer.thin_out(value.cells, length.high);
    repairer.erase_surplus(value.cells, length.high);
    repair_cells(repairer, value);
  }

  void add_deletions(RecordPlanner& planner, const FieldValue& value) const override {
    if (free_length) planner.add_erasures(value, &FieldValue::cells);
  }
  size_t prefix(std::string_view token, const Scope& scope) const override;
  int64_t nearest_allowed(const FieldValue& value, int64_t cell, int64_t wanted,
                          int64_t& steps) const override;
  bool may_swap(const FieldValue& value, int64_t a, int64_t b) const override {
    return !sorted && !descending && !symmetric && !fixed(value, a) && !fixed(value, b);
  }

 protected:
  int64_t parse_symbol(const std::string& token);
  void parse_exactly(const DescriptionParser& parser);
  void read_cell(RecordReader& in, std::string_view text, Interval range, FieldValue& value) const;
  void read_row(RecordReader& in, Interval lengths, FieldValue& value) const;
  void check_length(RecordReader& in, Interval lengths, int64_t count, const char* start) const;
  void check_cells(RecordReader& in, const FieldValue& value, const char* start) const;
  void write_cells(const FieldValue& value, size_t first, size_t count, std::string& text) const;
  void generate_cells(RecordGenerator& generator, int64_t count, FieldValue& value) const;
  void place_symbols(RecordGenerator& generator, Interval range, FieldValue& value) const;
  // Sets the fixed cells, and returns the places of the others.
  std::vector<int64_t> free_places(FieldValue& value) const;
  bool enumerate_cells(RecordEnumerator& walk, int64_t count, FieldValue& value) const;
  void repair_cells(const RecordRepairer& repairer, FieldValue& value) const;
  // How many of the fixed cells are `symbol`.
  int64_t fixed_count(const FieldValue& value, int64_t symbol) const;
  // The cell that this one must equal: itself, unless it is below a symmetric grid's diagonal.
  int64_t original_of(const FieldValue& value, int64_t cell) const;
  // Sorts or mirrors the cells, as the rules ask.
  void arrange(FieldValue& value) const;

  bool sorted = false;
  bool descending = false;
  bool symmetric = false;
  bool distinct = false;
  std::map<int64_t, Range> exactly;
};

}  // namespace grader::input
