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
    repairer.surplus(std::ssize(value.cells), length.high).erase_from(value.cells);
    repair_cells(repairer, value);
  }

 protected:
  int64_t parse_symbol(const std::string& token);
  void parse_exactly(const DescriptionParser& parser);
  void read_cell(RecordReader& in, std::string_view text, Interval range, FieldValue& value) const;
  void read_row(RecordReader& in, Interval lengths, FieldValue& value) const;
  void check_cells(RecordReader& in, const FieldValue& value, const char* start) const;
  void write_cells(const FieldValue& value, size_t first, size_t count, std::string& text) const;
  void generate_cells(RecordGenerator& generator, int64_t count, FieldValue& value) const;
  void place_symbols(RecordGenerator& generator, Interval range, FieldValue& value) const;
  // Sets the fixed cells, and returns the places of the others.
  std::vector<int64_t> free_places(FieldValue& value) const;
  bool enumerate_cells(RecordEnumerator& walk, int64_t count, FieldValue& value) const;
  void repair_cells(const RecordRepairer& repairer, FieldValue& value) const;

  bool sorted = false;
  bool distinct = false;
  std::map<int64_t, Expression> exactly;
};

}  // namespace grader::input
