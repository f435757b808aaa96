#include "grader/search/probing.h"

#include "grader/base/text.h"

namespace grader::search {
namespace {

Phrase scale_of(const Problem& problem, const Probe& probe, const Case& test) {
  if (probe.largest_value > 0) return phrase("values up to {}", with_commas(probe.largest_value));
  const std::string sizes = problem.named_sizes(test.input);
  if (!sizes.empty()) return {sizes, sizes};
  return phrase("{} values", with_commas(problem.size(test.input).front()));
}

Note trouble_at(judge::Verdict verdict, const Phrase& scale) {
  const Phrase caveat = phrase("That matters only if the problem allows such inputs.");
  if (verdict == judge::Verdict::kTLE)
    return {kSlowBeyondLimits, phrase("The program is too slow from about {}. {}", scale, caveat)};
  if (verdict == judge::Verdict::kWA) {
    return {"differs-beyond-limits",
            phrase("The program differs from the reference from about {}. {}", scale, caveat)};
  }
  return {"fails-beyond-limits",
          phrase("The program crashes or passes a limit from about {}. {}", scale, caveat)};
}

}  // namespace

std::vector<Note> probe_beyond_limits(Executor& executor) {
  constexpr double kSeconds = 2;
  const Problem& problem = executor.problem();
  std::vector<Note> notes;
  const Stopwatch clock;
  // The last run is not counted, since the next is most worth making after a slow one.
  double last_seconds = 0;
  for (const std::vector<Probe>& series : problem.probes(executor.seed())) {
    for (const Probe& probe : series) {
      if (clock.seconds() - last_seconds > kSeconds) return notes;
      const std::optional<Case> test = probe.make();
      if (!test) break;
      const judge::Judgement judgement = executor.runner().screen(*test, 1);
      executor.count_run();
      last_seconds = judgement.passed() ? std::min(judgement.cpu_seconds, kSeconds) : 0;
      if (judgement.failed())
        add_note(notes, trouble_at(judgement.verdict, scale_of(problem, probe, *test)));
      if (!judgement.passed()) break;
    }
  }
  return notes;
}

}  // namespace grader::search
