#pragma once

#include "grader/input/description.h"
#include "grader/problem/enumerator.h"

namespace grader::input {

// Every input of a description's smallest sizes, for as many sizes as a few thousand inputs
// cover. A wide range of values leaves it empty.
class SmallInputs : public Enumerator {
 public:
  explicit SmallInputs(const Description& description);

  const std::vector<Tier>& tiers() const override { return tiers_; }
  std::string input_at(uint64_t index) const override { return inputs_.at(index); }
  uint64_t count() const { return inputs_.size(); }
  // Whether the description allows no other input.
  bool is_complete() const { return is_complete_; }

 private:
  std::vector<Tier> tiers_;
  std::vector<std::string> inputs_;
  bool is_complete_ = false;
};

// What a shape enumerates with: one walk through a record, which makes a sequence of choices.
// Every valid record of up to `size` values is built on some walk, and so are some invalid ones.
struct RecordEnumerator : Scope {
  bool block(const Fields& fields, Record& record);
  bool spend(__int128_t values) {
    outgrew |= values > room;
    if (values > room) return false;
    room -= static_cast<int64_t>(values);
    return true;
  }
  int64_t choose_count(Interval options) {
    if (position == choices.size()) choices.push_back(options);
    return choices[position++].low;
  }
  int64_t choose_value(Interval options) {
    fillings *= static_cast<double>(options.span()) + 1;
    return choose_count(options);
  }

  // The options that are left at each choice. This walk takes the lowest.
  std::vector<Interval>& choices;
  int64_t size;
  int64_t room = size;
  size_t position = 0;
  // The ways in which the values met so far could have been chosen.
  double fillings = 1;
  // Whether a larger size might have let it build more.
  bool outgrew = false;
};

}  // namespace grader::input
