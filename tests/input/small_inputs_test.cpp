// Listing every input of the smallest sizes.

#include "grader/input/small_inputs.h"

#include <gtest/gtest.h>

#include "grader/input/generate.h"
#include "tests/input/descriptions.h"

namespace grader::input {
namespace {

TEST(SmallInputs, CountsAgreeWithCombinatorics) {
  // Labelled trees, times the orders and directions of their edges.
  EXPECT_EQ(SmallInputs(described(kTree)).count(), 1 + 2 + 3 * 2 * 4 + 16 * 6 * 8);
  const SmallInputs boards(described(kBoard));
  const auto up_to_area_20 = std::find_if(boards.tiers().begin(), boards.tiers().end(),
                                          [](const auto& tier) { return tier.size == 22; });
  ASSERT_NE(up_to_area_20, boards.tiers().end());
  EXPECT_EQ(up_to_area_20->end, 2076);
  EXPECT_EQ(SmallInputs(described(kArray)).count(), 0);
}

TEST(SmallInputs, CountsTheBorderOnceAmongExactCounts) {
  // The border holds ten of the eleven.
  const Description grid =
      described("- g: {grid: 3 x 4, alphabet: 'S.', border: '#', exactly: {S: 1, '#': 11}}");
  EXPECT_EQ(SmallInputs(grid).count(), 2);
  EXPECT_EQ(fault_in(grid, generate_input(grid, {}, 1)), "");
}

TEST(SmallInputs, HonoursEveryRule) {
  const std::vector<std::pair<std::string, int>> counts = {
      {"- a b: 1..6\n- require: a < b and gcd(a, b) == 1", 11},
      {"- a: {array: 2, of: -3..4 step 2}", 16},
      {"- r: {repeat: 0..2, until: 0, lines: [x: 0..2]}", 7},
      {"- r: {repeat: 2, distinct: x y, sorted: x y, lines: [x y: 1..2]}", 6},
      {"- o: {either: [{k: 1, x: 1..3}, {k: 2}]}", 4},
      {"- k: 0..2\n- o: {if: k > 0, then: [x: 1..k]}", 4},
      {"- s: {string: 3, alphabet: ab, exactly: {c: 1..2}}", 18},
      {"- s: {text: 1..3, alphabet: ab}", 18},
      {"- s: {text: 4, alphabet: a, spaces: any}", 4},
      {"- a: {big: -12..10^2}", 113},
      {"- t: {parts: [h: 0..11 width 2, ':', m: 0..1]}", 24},
      {"- g: {grid: 3 x 3, of: 1..2, symmetric: true, diagonal: 0}", 8},
      {"- r: {repeat: 4, index: i, lines: [p: 1..i]}", 24},
      {"- r: {repeat: 2, index: i, lines: [q: {repeat: i, index: j, lines: [x: 1..j]}, y: 1..i]}",
       4},
      {"- t: {tree: 3, ordered: true, with: {c: 1..2, d: 1..c}}", 54},
      {"- s: {string: 6, alphabet: '()', balanced: true}", 5},
      {"- s: {string: 4, alphabet: '()[]', balanced: true}", 8},
      {"- s: {string: 3, alphabet: 'a()', balanced: true}", 4},
      {"- t: {tree: 3, ordered: true}", 6}};
  for (const auto& [lines, count] : counts)
    EXPECT_EQ(SmallInputs(described(lines)).count(), count) << lines;
}

}  // namespace
}  // namespace grader::input
