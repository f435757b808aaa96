#pragma once

#include <algorithm>
#include <functional>
#include <mutex>

#include "grader/base/random.h"
#include "grader/judge/runner.h"
#include "grader/problem/enumerator.h"
#include "grader/problem/simplifier.h"

namespace grader {

// A program as a lambda: how it does on an input.
class LambdaProgram : public judge::Runner {
 public:
  using Behaviour = std::function<judge::Judgement(const std::string&)>;

  explicit LambdaProgram(Behaviour behaviour) : behaviour_(std::move(behaviour)) {}

  judge::Judgement judge(const Case& test) override {
    const std::lock_guard lock(mutex_);
    judge::Judgement result = behaviour_(test.input);
    if (test.unanswerable && result.verdict <= judge::Verdict::kWA)
      result.verdict = judge::Verdict::kUnchecked;
    result.fresh = true;
    return result;
  }

 private:
  std::mutex mutex_;
  Behaviour behaviour_;
};

inline judge::Judgement wrong_if(bool fails, const std::string& kind = "") {
  return {.verdict = fails ? judge::Verdict::kWA : judge::Verdict::kAC, .kind = fails ? kind : ""};
}

inline bool has(const std::string& word, std::string_view part) {
  return word.find(part) != std::string::npos;
}

// Inputs are words of a, b and c. A step deletes a letter, and words of up to three are enumerated.
class WordProblem : public Problem, Simplifier, Enumerator {
 public:
  const ProblemInfo& info() const override { return info_; }
  std::string validate(std::string_view text, const std::string&) const override {
    return std::string(text);
  }
  std::optional<std::string> solve(const std::string&) const override { return ""; }
  Ruling check(const Case&, const std::string&, std::string_view) const override { return {}; }
  bool agrees(const Case&, const std::string&, const std::string&) const override { return true; }
  Size size(const std::string& word) const override { return {std::ssize(word)}; }
  Suite suite(uint64_t) const override { return {}; }
  Suite stored_cases() const override { return {}; }
  std::unique_ptr<CaseSource> search(uint64_t seed) const override {
    return std::make_unique<RandomWords>(seed);
  }
  const Simplifier* simplifier() const override { return this; }
  const Enumerator* enumerator() const override { return this; }

  std::string refused;     // As by a reference that crashes on it.
  std::string unanswered;  // As by one that runs out of time.

 private:
  class RandomWords : public CaseSource {
   public:
    explicit RandomWords(uint64_t seed) : random_(seed) {}
    PendingCase next() override {
      std::string word(8, 'a');
      for (char& letter : word) letter = "abc"[random_.below(3)];
      return [word] {
        return Case{
            .name = word, .group = kSearchGroup, .input = word, .origin = Origin::kSearched};
      };
    }

   private:
    Random random_;
  };

  class Deletions : public Reduction {
   public:
    explicit Deletions(std::string word) : word_(std::move(word)) {}
    std::vector<std::string> propose() override {
      std::vector<std::string> shorter;
      for (size_t i = 0; !tried_ && word_.size() > 1 && i < word_.size(); ++i)
        shorter.push_back(std::string(word_).erase(i, 1));
      tried_ = true;
      return shorter;
    }
    void adopt(size_t index) override {
      word_.erase(index, 1);
      tried_ = false;
    }

   private:
    std::string word_;
    bool tried_ = false;
  };

  std::unique_ptr<Reduction> reduce(const std::string& word) const override {
    return std::make_unique<Deletions>(word);
  }
  std::optional<Case> admit(const std::string& word) const override {
    if (word == refused) return std::nullopt;
    return Case{.input = word, .unanswerable = word == unanswered};
  }
  const std::vector<Tier>& tiers() const override { return tiers_; }
  std::string input_at(uint64_t index) const override {
    std::string word;
    for (++index; index > 0; index = (index - 1) / 3) word += "abc"[(index - 1) % 3];
    return word;
  }

  ProblemInfo info_;
  std::vector<Tier> tiers_{{1, 0, 3}, {2, 3, 12}, {3, 12, 39}};
};

}  // namespace grader
