#include "grader/report/wording.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "grader/base/text.h"
#include "grader/report/growth_view.h"
#include "grader/report/rules_view.h"

// No Korean particle whose form depends on the word before it follows a placeholder.
namespace grader::report {
namespace {

Phrase tally_part(const Phrase& name, const judge::Tally& tally) {
  if (tally.run == 0) return phrase("{} not run", name);
  Phrase part = phrase("{} {}/{}", name, tally.passed, tally.run - tally.unchecked);
  if (tally.unchecked > 0) part = phrase("{} and {} unchecked", part, tally.unchecked);
  if (tally.run == tally.total) return part;
  return phrase("{} ({} not run)", part, tally.total - tally.run);
}

// Results from before inputs were told apart have no count of them.
uint64_t repeats(const check::Findings& findings) {
  return findings.distinct_inputs == 0 ? 0 : findings.cases_run - findings.distinct_inputs;
}

Phrase tally_line(const check::Findings& findings) {
  std::vector<Phrase> parts;
  if (findings.samples.total > 0) parts.push_back(tally_part(phrase("samples"), findings.samples));
  if (findings.suite.total > 0) parts.push_back(tally_part(phrase("suite"), findings.suite));
  const uint64_t fixed = findings.samples.run + findings.suite.run + findings.replayed.size();
  if (!parts.empty() && findings.cases_run > fixed) {
    parts.push_back(phrase("{} more searched with seed {}", with_commas(findings.cases_run - fixed),
                           findings.seed));
  } else if (findings.cases_run > fixed) {
    parts.push_back(
        phrase("{} searched with seed {}", with_commas(findings.cases_run - fixed), findings.seed));
  }
  const uint64_t unchecked =
      findings.unchecked - findings.samples.unchecked - findings.suite.unchecked;
  if (unchecked > 0 && findings.cases_run > fixed)
    parts.back() = phrase("{} ({} unchecked)", parts.back(), with_commas(unchecked));
  if (findings.cases_run > fixed && repeats(findings) > 0)
    parts.push_back(phrase("{} different in all", with_commas(findings.distinct_inputs)));
  return joined_phrases(parts, ", ");
}

Phrase pass_line(const check::Findings& findings) {
  const Phrase& noun = findings.problem.input_noun;
  if (findings.cases_run == 1 && findings.samples.total + findings.suite.total == 0) {
    return phrase("The program passes this {}.", noun);
  }
  // It is not known how many of the repeated ones were unchecked.
  const uint64_t checked = findings.cases_run - findings.unchecked;
  const Phrase cases = counted(std::max(checked - std::min(checked, repeats(findings)),
                                        std::min<uint64_t>(findings.samples.passed, checked)),
                               noun);
  if (findings.covered_size == 0) {
    return phrase("No failure in {}.", cases);
  }
  return phrase("No failure in {0}, including every {1} up to {2}.", cases, noun,
                findings.problem.size_words(findings.covered_size));
}

// No sample, test or input of the user's is among the wrong answers.
bool rests_on_guess(const check::Findings& findings) {
  const auto is_sure = [](const explain::Counterexample& found) {
    return found.judgement.verdict == judge::Verdict::kWA && !only_differs(found);
  };
  return findings.verdict == judge::Verdict::kWA && findings.samples.failed() == 0 &&
         findings.suite.failed() == 0 &&
         std::ranges::none_of(findings.replayed, &judge::Judgement::failed,
                              &judge::Trial::judgement) &&
         std::ranges::any_of(findings.counterexamples, only_differs) &&
         std::ranges::none_of(findings.counterexamples, is_sure);
}

Phrase memory_usage(int64_t peak_kb, const sandbox::Limits& limits) {
  return phrase("{:.0f} MB of {} MB", std::ceil(static_cast<double>(peak_kb) / 1024),
                limits.memory_mb);
}

Phrase time_usage(double seconds, const sandbox::Limits& limits) {
  return phrase("{} of the {} limit", duration_text(seconds), duration_text(limits.cpu_seconds));
}

}  // namespace

Phrase joined_phrases(const std::vector<Phrase>& parts, std::string_view separator) {
  Phrase whole;
  for (const Phrase& part : parts) {
    whole = whole.empty() ? part : phrase("{}{}{}", whole, separator, part);
  }
  return whole;
}

Phrase verdict_name(judge::Verdict verdict) {
  static const std::array<Phrase, 8> names{
      {phrase("Passed"), phrase("No answer to compare"), phrase("Wrong answer"),
       phrase("Time limit exceeded"), phrase("Memory limit exceeded"),
       phrase("Output limit exceeded"), phrase("Run-time error"), phrase("Compile error")}};
  return names.at(static_cast<size_t>(verdict));
}

Phrase counted(uint64_t count, const Phrase& noun) {
  return count == 1 ? phrase("1 {}", noun) : phrase("{0} {1}s", with_commas(count), noun);
}

Phrase size_phrase(const ProblemInfo& problem, const explain::Counterexample& found) {
  return found.named_sizes.empty() ? problem.size_words(found.size) : Phrase{found.named_sizes};
}

std::string duration_text(double seconds) {
  if (seconds < 0.001) return "<1 ms";
  if (seconds < 0.9995) return fmt::format("{:.0f} ms", seconds * 1000);
  if (seconds < 119.5) return fmt::format("{:.3g} s", seconds);
  const int64_t whole = std::llround(seconds);
  return fmt::format("{} min {} s", whole / 60, whole % 60);
}

std::string line_ranges(const std::vector<int>& lines) {
  std::vector<std::string> ranges;
  for (size_t first = 0, end = 0; first < lines.size(); first = end) {
    while (++end < lines.size() && lines[end] == lines[end - 1] + 1) {
    }
    ranges.push_back(end == first + 1 ? std::to_string(lines[first])
                                      : fmt::format("{}-{}", lines[first], lines[end - 1]));
  }
  return join(ranges, ", ");
}

bool only_differs(const explain::Counterexample& found) {
  return found.judgement.verdict == judge::Verdict::kWA && found.vouched_by >= Voucher::kGuess;
}

Phrase headline(const check::Findings& findings) {
  if (rests_on_guess(findings)) return kDiffers;
  if (findings.difference) return phrase("Differs, but several answers may be right");
  if (findings.verdict != judge::Verdict::kAC) return verdict_name(findings.verdict);
  if (findings.cases_run == 0) return phrase("No case was run");
  if (findings.interrupted) return phrase("No failure so far");
  if (findings.limits_known.value_or(true)) return phrase("No failure found");
  if (has_stated_rules(findings)) return phrase("No failure found, but some limits were guessed");
  return findings.problem.has_reference
             ? phrase("No failure found, but only small inputs were compared")
             : phrase("No failure found, but the limits are unknown");
}

Phrase subject_line(const check::Findings& findings) {
  const ProblemInfo& problem = findings.problem;
  if (problem.is_loose) return phrase("{}, {}", findings.submission, problem.title);
  Phrase line = phrase("{}, problem {}", findings.submission, problem.id);
  if (problem.title.empty() || problem.title.english == problem.id) return line;
  return phrase("{} ({})", line, problem.title);
}

std::vector<Phrase> leading_remarks(const check::Findings& findings) {
  std::vector<Phrase> remarks;
  const judge::Tally& samples = findings.samples;
  if (samples.failed() > 0) {
    const Phrase all = counted(samples.total, phrase("sample"));
    remarks.push_back(
        samples.run < samples.total
            ? phrase("It fails at least {0} of the problem's {1}: start there.", samples.failed(),
                     all)
            : phrase("It fails {0} of the problem's {1}: start there.", samples.failed(), all));
    if (!findings.failed_samples.empty()) {
      remarks.back() = phrase("{0} Failed: {1}.", remarks.back(),
                              clip(join(findings.failed_samples, ", "), 200));
    }
  }
  for (const Note& note : findings.notes) remarks.push_back(note.text);
  if (findings.growth && findings.counterexamples.empty())
    remarks.push_back(growth_words(*findings.growth, true));
  if (findings.interrupted) {
    remarks.push_back(phrase("Interrupted: this is what was found until then."));
  }
  return remarks;
}

std::vector<Phrase> coverage_lines(const check::Findings& findings, const ReportStyle& style) {
  std::vector<Phrase> lines;
  if (findings.cases_run == 0 || style.for_student) return lines;
  if (Phrase tally = tally_line(findings); !tally.empty()) lines.push_back(std::move(tally));
  if (findings.verdict != judge::Verdict::kAC) return lines;
  lines.push_back(pass_line(findings));
  if (findings.largest_size > 0) {
    const Phrase size = findings.largest_named_sizes.empty()
                            ? findings.problem.size_words(findings.largest_size)
                            : Phrase{findings.largest_named_sizes};
    lines.push_back(findings.largest_number ? phrase("Tried up to {}, with numbers up to {}.", size,
                                                     with_commas(*findings.largest_number))
                                            : phrase("Tried up to {}.", size));
  }
  if (!findings.limits_known.value_or(true) && style.served) {
    lines.push_back(phrase("To test at the real limits, add them to the rules."));
  } else if (!findings.limits_known.value_or(true)) {
    lines.push_back(
        has_stated_rules(findings)
            ? phrase(
                  "To test at the real limits, give the missing ones, as in --limits 'n <= 2e5'.")
            : phrase("To test at the real limits, give --statement FILE or --limits 'n <= 2e5'."));
  }
  if (!findings.unreached_lines.empty()) {
    lines.push_back(phrase("Lines that none of the smaller cases ran: {}.",
                           clip(line_ranges(findings.unreached_lines), 200)));
  }
  if (findings.slowest) {
    lines.push_back(phrase("Slowest case: {}. Most memory: {}.",
                           time_usage(findings.slowest->judgement.cpu_seconds, findings.limits),
                           memory_usage(findings.peak_memory_kb, findings.limits)));
  }
  return lines;
}

Phrase earlier_failures_line(const std::vector<judge::Trial>& replayed) {
  const auto those = [&](auto went) {
    return std::ranges::count_if(replayed, went, &judge::Trial::judgement);
  };
  const auto fixed = those(&judge::Judgement::passed);
  const auto failing = those(&judge::Judgement::failed);
  Phrase line = phrase("Earlier counterexamples: {} fixed, {} still failing", fixed, failing);
  const auto unchecked = std::ssize(replayed) - fixed - failing;
  return unchecked > 0 ? phrase("{}, {} unchecked", line, unchecked) : line;
}

Phrase usage_line(const judge::Judgement& judgement, const sandbox::Limits& limits) {
  return phrase("Time: {}. Memory: {}.", time_usage(judgement.cpu_seconds, limits),
                memory_usage(judgement.peak_memory_kb, limits));
}

std::vector<Phrase> run_remarks(const check::Findings& findings, const judge::Judgement& judgement,
                                const ReportStyle& style) {
  std::vector<Phrase> remarks;
  if (!judgement.reason.empty()) remarks.push_back(judgement.reason);
  if (style.for_judges && !judgement.judges_message.empty()) {
    remarks.push_back(judgement.conversation
                          ? phrase("For the judges: {}", judgement.judges_message)
                          : phrase("The checker tells the judges: {}", judgement.judges_message));
  }
  for (const Note& note : judgement.notes) {
    if (std::find(findings.notes.begin(), findings.notes.end(), note) == findings.notes.end()) {
      remarks.push_back(note.text);
    }
  }
  if (judgement.flaky) {
    remarks.push_back(phrase("It passed on another run; this is the run that failed."));
  }
  return remarks;
}

}  // namespace grader::report
