#pragma once

#include "grader/infer/rule.h"

namespace grader::infer {

// A description before it is text: a tree of named parts, each with the rules that it keeps.
struct Part {
  enum Shape {
    kNumber,
    kWord,
    kBig,
    kString,
    kText,
    kPattern,  // Its parts are the pieces of one word.
    kLiteral,
    // These six have their items, or the rest of an edge's line, as their parts.
    kArray,
    kPermutation,
    kParents,
    kTree,
    kGraph,
    kGrid,
    kLine,
    kEither,  // Its parts are lines.
    kRepeat,  // Its parts are lines and repeats.
  };

  Shape shape;
  // The length, the nodes or the sides, as an expression. Empty if a rule gives the length.
  std::string size;
  std::vector<Rule> rules;
  std::vector<Part> parts;
  std::string name;
  std::string literal;
  // For a tree or graph, the names of an edge's ends, if a statement has them.
  std::vector<std::string> ends;
  // For an array or a repeat: the name of an item's position, if a rule needs one, and the number
  // that the statement gives its first item.
  std::string index;
  int64_t first = 1;
};

// In the order of the input.
std::vector<Rule> rules_in(const std::vector<Part>& block);

// The text of an input.yaml for these lines and repeats, with its guesses marked.
std::string yaml_of(const std::vector<Part>& block, bool is_guess = true);

}  // namespace grader::infer
