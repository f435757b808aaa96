#include "grader/inputs/case_maker.h"

#include <algorithm>
#include <atomic>
#include <deque>
#include <mutex>
#include <unordered_set>

#include "grader/base/error.h"
#include "grader/base/text.h"

namespace grader::inputs {
namespace {

constexpr int64_t kDefaultLargestSize = 1000;
constexpr std::string_view kSizeMark = "{size";

// A description may be looser than the validators, which then filter what it makes.
class DescriptionMaker : public CaseMaker {
 public:
  DescriptionMaker(const input::Description& description, const Validation& validation)
      : description_(description), validation_(validation) {}

  std::optional<Case> make(input::Recipe recipe, uint64_t seed) const override {
    constexpr uint64_t kApart = uint64_t{1} << 32;
    const uint64_t tries = recipe.size > 1000 ? 2 : 20;
    for (uint64_t attempt = 0; attempt < tries; ++attempt) {
      std::string text = input::generate_input(description_, recipe, seed + attempt * kApart);
      if (passes(text))
        return Case{.name = fmt::format("generated {}", seed),
                    .input = std::move(text),
                    .origin = Origin::kGenerated};
    }
    return std::nullopt;
  }

  int64_t largest_size() const override { return input::kMostGeneratedValues; }
  bool splits_a_budget() const override { return input::shares_a_budget(description_.fields); }

  std::vector<Note> notes() const override {
    const std::lock_guard lock(mutex_);
    if (accepted_ == tried_) return {};
    return {{"validator-filtered", phrase("The validator accepted {}% of the {} inputs made from "
                                          "the description. The rest were skipped.",
                                          100 * accepted_ / tried_, with_commas(tried_))}};
  }

 private:
  bool passes(const std::string& text) const {
    constexpr uint64_t kEnoughToTell = 200;
    constexpr uint64_t kFewestPercent = 2;
    const std::optional<std::string> objection = validation_.objection(text);
    const std::lock_guard lock(mutex_);
    ++tried_;
    accepted_ += objection ? 0 : 1;
    if (!objection || tried_ < kEnoughToTell || 100 * accepted_ >= kFewestPercent * tried_)
      return !objection;
    throw TooFewValid(fmt::format(
        "the validator accepts only {} of {} inputs made from the description, which is too few to "
        "search with; state the missing rule there, or give a generator.\nOf the last, {}\nThe "
        "input:{}",
        accepted_, tried_, *objection, packages::quoted_input(text)));
  }

  const input::Description& description_;
  const Validation& validation_;
  mutable std::mutex mutex_;
  mutable uint64_t tried_ = 0;
  mutable uint64_t accepted_ = 0;
};

class GeneratorMaker : public CaseMaker {
 public:
  GeneratorMaker(std::string name, const program::Source& source, const std::string& arguments,
                 const Validation& validation, const program::Toolchain& toolchain)
      : name_(std::move(name)), program_("generator", source, toolchain), validation_(validation) {
    for (const std::string_view word : split_tokens(arguments)) words_.push_back(parse_word(word));
  }

  std::optional<Case> make(input::Recipe recipe, uint64_t seed) const override {
    sandbox::Invocation invocation{.limits = packages::kToolLimits};
    const std::string size = std::to_string(std::max(recipe.size, least_size_));
    for (const std::string& word : words_)
      invocation.arguments.push_back(with_replaced(word, "{size}", size));
    invocation.arguments.push_back(std::to_string(seed));
    const std::string words = join(invocation.arguments, " ");
    const std::string output = generate(invocation, words);
    return Case{
        .name = name_ + " " + words,
        .input = validation_.vouch(
            output, fmt::format("the output of '{} {}'", program_.source().file.string(), words)),
        .origin = Origin::kGenerated};
  }

  int64_t largest_size() const override { return largest_size_; }

  std::vector<Note> notes() const override {
    const std::lock_guard lock(mutex_);
    if (unrepeatable_) {
      return {{"generator-unrepeatable",
               phrase("The generator gives different inputs for one seed, so this search cannot be "
                      "repeated. Seed it with its last argument.")}};
    }
    if (outputs_.size() == 1 && runs_ >= 10) {
      return {{"generator-constant", phrase("The generator gave the same input every time. Seed it "
                                            "with its last argument.")}};
    }
    if (outputs_.empty() || runs_ < kRunsForEachRepeated * outputs_.size()) return {};
    return {{"generator-repeats",
             phrase("The generator gave only {} different inputs. If the clock seeds it, seed it "
                    "with its last argument instead.",
                    with_commas(outputs_.size()))}};
  }

 private:
  // Turns {size:N} and {size:M..N} into {size}, and remembers the bounds.
  std::string parse_word(std::string_view text) {
    std::string word(text);
    for (size_t at = 0; (at = word.find(kSizeMark, at)) != std::string::npos;) {
      at += kSizeMark.size();
      const size_t end = word.find('}', at);
      const std::string bounds = word[at] == ':' ? word.substr(at + 1, end - at - 1) : "";
      const size_t dots = bounds.find("..");
      const bool ranged = dots != std::string::npos;
      const int64_t least = ranged ? parse_integer(bounds.substr(0, dots)).value_or(0) : 1;
      const int64_t most = parse_integer(bounds.substr(ranged ? dots + 2 : 0)).value_or(0);
      if (end == std::string::npos || (end != at && (least < 1 || most < least))) {
        throw UsageError(
            fmt::format("generator arguments: expected {{size}}, {{size:N}} or {{size:M..N}} with "
                        "1 <= M <= N, not '{}'",
                        text));
      }
      if (most > 0) least_size_ = least;
      if (most > 0 || largest_size_ == 0) largest_size_ = most > 0 ? most : kDefaultLargestSize;
      word.erase(at, end - at);
    }
    return word;
  }

  std::string generate(const sandbox::Invocation& invocation, const std::string& words) const {
    sandbox::Run run =
        warm_ ? program_.run_warm(invocation,
                                  [](const sandbox::Run& r) { return packages::exited_with(r, 0); })
              : program_.run(invocation);
    if (!packages::exited_with(run, 0)) program_.blame(run, "with the arguments " + words);
    const std::lock_guard lock(mutex_);
    ++runs_;
    outputs_.insert(std::hash<std::string>()(run.output));
    // The smallest inputs say little, since they are often the same by chance.
    if (runs_ == kComparedRun) compare_with_fresh(invocation, run.output);
    return std::move(run.output);
  }

  void compare_with_fresh(const sandbox::Invocation& invocation, const std::string& output) const {
    std::string fresh = program_.run(invocation).output;
    if (fresh == output) return;
    unrepeatable_ = program_.run(invocation).output != fresh;
    warm_ = unrepeatable_;
  }

  static constexpr uint64_t kComparedRun = 12;
  static constexpr uint64_t kRunsForEachRepeated = 10;

  std::string name_;
  OutsideProgram program_;
  const Validation& validation_;
  packages::Arguments words_;
  int64_t least_size_ = 1;
  int64_t largest_size_ = 0;

  mutable std::atomic<bool> warm_ = true;
  mutable std::mutex mutex_;
  mutable uint64_t runs_ = 0;
  mutable std::unordered_set<size_t> outputs_;  // Their hashes.
  mutable bool unrepeatable_ = false;
};

// Takes the generators in turn.
class GeneratorsMaker : public CaseMaker {
 public:
  GeneratorsMaker(const ProblemSpec& spec, const Validation& validation,
                  const program::Toolchain& toolchain) {
    for (const program::Source& source : spec.generators) {
      makers_.emplace_back(
          spec.generators.size() == 1 ? "generator" : source.file.filename().string(), source,
          spec.generator_arguments, validation, toolchain);
    }
  }

  std::optional<Case> make(input::Recipe recipe, uint64_t seed) const override {
    return makers_[seed % makers_.size()].make(recipe, seed);
  }

  int64_t largest_size() const override { return makers_.front().largest_size(); }

  std::vector<Note> notes() const override {
    std::vector<Note> all;
    for (const GeneratorMaker& maker : makers_) {
      for (const Note& note : maker.notes()) add_note(all, note);
    }
    return all;
  }

 private:
  std::deque<GeneratorMaker> makers_;
};

}  // namespace

std::unique_ptr<CaseMaker> case_maker(const input::Description& description,
                                      const Validation& validation) {
  return std::make_unique<DescriptionMaker>(description, validation);
}

std::unique_ptr<CaseMaker> case_maker(const ProblemSpec& spec, const Validation& validation,
                                      const program::Toolchain& toolchain) {
  if (!spec.generators.empty())
    return std::make_unique<GeneratorsMaker>(spec, validation, toolchain);
  return spec.description ? case_maker(*spec.description, validation) : nullptr;
}

}  // namespace grader::inputs
