#pragma once

#include "grader/infer/part.h"
#include "grader/infer/stated/linear.h"

namespace grader::infer {

// A named value of a sketch, or a list of them.
struct Value {
  std::string name;
  Part* part = nullptr;
  Part* line = nullptr;
  // The repeats, forms and graphs that it is within, the outermost first.
  std::vector<Part*> path;
  // For an end of an edge, 0 or 1. Its part is then the graph.
  int end = -1;

  bool is_text() const;
  // How many subscripts pick one of its own numbers or characters.
  size_t dimensions() const;
  // What holds the range of its numbers, or its characters: itself, or its items.
  Part& item() const { return dimensions() > 0 && !part->parts.empty() ? part->parts[0] : *part; }
  // The repeat of one line, or the graph, that it is a column of.
  Part* table() const;
};

// Finds what a statement's names stand for. It lasts while no part is added or removed.
class Values {
 public:
  explicit Values(std::vector<Part>& block) { add(block, {}); }

  const std::vector<Value>& all() const { return all_; }
  int place_of(const Value& value) const { return static_cast<int>(&value - all_.data()); }
  // `form` is the line to prefer, where several forms have a value of that name.
  const Value* find(const std::string& name, const Part* form = nullptr) const;

  // A claim in the sketch's own names: once for each form that it applies to, and for each member
  // of a family such as x_1, x_2 and x_3. `code` limits the forms. Empty if a name is unknown.
  struct Instance {
    Formula rule;
    const Part* form = nullptr;
  };
  std::vector<Instance> instances_of(const Formula& rule, const std::string& code) const;
  // The first of its names that is no value's, if any.
  std::optional<std::string> unknown_name(const Formula& rule) const;

 private:
  void add(std::vector<Part>& block, const std::vector<Part*>& path);
  void add_line(Part& line, const std::vector<Part*>& path);
  std::optional<Formula> resolved(const Formula& name) const;
  std::vector<std::string> family_of(const Formula& name) const;

  std::vector<Value> all_;
};

// Whether a subscript stands for any position, as i does.
bool is_index(const Formula& subscript);
// Whether `outer` is where `inner` starts.
bool leads_to(const std::vector<Part*>& outer, const std::vector<Part*>& inner);
// Gives the part a rule, in place of a guess that says the same.
void add_stated(Part& part, Rule rule);

}  // namespace grader::infer
