// Descriptions that the tests share, and what they say of an input.
#pragma once

#include "grader/base/error.h"
#include "grader/input/record.h"

namespace grader::input {

inline Description described(const std::string& lines) {
  return Description::parse(Yaml::parse("input:\n" + lines, "input.yaml"));
}

inline const std::string kArray = "- n: 1..100000\n- a: {array: n, of: -10^9..10^9}";
inline const std::string kTree = "- n: 1..1000\n- t: {tree: n}";
inline const std::string kBoard =
    "- n m: 3..10\n"
    "- b: {grid: n x m, alphabet: '.#', border: '#', exactly: {R: 1, B: 1, O: 1}}";
inline const std::string kQueries =
    "- n q: 1..1000\n- a: {array: n, of: 0..99}\n"
    "- queries: {repeat: q, lines: [{l: 1..n, r: l..n}]}";

// Between them, these use every feature of the language.
inline const std::vector<std::string> kDescriptions = {
    kArray,
    kTree,
    kBoard,
    kQueries,
    "- {n: 0..50, k: 1..n-1}\n- a: {array: 2*n, of: 1..200, sorted: true, distinct: true}",
    "- s: {string: 0..30, alphabet: a-c, exactly: {'?': 2}}\n- x: -1.50..1.50",
    "- n: 1..40\n  p: {permutation: n, from: 0}\n- w: {array: 1..3, of: {one_of: [up, down]}}",
    "- n: 1..30\n- g: {grid: n x n, of: -5..5, border: 0}",
    "- n: 1..99\n- t: {tree: n, parents: true}\n- u: {tree: n, weights: 1..9, from: 0}",
    "- {n: 1..99, m: 0..500}\n- g: {graph: n, edges: m, connected: true, weights: 0..9}",
    "- {n: 1..99, m: 0..500}\n- g: {graph: n, edges: m, directed: true, acyclic: true}",
    "- n: 1..99\n- g: {graph: n, edges: n, loops: true, parallel: true}",
    "- t: 1..9\n- c: {repeat: t, total: {n: 20}, lines: [n: 1..20, a: {array: n, of: 1..n}]}",
    "- pairs: {repeat: 1..9, lines: [a b: -2^63..2^63-1]}",
    "- n: 2..99\n- a: {array: n, of: 1..999}\n- require: n % 2 == 0 and sum(a) == 3 * n",
    "- a: {array: 1..9, of: 1..99}\n- require: all(prime(x) for x in a)\n- k: 1..len(a)",
    "- c: {repeat: 0..9, until: 0 0, lines: [a b: 0..9, require: a <= b]}\n- x: 1..9 step 2",
    "- n: 1..30\n- p: {repeat: n, distinct: x y, sorted: x, lines: [x y: 1..6]}",
    "- n: 1..9\n- q: {repeat: n, lines: [o: {either: [{k: 1, i: 1..n}, [k: 2, l r: 1..n]]}]}",
    "- k: {one_of: [a, b]}\n- e: {if: k == 'a', then: [x: 1..9], else: [y z: 5..9]}",
    "- s: {text: 1..30, alphabet: a-c}\n- t: {text: 1..9, alphabet: ab}",
    "- a: {big: -10^30..2^100-1}\n  b: {big: 10^20..10^21}",
    ("- t: {parts: [h: 0..23 width 2, ':', m: 0..55 step 5 width 2, s: {string: 0..2, alphabet: "
     "z}]}"),
    "- n: 1..9\n- g: {grid: n x n, of: 1..9, symmetric: true, diagonal: 0}",
    "- s: {string: 2..30, alphabet: ab, exactly: {a: 1..9, b: 1..30, '?': 0..2}}",
    "- a: {array: 0..9, of: -9..99 step 3, descending: true, distinct: true, until: -1}",
    ("- n: 1..9\n- w: {repeat: n, one_line: true, total: {s: 20}, distinct: s,\n"
     "     lines: [s: {string: 1..9, alphabet: a-z}]}\n- t: {tree: n, ordered: true}"),
    "- n: 2..30\n- r: {repeat: n-1, index: i, lines: [{p: 1..i, w: i..99}]}",
    ("- n: 1..9\n- r: {repeat: n, index: i, lines: [a: {array: i, of: 0..9},\n"
     "     q: {repeat: 2, index: j, lines: [x: j..i+j]}, y: 1..i]}"),
    "- n: 1..30\n- r: {repeat: n, index: i, one_line: true, distinct: x, lines: [x: 1..2*i]}",
    "- n: 1..60\n- r: {repeat: n, index: i, sorted: x, lines: [{x: 1..99, y: 1..i}]}",
    "- n: 1..99\n- t: {tree: n, with: {c: 1..n, d: 0..c}}",
    ("- {n: 1..30, m: 0..99}\n"
     "- g: {graph: n, edges: m, connected: true, weights: 1..9, with: {k: {one_of: [bus, car]}}}"),
    "- s: {string: 2..40, alphabet: '()', balanced: true}",
    "- n: 1..20\n- s: {string: 2*n, alphabet: '()[]', balanced: true}",
    "- n: 1..40\n- s: {string: n, alphabet: 'a()', balanced: true}"};

template <typename Action>
std::string complaint(const Action& action) {
  try {
    action();
  } catch (const UsageError& error) {
    return error.what();
  }
  return "";
}

inline std::string fault_in(const Description& description, const std::string& input) {
  return complaint([&] { read_record(description, input, "in"); });
}

}  // namespace grader::input
