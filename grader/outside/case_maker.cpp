#include "grader/outside/case_maker.h"

#include <atomic>
#include <mutex>

#include "grader/base/error.h"
#include "grader/base/text.h"

namespace grader::outside {
namespace {

constexpr int64_t kDefaultLargestSize = 1000;
constexpr std::string_view kSizeMark = "{size";

class DescriptionMaker : public CaseMaker {
 public:
  DescriptionMaker(const input::Description& description, const Validation* validators)
      : description_(description), validators_(validators) {}

  Case make(input::Recipe recipe, uint64_t seed) const override {
    Case made{.name = fmt::format("generated {}", seed),
              .input = input::generate_input(description_, recipe, seed)};
    if (validators_ != nullptr)
      validators_->vouch(made.input, "an input made from the description");
    return made;
  }

  int64_t largest_size() const override { return input::kMostGeneratedValues; }

 private:
  const input::Description& description_;
  const Validation* validators_;
};

class GeneratorMaker : public CaseMaker {
 public:
  GeneratorMaker(const program::Source& source, const std::string& arguments,
                 const Validation& validation, const program::Toolchain& toolchain)
      : program_("generator", source, toolchain), validation_(validation) {
    for (const std::string_view word : split_tokens(arguments)) words_.push_back(parse_word(word));
  }

  Case make(input::Recipe recipe, uint64_t seed) const override {
    sandbox::Invocation invocation{.limits = kToolLimits};
    const std::string size = std::to_string(std::max<int64_t>(recipe.size, 1));
    for (const std::string& word : words_)
      invocation.arguments.push_back(with_replaced(word, "{size}", size));
    invocation.arguments.push_back(std::to_string(seed));
    const std::string words = join(invocation.arguments, " ");
    const std::string output = generate(invocation, words);
    return {
        .name = "generator " + words,
        .input = validation_.vouch(
            output, fmt::format("the output of '{} {}'", program_.source().file.string(), words))};
  }

  int64_t largest_size() const override { return largest_size_; }

  std::vector<Note> notes() const override {
    const std::lock_guard lock(mutex_);
    if (unrepeatable_) {
      return {{"generator-unrepeatable",
               phrase("The generator gives different inputs for one seed, so this search cannot be "
                      "repeated. Seed it with its last argument.")}};
    }
    if (varied_ || runs_ < 10) return {};
    return {
        {"generator-constant",
         phrase("The generator gave the same input every time. Seed it with its last argument.")}};
  }

 private:
  // Turns {size:N} into {size}, and remembers N.
  std::string parse_word(std::string_view text) {
    std::string word(text);
    for (size_t at = 0; (at = word.find(kSizeMark, at)) != std::string::npos;) {
      at += kSizeMark.size();
      const size_t end = word.find('}', at);
      const int64_t most =
          word[at] == ':' ? parse_integer(word.substr(at + 1, end - at - 1)).value_or(0) : 0;
      if (end == std::string::npos || (end != at && most < 1)) {
        throw UsageError(fmt::format(
            "generator arguments: expected {{size}}, or {{size:N}} with N from 1 up, not '{}'",
            text));
      }
      if (most > 0 || largest_size_ == 0) largest_size_ = most > 0 ? most : kDefaultLargestSize;
      word.erase(at, end - at);
    }
    return word;
  }

  std::string generate(const sandbox::Invocation& invocation, const std::string& words) const {
    sandbox::Run run =
        warm_
            ? program_.run_warm(invocation, [](const sandbox::Run& r) { return exited_with(r, 0); })
            : program_.run(invocation);
    if (!exited_with(run, 0)) program_.blame(run, "with the arguments " + words);
    const std::lock_guard lock(mutex_);
    if (++runs_ == 1) first_output_ = run.output;
    varied_ |= run.output != first_output_;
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

  OutsideProgram program_;
  const Validation& validation_;
  Arguments words_;
  int64_t largest_size_ = 0;

  mutable std::atomic<bool> warm_ = true;
  mutable std::mutex mutex_;
  mutable uint64_t runs_ = 0;
  mutable std::string first_output_;
  mutable bool varied_ = false;
  mutable bool unrepeatable_ = false;
};

}  // namespace

std::unique_ptr<CaseMaker> case_maker(const ProblemSpec& spec, const Validation& validation,
                                      const program::Toolchain& toolchain) {
  if (spec.generator) {
    return std::make_unique<GeneratorMaker>(*spec.generator, spec.generator_arguments, validation,
                                            toolchain);
  }
  if (!spec.description) return nullptr;
  return std::make_unique<DescriptionMaker>(*spec.description,
                                            spec.validators.empty() ? nullptr : &validation);
}

}  // namespace grader::outside
