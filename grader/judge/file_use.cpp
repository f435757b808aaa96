#include "grader/judge/file_use.h"

#include <algorithm>

#include "grader/base/text.h"
#include "grader/judge/verdict.h"

namespace grader::judge {
namespace {

constexpr size_t kInputFileProbes = 4;

Note input_file_note(const std::vector<std::string>& names) {
  return {"needs-input-txt",
          phrase("The program reads its input from a file ({}), so it was given one. The real "
                 "judge has no such file: read standard input.",
                 join(names, ", "))};
}

Note output_file_note(const std::string& name) {
  return {"needs-output-txt",
          phrase("The program writes its answer to a file ({}), so that file was judged. The real "
                 "judge does not read it: write to standard output.",
                 name)};
}

bool differs_visibly(const Judgement& one, const Judgement& other) {
  return one.verdict != other.verdict || one.kind != other.kind ||
         (one.verdict == Verdict::kWA && one.output != other.output);
}

// One run, judged on the named file that holds its answer, if one does. Sets `use.output`.
Judgement try_files(const Problem& problem, const program::Build& build,
                    const sandbox::Limits& limits, const Case& test, FileUse& use) {
  const std::optional<std::string> expected = problem.answer_to(test);
  sandbox::Invocation request = use.invocation(build, test, limits);
  request.collect = build.output_files;
  const sandbox::Run run = build.program->run(request);
  const OutputCheck check = std::bind_front(&Problem::check, &problem, std::cref(test));
  Judgement plain = judge_run(problem, check, expected, limits, run);
  for (const std::string& name : build.output_files) {
    if (!plain.failed() || !run.files.contains(name)) continue;
    Judgement filed =
        judge_run(problem, check, expected, limits, with_output_from(name, run, limits));
    // Beside printed output, a file that does not pass may be a mere log.
    if (filed.failed() && !trim(run.output).empty()) continue;
    use.output = name;
    return filed;
  }
  return plain;
}

}  // namespace

sandbox::Invocation FileUse::invocation(const program::Build& build, const Case& test,
                                        const sandbox::Limits& limits) const {
  sandbox::Invocation result{.input = test.input, .limits = limits};
  if (input) {
    for (const std::string& name : build.input_files) result.files[name] = test.input;
  }
  if (!output.empty()) result.collect = {output};
  return result;
}

std::vector<Note> FileUse::notes(const program::Build& build) const {
  std::vector<Note> all;
  if (input) all.push_back(input_file_note(build.input_files));
  if (!output.empty()) all.push_back(output_file_note(output));
  return all;
}

FileUse probe_for_files(const Problem& problem, const program::Build& build,
                        const sandbox::Limits& limits, const Case& fallback) {
  Suite first = problem.suite(kFixedSuiteSeed);
  first.resize(std::min(first.size(), kInputFileProbes));
  std::vector<Case> probes = all_cases(first);
  if (probes.empty()) probes.push_back(fallback);
  for (const Case& test : probes) {
    FileUse bare;
    const Judgement without = try_files(problem, build, limits, test, bare);
    if (!without.failed() && bare.output.empty()) continue;
    if (!without.failed() || build.input_files.empty()) return bare;
    FileUse fed{.input = true};
    const Judgement with = try_files(problem, build, limits, test, fed);
    // A program that goes quiet with the file has switched to an output file that we cannot name.
    if (with.verdict == Verdict::kWA && with.output.empty()) return bare;
    return differs_visibly(with, without) ? fed : bare;
  }
  return {};
}

sandbox::Run with_output_from(const std::string& name, sandbox::Run run,
                              const sandbox::Limits& limits) {
  const auto file = run.files.find(name);
  if (file == run.files.end()) return run;
  run.output = std::move(file->second);
  if (run.succeeded() && std::ssize(run.output) > limits.output_mb << 20) {
    run.ending = sandbox::Run::Ending::kOutputLimit;
  }
  return run;
}

}  // namespace grader::judge
