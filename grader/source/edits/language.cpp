#include "grader/source/edits/language.h"

namespace grader::source::editing {
namespace {

using Swaps = std::vector<Language::Swap>;
using enum Language::Wrapper::Fits;

Swaps with_common_operators(Swaps swaps) {
  const Swaps common{{"< <=", "< <=", 6.5},    {"> >=", "> >=", 6.2},
                     {"== !=", "== !=", 9},    {"< <=", "> >=", 10},
                     {"> >=", "< <=", 10},     {"==", "<= >=", 9.5},
                     {"<= >=", "==", 10},      {"!=", "< >", 10},
                     {"< >", "!= ==", 11.5},   {"==", "< >", 12},
                     {"+ -", "+ -", 9.5},      {"+ *", "+ *", 11},
                     {"- /", "* %", 13},       {"* %", "- /", 13},
                     {"& | ^", "& | ^", 10},   {"& ^", "% +", 12},
                     {"<< >>", "<< >>", 11},   {"+= -=", "+= -= =", 10},
                     {"=", "+=", 11.5},        {"=", "-= |= *=", 14},
                     {"+=", "*= ^= |=", 12.5}, {"*= |= ^= &= /= %=", "= += |=", 11.5}};
  swaps.insert(swaps.end(), common.begin(), common.end());
  return swaps;
}

Swaps brace_operators() {
  return with_common_operators(
      {{"&& ||", "&& ||", 8.5}, {"and or", "and or", 8.5}, {"++ --", "++ --", 11}});
}

Language c_language() {
  return {.yes = "1",
          .no = "0",
          .wide_type = "long long",
          .wide_suffix = "LL",
          .new_line = R"(printf("\n");)",
          .printers = "printf puts putchar fputs fprintf putc",
          .readers = "scanf getchar fgets gets getc",
          .operators = brace_operators(),
          .names = {{"min max", "min max", 8.5},
                    {"MIN MAX", "MIN MAX", 8.5},
                    {"fmin fmax", "fmin fmax", 8.5},
                    {"floor ceil round", "floor ceil round", 9},
                    {"abs", "llabs fabs", 9},
                    {"sqrt", "sqrtl", 9},
                    {"pow", "powl", 10},
                    {"toupper tolower", "toupper tolower", 9},
                    {"isupper islower", "isupper islower", 9},
                    {"INT_MAX INT_MIN", "INT_MAX INT_MIN", 10},
                    {"INT_MAX", "LLONG_MAX", 8},
                    {"INT_MIN", "LLONG_MIN", 8},
                    {"FLT_MIN", "-FLT_MAX", 6},
                    {"DBL_MIN", "-DBL_MAX", 6},
                    {"puts", "printf", 10}},
          .wrappers = {{"abs(@)", kDifference, 11}}};
}

Language cpp_language() {
  Language language = c_language();
  language.yes = "true";
  language.no = "false";
  language.printers = "cout printf puts putchar";
  language.readers = "cin scanf getchar getline sync_with_stdio";
  const Swaps more{{"true false", "true false", 9.5},
                   {"lower_bound upper_bound", "lower_bound upper_bound", 7.5},
                   {"min_element max_element", "min_element max_element", 9},
                   {"chmin chmax", "chmin chmax", 9},
                   {"first second", "first second", 10.5},
                   {"front back", "front back", 10},
                   {"push_back push_front", "push_back push_front", 12},
                   {"pop_back pop_front", "pop_back pop_front", 11},
                   {"greater less", "greater less", 9},
                   {"set multiset", "set multiset", 9},
                   {"sort", "stable_sort", 10},
                   {"stoi", "stoll", 7},
                   {"__builtin_popcount", "__builtin_popcountll", 7},
                   {"endl", "\" \"", 11},
                   {"cerr cout", "cerr cout", 14}};
  language.names.insert(language.names.end(), more.begin(), more.end());
  language.wrappers.push_back({"(long long)round(@)", kFraction, 11});
  return language;
}

Language java_language() {
  return {.wide_type = "long",
          .wide_suffix = "L",
          .library = "Math.",
          .new_line = "System.out.println();",
          .printers = "println print printf write",
          .readers = "next nextInt nextLong nextLine nextDouble readLine nextToken ni nl Scanner",
          .operators = brace_operators(),
          .names = {{"true false", "true false", 10},
                    {"min max", "min max", 9},
                    {"floor ceil", "floor ceil round", 9},
                    {"println print", "println print", 9},
                    {"err", "out", 4},
                    {"next nextLine", "next nextLine", 8},
                    {"MAX_VALUE MIN_VALUE", "MAX_VALUE MIN_VALUE", 11},
                    {"contains startsWith endsWith", "startsWith endsWith contains", 11},
                    {"indexOf lastIndexOf", "indexOf lastIndexOf", 10},
                    {"first last", "first last", 10},
                    {"pollFirst pollLast", "pollFirst pollLast", 10},
                    {"peekFirst peekLast", "peekFirst peekLast", 10},
                    {"addFirst addLast", "addFirst addLast", 10},
                    {"lower higher ceiling", "lower floor higher ceiling", 10},
                    {"floorKey lowerKey", "floorKey lowerKey", 9},
                    {"ceilingKey higherKey", "ceilingKey higherKey", 9},
                    {"getKey getValue", "getKey getValue", 11},
                    {"toUpperCase toLowerCase", "toUpperCase toLowerCase", 10},
                    {"isUpperCase isLowerCase", "isUpperCase isLowerCase", 10},
                    {"HashSet", "TreeSet LinkedHashSet", 11},
                    {"HashMap", "TreeMap LinkedHashMap", 11.5}},
          .wrappers = {{"Math.abs(@)", kDifference, 11},
                       {"Math.max(0, @)", kDifference, 12.5},
                       {"(long) @", kFraction, 8},
                       {"Math.round(@)", kFraction, 11},
                       {"Math.ceil(@)", kFraction, 13}}};
}

Language python_language() {
  return {.yes = "True",
          .no = "False",
          .both = "and",
          .either = "or",
          .negation = "not ",
          .terminator = "",
          .new_line = "print()",
          .printers = "print write",
          .readers = "input readline stdin read",
          .operators = with_common_operators({{"and or", "and or", 8.5},
                                              {"/", "//", 6.5},
                                              {"/=", "//=", 6.5},
                                              {"//", "/ % *", 11.5},
                                              {"% *", "//", 12},
                                              {"^ *", "**", 12},
                                              {"**", "*", 12},
                                              {"is", "==", 7}}),
          .names = {{"True False", "True False", 10},
                    {"min max", "min max", 9},
                    {"any all", "any all", 9},
                    {"sum len", "sum len", 13},
                    {"floor ceil", "floor ceil", 9},
                    {"round", "int", 10},
                    {"int", "round float", 13},
                    {"float", "int", 10},
                    {"set list", "set list sorted", 11.5},
                    {"bisect bisect_left bisect_right", "bisect_left bisect_right", 8},
                    {"pop popleft", "pop popleft", 10},
                    {"append appendleft", "append appendleft", 13},
                    {"append extend", "append extend", 14},
                    {"remove", "discard", 10},
                    {"find rfind", "find rfind", 10},
                    {"index", "find", 12},
                    {"upper lower", "upper lower", 10},
                    {"isupper islower", "isupper islower", 10},
                    {"keys values", "keys values", 10},
                    {"strip lstrip rstrip", "strip lstrip rstrip", 12},
                    {"combinations permutations",
                     "combinations permutations combinations_with_replacement", 9}},
          .wrappers = {{"abs(@)", kDifference, 11},
                       {"max(0, @)", kDifference, 12},
                       {"int(@)", kFraction, 9},
                       {"round(@)", kFraction, 11},
                       {"int(@)", kNumber, 15},
                       {"abs(@)", kNumber, 14.5},
                       {"max(0, @)", kNumber, 15.5},
                       {"max(1, @)", kNumber, 16.5},
                       {"sorted(@)", kCollection, 11.5},
                       {"@[::-1]", kCollection, 12},
                       {"@[1:]", kCollection, 12},
                       {"@[:-1]", kCollection, 12.5},
                       {"set(@)", kCollection, 13},
                       {"len(@)", kCollection, 14},
                       {"@.copy()", kCollection, 14},
                       {"@.values()", kCollection, 14.5},
                       {"@[0]", kCollection, 15},
                       {"@[-1]", kCollection, 15}}};
}

}  // namespace

bool one_of(std::string_view word, std::string_view list) {
  if (word.empty()) return false;
  for (size_t at = list.find(word); at != std::string_view::npos; at = list.find(word, at + 1)) {
    const size_t end = at + word.size();
    if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' ')) return true;
  }
  return false;
}

const Language& language_of(Dialect dialect) {
  static const std::vector<Language> kByDialect{c_language(), cpp_language(), python_language(),
                                                java_language()};
  return kByDialect.at(static_cast<size_t>(dialect));
}

}  // namespace grader::source::editing
