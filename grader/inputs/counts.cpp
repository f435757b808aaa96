#include "grader/inputs/counts.h"

#include <algorithm>

#include "grader/input/record.h"

namespace grader::inputs {
namespace {

void collect_count_names(const input::Fields& fields, std::set<std::string>& names) {
  for (const auto& field : fields) {
    if (field->is_count) names.insert(field->name);
    collect_count_names(field->block, names);
  }
}

int64_t length_of(const input::FieldValue& value) {
  if (!value.blocks.empty()) return std::ssize(value.blocks);
  return value.length > 0 ? value.length : std::ssize(value.cells);
}

void collect_counts(const input::Fields& fields, const input::Record& record,
                    std::vector<NamedCount>& counts) {
  for (size_t i = 0; i < fields.size(); ++i) {
    const input::Field& field = *fields[i];
    if (field.is_count || field.free_length) {
      const NamedCount count = field.is_count
                                   ? NamedCount{field.name, record[i].cells[0]}
                                   : NamedCount{"|" + field.name + "|", length_of(record[i])};
      auto known = std::ranges::find(counts, count.name, &NamedCount::name);
      if (known == counts.end()) known = counts.insert(known, count);
      known->value = std::max(known->value, count.value);
    }
    for (const input::Record& block : record[i].blocks)
      collect_counts(field.block_of(record[i]), block, counts);
  }
}

}  // namespace

std::set<std::string> count_names(const input::Description& description) {
  std::set<std::string> names;
  collect_count_names(description.fields, names);
  return names;
}

std::vector<NamedCount> counts_in(const input::Description& description, const std::string& input) {
  std::vector<NamedCount> counts;
  collect_counts(description.fields, input::read_record(description, input, "the input"), counts);
  return counts;
}

}  // namespace grader::inputs
