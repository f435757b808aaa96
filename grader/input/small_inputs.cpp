#include "grader/input/small_inputs.h"

#include <set>

#include "grader/input/evaluation.h"
#include "grader/input/record.h"

namespace grader::input {
namespace {

constexpr size_t kMostSmallInputs = 5'000;
constexpr int64_t kLargestSmallInput = 64;
constexpr int kMostWalks = 60'000;
constexpr double kMostFillings = 20'000;

// Moves on to the next sequence of choices, as an odometer does. Returns false after the last.
bool advance_choices(std::vector<Interval>& choices) {
  while (!choices.empty() && choices.back().span() == 0) choices.pop_back();
  if (!choices.empty()) ++choices.back().low;
  return !choices.empty();
}

// Nothing if there are more than `most`, or if finding them takes more walks than are left.
std::optional<std::vector<std::string>> inputs_of_size(const Description& description, int64_t size,
                                                       size_t most, int& walks_left,
                                                       bool& has_larger) {
  std::vector<std::string> inputs;
  std::set<std::string> seen;
  std::vector<Interval> choices;
  do {
    RecordEnumerator walk{Scope(description.slots), choices, size};
    Record record;
    bool whole = false;
    try {
      whole = walk.block(description.fields, record);
    } catch (const TooManySteps&) {
      return std::nullopt;
    }
    if (--walks_left < 0 || walk.fillings > kMostFillings) return std::nullopt;
    has_larger |= walk.outgrew || (whole && count_values(description.fields, record) > size);
    if (!whole || count_values(description.fields, record) != size) continue;
    const auto input = write_if_valid(description, record);
    // The text may read back as another form, of another size.
    if (input && count_values(description.fields, read_record(description, *input, "")) != size)
      continue;
    if (input && seen.insert(*input).second) inputs.push_back(*input);
    if (inputs.size() > most) return std::nullopt;
  } while (advance_choices(choices));
  return inputs;
}

}  // namespace

SmallInputs::SmallInputs(const Description& description) {
  int walks_left = kMostWalks;
  for (int64_t size = 0; size <= kLargestSmallInput && !is_complete_; ++size) {
    bool has_larger = false;
    const auto tier =
        inputs_of_size(description, size, kMostSmallInputs - count(), walks_left, has_larger);
    if (!tier) return;
    is_complete_ = !has_larger;
    if (tier->empty()) continue;
    tiers_.push_back({.size = size, .begin = count(), .end = count() + tier->size()});
    inputs_.insert(inputs_.end(), tier->begin(), tier->end());
  }
}

bool RecordEnumerator::block(const Fields& fields, Record& record) {
  record.resize(fields.size());
  for (size_t i = 0; i < fields.size(); ++i) {
    Interval lengths = fields[i]->possible_lengths(*this);
    if (fields[i]->free_length && lengths.high > room) {
      lengths.high = room;
      outgrew = true;
    }
    if (lengths.empty()) return false;
    enter(*fields[i], record[i]);
    record[i].length = choose_count(lengths);
    if (!fields[i]->enumerate(*this, record[i])) return false;
  }
  return true;
}

}  // namespace grader::input
