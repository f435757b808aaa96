#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grader/base/yaml.h"
#include "grader/input/domain.h"

namespace grader {

// What the edges of a tree or graph must be like.
struct EdgeRules {
  bool weighted = false;
  bool connected = false;
  bool directed = false;
  bool acyclic = false;
  bool loops = false;
  bool parallel = false;
  // Written as one line that gives each node but the first an earlier one as its parent.
  bool parents = false;
};

// One named part of an input.
struct Field {
  // A string is an array of characters.
  enum class Kind { kSingle, kArray, kPermutation, kGrid, kTree, kGraph, kRepeat };

  Kind kind = Kind::kSingle;
  std::string name;
  Yaml source;
  bool ends_line = true;

  // Of the single value, the items, the cells or the weights.
  Domain domain;
  // The number of items, rows, nodes or repetitions.
  Range length;
  // The length is a range, so the end of the line or of the input tells it.
  bool free_length = false;
  // The number of a grid's columns or a graph's edges.
  Expression width;

  // Where a single value is kept for later expressions.
  size_t slot = 0;
  // Whether that value bears on how long the input is.
  bool is_count = false;
  // The most that its values may add up to over the repetitions of its block.
  std::optional<Expression> total;

  bool sorted = false;
  bool distinct = false;
  std::optional<int64_t> border;
  std::map<int64_t, Expression> exactly;
  // The number of a permutation's least item, or of the first node.
  int64_t first_label = 1;
  EdgeRules edges;
  std::vector<Field> block;

  bool has_nodes() const { return kind == Kind::kTree || kind == Kind::kGraph; }
  // Whether it is written on lines of its own, which no other field can share.
  bool takes_whole_lines() const {
    return kind == Kind::kGrid || kind == Kind::kRepeat || (has_nodes() && !edges.parents);
  }
};

// The form and limits of a problem's input, as docs/input-format.md defines them.
struct Description {
  std::vector<Field> fields;
  size_t slots = 0;

  // Throws a UsageError with the line and the cause.
  static Description parse(const Yaml& file);
};

}  // namespace grader
