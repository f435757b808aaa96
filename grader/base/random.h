#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace grader::inline base {

// Seeded random numbers (SplitMix64). Unlike <random>'s distributions and std::shuffle, the
// results are the same with every standard library.
class Random {
 public:
  // Each `stream` of a seed is an unrelated sequence.
  explicit Random(uint64_t seed, uint64_t stream = 0) : state_(seed) {
    state_ = next() ^ (stream * 0xd1342543de82ef95);
  }

  uint64_t next() {
    uint64_t mixed = state_ += 0x9e3779b97f4a7c15;
    mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
    return mixed ^ (mixed >> 31);
  }

  // In [0, count). `count` must be positive.
  uint64_t below(uint64_t count) {
    return static_cast<uint64_t>((static_cast<__uint128_t>(next()) * count) >> 64);
  }

  // In [low, high].
  int64_t between(int64_t low, int64_t high) {
    const uint64_t count = static_cast<uint64_t>(high) - static_cast<uint64_t>(low) + 1;
    return static_cast<int64_t>(static_cast<uint64_t>(low) + (count == 0 ? next() : below(count)));
  }

  // In [0, 1).
  double fraction() { return static_cast<double>(next() >> 11) * 0x1p-53; }
  bool chance(double probability) { return fraction() < probability; }

  template <typename Container>
  const auto& pick(const Container& items) {
    return items[below(items.size())];
  }

  template <typename Item>
  void shuffle(std::vector<Item>& items) {
    for (size_t left = items.size(); left > 1; --left)
      std::swap(items[left - 1], items[below(left)]);
  }

 private:
  uint64_t state_;
};

}  // namespace grader::inline base
