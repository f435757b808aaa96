#include "grader/oracle/oracle.h"

#include <algorithm>
#include <cmath>

#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/oracle/difference.h"
#include "grader/problem/layout.h"

namespace grader::oracle {
namespace {

bool is_mere_difference(const Ruling& ruling, std::string_view answer, std::string_view output) {
  return !ruling.accepted && std::ranges::none_of(ruling.notes, is_lesser_fault, &Note::id) &&
         could_both_be_right(answer, output);
}

}  // namespace

Oracle::Oracle(const ProblemSpec& spec, const program::Toolchain& toolchain)
    : spec_(spec), toolchain_(toolchain), checking_(spec, toolchain) {
  if (spec.is_interactive()) interactor_.emplace(spec, checking_, toolchain);
  const auto seat = [&](const program::Source& source) {
    panel_.emplace_back(source, spec, toolchain, interactor_ ? &*interactor_ : nullptr);
  };
  for (const packages::JuryProgram& member : spec.jury) seat(member.source);
  if (!spec.jury.empty() || !spec.reference) return;
  seat(*spec.reference);
  // A problem's own validator has the last word, and its other solutions are there for regress.
  if (!interactor_ && (spec.folder.empty() || spec.validators.empty()))
    std::ranges::for_each(spec.other_references, seat);
}

const JuryTrial& Oracle::trial(bool timed) const {
  return trial_.get([&] {
    if (panel_.empty()) return JuryTrial();
    if (interactor_) interactor_->compile();
    return spec_.jury.empty() ? JuryTrial{.soundest = 0}
                              : try_jury(spec_, panel_, checking_, toolchain_,
                                         interactor_ ? &*interactor_ : nullptr, timed);
  });
}

std::optional<double> Oracle::measure_time_limit() {
  if (!trial(/*timed=*/true).soundest) return std::nullopt;
  const auto [margin, step] = spec_.time_limit_rule.value();
  return std::max(1.0, std::ceil(trial().slowest_seconds * margin / step)) * step;
}

const Reference* Oracle::reference() const {
  const std::optional<size_t>& soundest = trial().soundest;
  return soundest ? &panel_[*soundest] : nullptr;
}

const program::Interactor* Oracle::interactor() const {
  if (!interactor_) return nullptr;
  interactor_->compile();
  return &*interactor_;
}

Solution Oracle::solve(const std::string& input, Asker asker) const {
  if (reference() != nullptr) return reference()->solve(input, asker);
  if (!panel_.empty()) {
    return {Solution::Outcome::kFailed,
            "no accepted program passes all the stored cases, so none can answer a new input"};
  }
  if (spec_.info.has_reference) return {};
  throw UsageError(spec_.info.id + " has no reference solution, so only stored answers are known");
}

bool Oracle::disputes(const Case& test, const std::optional<std::string>& answer) const {
  if (!spec_.jury.empty() || panel_.size() < 2) return false;
  const auto dissents = [&](const Reference& other) {
    const Solution theirs = other.solve(test.input, Asker::kMinimiser);
    if (theirs.outcome != Solution::Outcome::kAnswered)
      return theirs.outcome == Solution::Outcome::kFailed;
    if (!answer) return false;
    const Ruling ruling = check(test, *answer, theirs.text);
    return !ruling.accepted && ruling.kind != kSeveralAnswers;
  };
  return disputed_.holds(test.input,
                         [&] { return std::any_of(panel_.begin() + 1, panel_.end(), dissents); });
}

const std::optional<Oracle::OtherAnswer>& Oracle::other_answer() const {
  return other_answer_.get([this]() -> std::optional<OtherAnswer> {
    constexpr size_t kMostSamples = 10;
    if (reference() == nullptr || spec_.info.jury_answers || spec_.info.frees_wording)
      return std::nullopt;
    sandbox::Limits limits = packages::kToolLimits;
    limits.cpu_seconds = spec_.reference_time_limit;
    for (size_t i = 0; i < std::min(spec_.stored.size(), kMostSamples); ++i) {
      if (spec_.stored[i].group != kSampleGroup || spec_.stored[i].answer.empty()) continue;
      const Case sample = spec_.stored[i].read();
      const std::string& answer = sample.answer.value();
      const auto other_output = [&](const std::string& input) -> std::optional<std::string> {
        sandbox::Run run = reference()->run({.input = input}, limits, /*warm=*/true).run;
        if (!run.succeeded() ||
            !is_mere_difference(checking_.check(sample, answer, run.output), answer, run.output))
          return std::nullopt;
        return std::move(run.output);
      };
      // The answer may be for the input as it is stored, or as it is once cleaned.
      const std::optional<std::string> output = other_output(inputs::tidy_text(sample.input));
      if (output && other_output(sample.input))
        return OtherAnswer{sample.name, has_close_numbers(answer, *output)};
    }
    return std::nullopt;
  });
}

Ruling Oracle::with_doubts(Ruling ruling, const std::string& answer,
                           std::string_view output) const {
  if (!is_mere_difference(ruling, answer, output)) return ruling;
  const bool is_loose = spec_.info.is_loose;
  const bool close = has_close_numbers(answer, output);
  if (close && !spec_.finished_data) {
    ruling.notes.push_back(
        {"close-numbers",
         phrase("On at least one case the numbers are equal or close to the answer's. If the "
                "problem allows an error, {}.",
                is_loose ? phrase("give it as in --tolerance 1e-6")
                         : phrase("set 'tolerance' in problem.yaml"))});
  }
  Phrase sign = phrase("The statement allows several answers (\"{}\")", spec_.allows_several);
  if (spec_.allows_several.empty()) {
    const std::optional<OtherAnswer>& other = other_answer();
    if (!other || (other->is_close && !close)) return ruling;
    sign = phrase("The reference's own output is not the answer of sample {}", other->sample);
  }
  ruling.kind = kSeveralAnswers;
  ruling.notes.push_back(
      {kSeveralAnswers,
       phrase("{0}, so an output that merely differs is not judged. To judge it, {1}: a program "
              "that gets the paths of the input and the answer, reads the output, and exits with "
              "42 to accept or 43 to reject.",
              sign,
              is_loose ? phrase("give --checker FILE")
                       : phrase("add a checker to the problem's folder"))});
  return ruling;
}

// A strict checker may give up on a space that the reference leaves at the end of a line. On an
// interactive problem, no output is right by itself.
Ruling Oracle::check(const Case& test, const std::string& answer, std::string_view output) const {
  if (interactor_) return {};
  if (spec_.doubts_differences && spec_.checkers.empty())
    return with_doubts(checking_.check(test, answer, output), answer, output);
  try {
    return checking_.check(test, answer, output);
  } catch (const HarnessError&) {
    const StoredCase* stored = spec_.find_stored(test);
    const std::string tidy = inputs::without_trailing_spaces(answer);
    if (tidy == answer || (stored != nullptr && !stored->answer.empty())) throw;
    return checking_.check(test, tidy, output);
  }
}

// A stored answer may be in a form that only the checker reads, so it stays the answer.
bool Oracle::agrees(const Case& test, const std::string& stored, const std::string& output) const {
  return interactor_ || check(test, stored, output).accepted ||
         (!spec_.checkers.empty() &&
          check(test, stored, inputs::without_trailing_spaces(output)).accepted);
}

bool Oracle::needs_its_bytes(const Case& test, const std::string& cleaned) const {
  if (!test.answer || interactor_ || reference() == nullptr) return false;
  const auto bears_out = [&](const std::string& input) {
    Case variant = test;
    variant.input = input;
    const Solution solution = solve(input, Asker::kSearch);
    return solution.outcome == Solution::Outcome::kAnswered &&
           agrees(variant, *test.answer, solution.text);
  };
  try {
    return !bears_out(cleaned) && bears_out(test.input);
  } catch (const HarnessError&) {
    return false;  // A strict checker may give up on an input that is not clean.
  }
}

bool Oracle::suits_checkers(const Case& test) const {
  if (!spec_.info.jury_answers || interactor_ || spec_.checkers.empty() || !test.answer)
    return true;
  try {
    return check(test, *test.answer, *test.answer).accepted;
  } catch (const HarnessError&) {
    return false;
  }
}

std::vector<Note> Oracle::notes(const Problem& problem) const {
  std::vector<Note> notes;
  if (disputed_.count() > 0) {
    notes.push_back({"references-disagree",
                     phrase("Inputs discarded because the references disagree on them: {}. Either "
                            "those inputs are invalid, or a reference is wrong.",
                            with_commas(disputed_.count()))});
  }
  if (panel_.empty() || trial_.peek() == nullptr) return notes;
  if (reference() == nullptr) {
    notes.push_back({"no-reference", phrase("No accepted program passes all the stored cases, so "
                                            "no other input was tried.")});
  } else if (const auto reach = reference()->reach()) {
    std::string sizes = problem.named_sizes(*reach);
    const Phrase size = sizes.empty() ? problem.info().size_words(problem.size(*reach).front())
                                      : Phrase{std::move(sizes)};
    notes.push_back({"reference-too-slow",
                     phrase("The reference ran out of its {} s or its memory on some inputs, so "
                            "answers were compared up to {}. The rest were run only for "
                            "time-outs and crashes.",
                            spec_.reference_time_limit, size)});
  }
  return notes;
}

}  // namespace grader::oracle
