#pragma once

#include <array>
#include <string>
#include <string_view>

#include "reference/board.h"

namespace grader::marble {

inline constexpr int kTiltLimit = 10;
inline constexpr int kNoLimit = 10'000;

// What one of the four problems asks about a board.
struct Variant {
  enum class Asks { kWhether, kCount, kCountAndTilts };

  std::string_view id;
  int number = 0;  // In the series' titles.
  Asks asks = Asks::kCount;
  int limit = kTiltLimit;
};

inline constexpr std::array<Variant, 4> kVariants{{
    {"13459", 1, Variant::Asks::kWhether, kTiltLimit},
    {"13460", 2, Variant::Asks::kCount, kTiltLimit},
    {"15644", 3, Variant::Asks::kCountAndTilts, kTiltLimit},
    {"15653", 4, Variant::Asks::kCount, kNoLimit},
}};

// The letters of a shortest winning sequence, however long; empty if there is none.
std::string solve(const Board& board);

// What a program prints for this shortest sequence.
std::string format_answer(const Variant& variant, const std::string& tilts);

}  // namespace grader::marble
