#include "grader/input/record.h"

#include "grader/base/error.h"

namespace grader {
namespace {

class RecordWriter {
 public:
  void write(const std::vector<Field>& fields, const Record& record) {
    for (size_t i = 0; i < fields.size(); ++i) {
      write(fields[i], record[i]);
      if (fields[i].ends_line && !fields[i].takes_whole_lines()) text_ += '\n';
    }
  }

  std::string take() { return std::move(text_); }

 private:
  void write(const Field& field, const Value& value) {
    if (field.kind == Field::Kind::kRepeat) {
      for (const Record& block : value.blocks) write(field.block, block);
    } else if (field.kind == Field::Kind::kGrid) {
      for (int64_t row = 0; row < value.length; ++row) {
        write_cells(field.domain, value, row * value.width, value.width);
        text_ += '\n';
      }
    } else if (field.has_nodes()) {
      write_edges(field, value);
    } else {
      write_cells(field.domain, value, 0, value.cells.size());
    }
  }

  void write_cells(const Domain& domain, const Value& value, size_t first, size_t count) {
    for (size_t i = 0; i < count; ++i) {
      if (i == 0 || !domain.joined) separate();
      text_ += domain.spell(value.cells[first + i]);
    }
  }

  void write_edges(const Field& field, const Value& value) {
    for (size_t i = 0; i < value.edges.size(); ++i) {
      separate();
      text_ += std::to_string(value.edges[i].from + field.first_label);
      if (field.edges.parents) continue;
      separate();
      text_ += std::to_string(value.edges[i].to + field.first_label);
      if (field.edges.weighted) write_cells(field.domain, value, i, 1);
      text_ += '\n';
    }
  }

  void separate() {
    if (!text_.empty() && text_.back() != '\n') text_ += ' ';
  }

  std::string text_;
};

}  // namespace

void Scope::bind(const Field& field, Value& value) {
  values_[field.slot] = value.cells.front();
  holders_[field.slot] = &value;
}

void Scope::revise(const Expression& count, int64_t number) {
  if (const auto slot = count.sole_slot()) holders_[*slot]->cells.front() = values_[*slot] = number;
}

Interval Scope::cell_bounds(const Field& field, int64_t length) const {
  if (field.kind != Field::Kind::kPermutation) return (*this)(field.domain.range);
  return {field.first_label, length - 1 + field.first_label};
}

std::string write_record(const Description& description, const Record& record) {
  RecordWriter writer;
  writer.write(description.fields, record);
  return writer.take();
}

std::optional<std::string> write_if_valid(const Description& description, const Record& record) {
  try {
    return write_record(description,
                        read_record(description, write_record(description, record), ""));
  } catch (const UsageError&) {
    return std::nullopt;
  }
}

int64_t count_values(const std::vector<Field>& fields, const Record& record) {
  int64_t count = 0;
  for (size_t i = 0; i < fields.size(); ++i) {
    const Value& value = record[i];
    count += value.cells.size() + value.edges.size() * (fields[i].edges.parents ? 1 : 2);
    if (fields[i].kind == Field::Kind::kGrid && value.width == 0) count += value.length;
    for (const Record& block : value.blocks)
      count += std::max<int64_t>(1, count_values(fields[i].block, block));
  }
  return count;
}

}  // namespace grader
