#pragma once

#include <vector>

#include "grader/source/syntax/variables.h"

namespace grader::source {

// How tightly an expression holds together.
enum Binding {
  kLoose,
  kOr,
  kAnd,
  kNot,
  kPythonComparison,
  kBitOr,
  kBitXor,
  kBitAnd,
  kEquality,
  kOrder,
  kShift,
  kSum,
  kProduct,
  kPrefix,
  kPower,
  kTight,
};

// Assignments, commas and the words of a conditional expression separate expressions, and are no
// part of one.
struct Expression {
  enum Form { kAtom, kGroup, kList, kCall, kIndex, kMember, kUnary, kCast, kBinary };

  Form form = kAtom;
  size_t first = 0;  // It spans the tokens [first, last).
  size_t last = 0;
  size_t pivot = 0;  // Its operator, its opening bracket or its member's name.
  Binding binding = kTight;
  // For a call or an index, what it applies to and then what is in the brackets.
  std::vector<size_t> operands;
  size_t parent = kNone;
  Type type;
};

// Each comes after its operands. Types are left unknown.
std::vector<Expression> read_expressions(const Words& words, const Declarations& declarations);

}  // namespace grader::source
