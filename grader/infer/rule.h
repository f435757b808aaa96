#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace grader::infer {

enum class Source {
  kSamples,
  kConvention,  // What is usual in contests. It stands in for an extent that was not chosen.
  kReference,   // Its source text suggests it.
  kStatement,
  kUser,
};

// One claim about one named part of an input.
struct Rule {
  // The comments give the terms. The order of the groups is that of `Tier`.
  enum Kind {
    // How the part is written. Without these the samples could not be read, so none is optional.
    kWords,  // Each word that may stand there.
    kWidth,  // The digits that a number is padded to.
    kAnySpaces,
    kFromZero,
    kLoops,
    kParallel,
    kDirected,
    // Extents, which widen if they are not chosen.
    kRange,     // The least and the greatest. One that a bound implies is empty.
    kLength,    // The least and the greatest.
    kAlphabet,  // The characters.
    // Of one part's values.
    kEquals,  // This and the four bounds: an expression.
    kAtLeast,
    kMoreThan,
    kAtMost,
    kLessThan,
    kMultiple,  // This and the parities: the step.
    kEven,
    kOdd,
    kBig,
    kPattern,
    kForms,
    kTerminator,  // Its text.
    kSorted,
    kDescending,
    kDistinct,
    kPermutation,
    kParents,
    kTree,
    kGraph,  // The number of edges.
    kConnected,
    kAcyclic,
    kSmallerFirst,
    kSymmetric,
    kBalanced,
    kBorder,     // The cell.
    kDiagonal,   // The cell.
    kCellCount,  // The cell, and how many there are.
    kCellRange,  // The cell, and the most that there are. There is at least one.
    // Across the rows of a repeat.
    kRowsSorted,      // The name.
    kRowsDescending,  // The name.
    kRowsDistinct,    // Each name, or pair of names, that no two rows share.
    // Conditions. Each names what it is about.
    kPrime,
    kPowerOfTwo,
    kEachPrime,
    kEachPowerOfTwo,
    kDiffer,
    kWithinLength,
    kTotal,
    kCondition,  // Any other, in the description language.
    kRowsTotal,  // Of a repeat: a name in its block, and the most that it adds up to.
  };

  Kind kind;
  // Numerals, names and expressions of the description language, or the input's own words.
  std::vector<std::string> terms;
  // How many values, lines, lists, grids or graphs, whichever it speaks of, were seen to obey it.
  size_t support = 0;
  std::string subject;
  Source source = Source::kSamples;
  // Statements often say it of such values, as that an index is at most a count.
  bool is_customary = false;

  bool operator==(const Rule&) const = default;
};

// The later tiers are given up first when a description cannot generate with them.
enum class Tier { kExtents, kValues, kRows, kConditions };

inline Tier tier_of(Rule::Kind kind) {
  if (kind >= Rule::kPrime) return Tier::kConditions;
  if (kind >= Rule::kRowsSorted) return Tier::kRows;
  return kind >= Rule::kEquals ? Tier::kValues : Tier::kExtents;
}

// Unless 0: how far the counts, and the other numbers, go where nothing states their limit.
struct Reach {
  int64_t count = 0;
  int64_t value = 0;
};

// Says which guessed rules a description is made from. Whatever it says, the samples are accepted.
// It is not asked about those of the statement or the user.
using Choice = std::function<bool(const Rule&)>;

inline bool every_rule(const Rule&) { return true; }

// All but the rules that only say how far the samples happen to go.
inline bool beyond_samples(const Rule& rule) {
  return rule.source != Source::kSamples ||
         (tier_of(rule.kind) != Tier::kExtents && rule.kind != Rule::kCellRange);
}

}  // namespace grader::infer
