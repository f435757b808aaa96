#include "grader/source/edits/weights.h"

namespace grader::source::editing {
namespace {

using Swaps = std::vector<Swap>;
using Wrappers = std::vector<Wrapper>;
using enum Wrapper::Fits;

// clang-format off
const Swaps kCommonSigns{
    {"< <=", 6.5}, {"> >=", 6.2}, {"== !=", 9}, {"< <=", "> >=", 10}, {"> >=", "< <=", 10},
    {"==", "<= >=", 9.5}, {"<= >=", "==", 10}, {"!=", "< >", 10}, {"< >", "!= ==", 11.5},
    {"==", "< >", 12}, {"+ -", 9.5}, {"+ *", 11}, {"- /", "* %", 13}, {"* %", "- /", 13},
    {"& | ^", 10}, {"& ^", "% +", 12}, {"<< >>", 11}, {"+= -=", "+= -= =", 10}, {"=", "+=", 11.5},
    {"=", "-= |= *=", 14}, {"+=", "*= ^= |=", 12.5}, {"*= |= ^= &= /= %=", "= += |=", 11.5}};
const Swaps kBraceSigns{
    {"&& ||", 8.5}, {"and or", 8.5}, {"++ --", 11}};
const Swaps kPythonSigns{
    {"and or", 8.5}, {"/", "//", 6.5}, {"/=", "//=", 6.5}, {"//", "/ % *", 11.5}, {"% *", "//", 12},
    {"^ *", "**", 12}, {"**", "*", 12}, {"is", "==", 7}};

const Swaps kCNames{
    {"min max", 8.5}, {"MIN MAX", 8.5}, {"fmin fmax", 8.5}, {"floor ceil round", 9},
    {"abs", "llabs fabs", 9}, {"sqrt", "sqrtl", 9}, {"pow", "powl", 10}, {"toupper tolower", 9},
    {"isupper islower", 9}, {"INT_MAX INT_MIN", 10}, {"INT_MAX", "LLONG_MAX", 8},
    {"INT_MIN", "LLONG_MIN", 8}, {"FLT_MIN", "-FLT_MAX", 6}, {"DBL_MIN", "-DBL_MAX", 6},
    {"puts", "printf", 10}};
const Swaps kCppNames{
    {"true false", 9.5}, {"lower_bound upper_bound", 7.5}, {"min_element max_element", 9},
    {"chmin chmax", 9}, {"first second", 10.5}, {"front back", 10}, {"push_back push_front", 12},
    {"pop_back pop_front", 11}, {"greater less", 9}, {"set multiset", 9},
    {"sort", "stable_sort", 10}, {"stoi", "stoll", 7},
    {"__builtin_popcount", "__builtin_popcountll", 7}, {"endl", "\" \"", 11}, {"cerr cout", 14}};
const Swaps kPythonNames{
    {"True False", 10}, {"min max", 9}, {"any all", 9}, {"sum len", 13}, {"floor ceil", 9},
    {"round", "int", 10}, {"int", "round float", 13}, {"float", "int", 10},
    {"set list", "set list sorted", 11.5},
    {"bisect bisect_left bisect_right", "bisect_left bisect_right", 8}, {"pop popleft", 10},
    {"append appendleft", 13}, {"append extend", 14}, {"remove", "discard", 10}, {"find rfind", 10},
    {"index", "find", 12}, {"upper lower", 10}, {"isupper islower", 10}, {"keys values", 10},
    {"strip lstrip rstrip", 12},
    {"combinations permutations", "combinations permutations combinations_with_replacement", 9}};
const Swaps kJavaNames{
    {"true false", 10}, {"min max", 9}, {"floor ceil", "floor ceil round", 9}, {"println print", 9},
    {"err", "out", 4}, {"next nextLine", 8}, {"MAX_VALUE MIN_VALUE", 11},
    {"contains startsWith endsWith", "startsWith endsWith contains", 11},
    {"indexOf lastIndexOf", 10}, {"first last", 10}, {"pollFirst pollLast", 10},
    {"peekFirst peekLast", 10}, {"addFirst addLast", 10},
    {"lower higher ceiling", "lower floor higher ceiling", 10}, {"floorKey lowerKey", 9},
    {"ceilingKey higherKey", 9}, {"getKey getValue", 11}, {"toUpperCase toLowerCase", 10},
    {"isUpperCase isLowerCase", 10}, {"HashSet", "TreeSet LinkedHashSet", 11},
    {"HashMap", "TreeMap LinkedHashMap", 11.5}};

const Wrappers kCWrappers{{"abs(@)", kDifference, 11}};
const Wrappers kCppWrappers{{"abs(@)", kDifference, 11}, {"(long long)round(@)", kFraction, 11}};
const Wrappers kPythonWrappers{
    {"abs(@)", kDifference, 11}, {"max(0, @)", kDifference, 12}, {"int(@)", kFraction, 9},
    {"round(@)", kFraction, 11}, {"int(@)", kNumber, 15}, {"abs(@)", kNumber, 14.5},
    {"max(0, @)", kNumber, 15.5}, {"max(1, @)", kNumber, 16.5}, {"sorted(@)", kCollection, 11.5},
    {"@[::-1]", kCollection, 12}, {"@[1:]", kCollection, 12}, {"@[:-1]", kCollection, 12.5},
    {"set(@)", kCollection, 13}, {"len(@)", kCollection, 14}, {"@.copy()", kCollection, 14},
    {"@.values()", kCollection, 14.5}, {"@[0]", kCollection, 15}, {"@[-1]", kCollection, 15}};
const Wrappers kJavaWrappers{
    {"Math.abs(@)", kDifference, 11}, {"Math.max(0, @)", kDifference, 12.5},
    {"(long) @", kFraction, 8}, {"Math.round(@)", kFraction, 11}, {"Math.ceil(@)", kFraction, 13}};
// clang-format on

Swaps both(Swaps first, const Swaps& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

}  // namespace

const LanguageWeights& weights_of(Dialect dialect) {
  static const Swaps kSigns = both(kBraceSigns, kCommonSigns);
  static const std::vector<LanguageWeights> kByDialect{
      {.operators = kSigns,
       .names = kCNames,
       .wrappers = kCWrappers,
       .if_one_widened = 2,
       .int_to_double = 10},
      {.operators = kSigns, .names = both(kCNames, kCppNames), .wrappers = kCppWrappers},
      {.operators = both(kPythonSigns, kCommonSigns),
       .names = kPythonNames,
       .wrappers = kPythonWrappers,
       .reduce_product = 13,
       .line_end = weight::kOtherBlank},
      {.operators = kSigns,
       .names = kJavaNames,
       .wrappers = kJavaWrappers,
       .line_end = weight::kOtherBlank,
       .real_division = 12.5}};
  return kByDialect.at(static_cast<size_t>(dialect));
}

}  // namespace grader::source::editing
