#include "grader/oracle/interaction.h"

#include <algorithm>

#include "grader/base/encoding.h"
#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/sandbox/conversation.h"

namespace grader::oracle {

OutsideInteractor::OutsideInteractor(const ProblemSpec& spec, const Checking& checking,
                                     const program::Toolchain& toolchain)
    : spec_(spec), checking_(checking) {
  if (spec.interactor) interactor_.emplace("interactor", *spec.interactor, toolchain);
}

const OutsideProgram& OutsideInteractor::judge() const {
  return interactor_ ? *interactor_ : checking_.checkers().front();
}

void OutsideInteractor::compile() const {
  judge().compiled();
  for (const OutsideProgram& checker : checking_.checkers()) checker.compiled();
}

OutsideInteractor::Pass OutsideInteractor::talk(const program::Program& program,
                                                const sandbox::Invocation& invocation,
                                                sandbox::Invocation call,
                                                sandbox::Transcript* transcript) const {
  const auto run_of = [](const program::Program& side) {
    return [&side](const sandbox::Invocation& given) { return side.run(given); };
  };
  sandbox::Conversation talked = sandbox::converse(
      {run_of(program), invocation},
      {run_of(judge().compiled()), std::move(call), checking_.convention().accepts}, transcript);
  if (talked.first_fault == sandbox::Conversation::Fault::kProgram)
    return {std::move(talked.program)};
  return {std::move(talked.program), std::move(talked.interactor)};
}

// Either side may be meant to speak first. Alone, each meets the end of its input and flushes, and
// a first line that is the same whatever the interactor is told is an opening.
void OutsideInteractor::require_flushed_opening(const program::Program& program,
                                                const sandbox::Invocation& invocation,
                                                sandbox::Invocation call) const {
  sandbox::Transcript said;
  talk(program, invocation, call, &said);
  if (!said.text().empty()) return;
  call.limits = invocation.limits;
  const auto first_line = [&](const std::string& told) {
    call.input = told;
    const std::string output = judge().run(call).output;
    return output.substr(0, output.find('\n'));
  };
  const std::string opening = first_line("");
  if (opening.empty() || opening != first_line(program.run(invocation).output)) return;
  throw HarnessError(
      fmt::format("{} never sent a byte, though it begins by printing '{}'. It must flush its "
                  "output before it reads",
                  judge().title(), printable(clip(opening, 60))));
}

program::Interaction OutsideInteractor::conduct(const program::Program& program,
                                                const sandbox::Invocation& invocation,
                                                const Case& test, const Options& options) const {
  using Speaker = sandbox::Transcript::Speaker;
  const Convention& convention = checking_.convention();
  const std::string next_input = std::string(kFeedbackFolder) + "nextpass.in";
  const std::string answer = options.answer.value_or("");
  std::string input = test.input;
  std::map<std::string, std::string> feedback;
  sandbox::Transcript transcript;
  program::Interaction result;
  for (int number = 1;; ++number) {
    transcript.start_pass();
    sandbox::Invocation own = invocation;
    own.input = interactor_ ? std::string_view() : input;
    own.warm = false;
    Pass pass;
    if (!interactor_) {
      pass.program = program.run(own);
      transcript.add(Speaker::kInteractor, input);
      transcript.add(Speaker::kProgram, pass.program.output);
    }
    const std::string output = std::exchange(pass.program.output, {});
    const CheckerInput given{input, answer, output, spec_.rules_of(test), interactor_.has_value()};
    sandbox::Invocation call = convention.invocation(given);
    call.files.merge(feedback);
    if (interactor_) {
      pass = talk(program, own, call, options.transcribes ? &transcript : nullptr);
      if (pass.program.deadlocked) require_flushed_opening(program, own, call);
    } else if (pass.program.succeeded()) {
      pass.judge = convention.run(judge(), call);
    }
    pass.program.cpu_seconds = std::max(pass.program.cpu_seconds, result.run.cpu_seconds);
    pass.program.peak_memory_kb = std::max(pass.program.peak_memory_kb, result.run.peak_memory_kb);
    result.run = std::move(pass.program);
    if (!pass.judge) break;
    const bool goes_on = convention.accepts(*pass.judge) && pass.judge->files.contains(next_input);
    if (!goes_on || spec_.testlib) {
      result.ruling =
          convention.ruling(judge(), *pass.judge, given,
                            given.rules.full_score ? given.rules.full_score : spec_.full_points);
      if (!spec_.testlib || spec_.checkers.empty()) break;
      result.record = pass.judge->files[kTestlibOutput];
      if (result.ruling->accepted && options.answer)
        result.ruling = checking_.check(test, answer, result.record);
      break;
    }
    if (number == spec_.most_passes) {
      throw HarnessError(
          fmt::format("{} asks for more passes than the problem's {} on this input:{}",
                      judge().title(), number, packages::quoted_input(test.input)));
    }
    feedback = std::move(pass.judge->files);
    input = std::move(feedback.extract(next_input).mapped());
  }
  result.transcript = transcript.text();
  return result;
}

}  // namespace grader::oracle
