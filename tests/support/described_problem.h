#pragma once

#include "grader/base/text.h"
#include "grader/input/record.h"
#include "grader/input/record_passes.h"
#include "grader/input/text_passes.h"
#include "grader/problem/mutator.h"

namespace grader {

// Inputs follow the lines of a description. With `by_text`, that serves only as a validator.
class DescribedProblem : public Problem, Simplifier {
 public:
  explicit DescribedProblem(const std::string& lines, bool by_text = false)
      : description(input::Description::parse(Yaml::parse("input:\n" + lines, "input.yaml"))),
        by_text_(by_text) {}

  const ProblemInfo& info() const override { return info_; }
  std::string validate(std::string_view text, const std::string& origin) const override {
    return input::write_record(description, input::read_record(description, text, origin));
  }
  std::optional<std::string> solve(const std::string&) const override { return ""; }
  Ruling check(const Case&, const std::string&, std::string_view) const override { return {}; }
  bool agrees(const Case&, const std::string&, const std::string&) const override { return true; }
  Size size(const std::string& text) const override {
    return by_text_ ? input::text_size(text) : input::described_size(description, text);
  }
  Suite suite(uint64_t) const override { return {}; }
  Suite stored_cases() const override { return {}; }
  std::unique_ptr<CaseSource> search(uint64_t) const override { return nullptr; }
  const Simplifier* simplifier() const override { return this; }
  const Mutator* mutator() const override { return edits; }

  const input::Description description;
  const Mutator* edits = nullptr;

 private:
  std::unique_ptr<Reduction> reduce(const std::string& start) const override {
    return input::run_passes(start, [this](const std::string& text) {
      return by_text_ ? input::text_passes(text) : input::record_passes(description, text);
    });
  }
  std::optional<Case> admit(const std::string& text) const override {
    try {
      if (by_text_) validate(text, "candidate");
      return Case{.input = text};
    } catch (const UsageError&) {
      return std::nullopt;
    }
  }

  ProblemInfo info_;
  bool by_text_;
};

// The count on one line and the items on the next.
inline std::string written_array(const std::vector<int64_t>& items) {
  std::vector<std::string> words;
  words.reserve(items.size());
  for (const int64_t item : items) words.push_back(std::to_string(item));
  return std::to_string(items.size()) + "\n" + join(words, " ") + "\n";
}

}  // namespace grader
