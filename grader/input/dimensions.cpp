#include "grader/input/dimensions.h"

#include <cmath>

#include "grader/input/record.h"
#include "grader/input/record_passes.h"

namespace grader::input {
namespace {

int64_t length_of(const FieldValue& value) {
  if (!value.blocks.empty()) return std::ssize(value.blocks);
  return value.length > 0 ? value.length : std::ssize(value.cells);
}

std::optional<Dimension> dimension_of(const Part& part) {
  const auto& [field, value] = part;
  if (field->free_length) {
    const int64_t length = length_of(*value);
    return Dimension{"|" + field->name + "|", length,
                     field->length.high.constant().value_or(length), true};
  }
  if (value->cells.empty() || !field->domain.words.empty() || field->domain.decimals > 0 ||
      field->fixed(*value, 0))
    return std::nullopt;
  return Dimension{field->name, std::ranges::max(value->cells), value->range.high, field->is_count};
}

void scale(const Part& part, long double ratio) {
  const auto scaled = [ratio](int64_t number) -> int64_t { return std::llround(number * ratio); };
  FieldValue& value = *part.value;
  if (!part.field->free_length) {
    std::ranges::transform(value.cells, value.cells.begin(), scaled);
    return;
  }
  const int64_t before = length_of(value);
  const int64_t length = std::min(before, std::max<int64_t>(scaled(before), 1));
  if (length == before) return;
  value.cells.resize(std::ssize(value.cells) / before * length);
  if (!value.blocks.empty()) value.blocks.resize(length);
  if (value.length > 0) value.length = length;
}

}  // namespace

ScalableInput scalable_input(const Description& description, const std::string& input) {
  const auto original = std::make_shared<Record>(read_record(description, input, "the input"));
  std::vector<Dimension> dimensions;
  std::map<const Field*, size_t> places;
  for (const Part& part : parts_of(description, *original)) {
    std::optional<Dimension> own = dimension_of(part);
    if (!own) continue;
    const auto [place, is_new] = places.try_emplace(part.field, dimensions.size());
    if (is_new) dimensions.push_back(*own);
    Dimension& all = dimensions[place->second];
    all.value = std::max(all.value, own->value);
    all.limit = std::max(all.limit, own->limit);
  }
  const auto at = [=, &description](const std::vector<int64_t>& values) {
    Candidate text;
    for (const bool in_proportion : {true, false}) {
      Record record = *original;
      const std::vector<Part> parts = parts_of(description, record);
      // From the end, since shortening a repeat ends the parts within it.
      for (auto part = parts.rbegin(); part != parts.rend(); ++part) {
        const auto place = places.find(part->field);
        if (place != places.end() && values[place->second] != dimensions[place->second].value)
          scale(*part, 1.0L * values[place->second] / dimensions[place->second].value);
      }
      text = repaired(description, record,
                      {.relink = true, .in_proportion = in_proportion, .evenly = true});
      if (text) break;
    }
    return text;
  };
  return {dimensions, at};
}

}  // namespace grader::input
