#include "grader/report/class_mistakes.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdlib>
#include <map>
#include <set>

#include "grader/base/hash.h"
#include "grader/base/text.h"
#include "grader/report/wording.h"

namespace grader::report {
namespace {

// What failing programs may have in common.
enum Trait {
  kVerdict,
  kSameCases,
  kSameWays,  // The same cases, each with the same output or kind of crash.
  kPassesSome,
  kSameInput,
  kSameResult,  // The same minimal input, with the same output or kind of crash.
  kStrayWords,
  kSameFlaw,  // By the checker's word for it, or the kind of crash.
  kFixKind,
  kTraitCount,
};

// Programs with one verdict meet if they agree in all the traits of a row. The strongest evidence
// comes first, and only a program that is still alone goes on to a later row.
const std::vector<std::vector<Trait>> kLikenesses{{kStrayWords, kSameCases},
                                                  {kSameWays, kSameResult},
                                                  {kSameWays},
                                                  {kSameResult},
                                                  {kStrayWords},
                                                  {kSameCases, kFixKind},
                                                  {kSameInput, kFixKind},
                                                  {kSameCases, kPassesSome, kSameFlaw}};

struct Unexplained {
  const course::StudentResult* student = nullptr;
  const course::ProblemResult* result = nullptr;
  const check::Findings* findings = nullptr;
  // Empty where it has none, which agrees with nothing.
  std::array<std::string, kTraitCount> traits;
};
using Alike = std::vector<const Unexplained*>;

bool has_letters(std::string_view text) {
  return std::ranges::any_of(text, [](unsigned char c) { return c > '~' || std::isalpha(c) != 0; });
}

// Such as a prompt or a label, but not the "nan" or "1e9" of a miscalculation.
bool has_stray_words(const judge::Judgement& run) {
  if (run.verdict != judge::Verdict::kWA || has_letters(run.expected.value_or("?"))) return false;
  return std::ranges::any_of(split_tokens(run.output), [](std::string_view token) {
    return has_letters(token) && std::strtod(std::string(token).c_str(), nullptr) == 0;
  });
}

Unexplained described(const course::StudentResult& student, const course::ProblemResult& result,
                      const check::Findings& findings) {
  Unexplained program{&student, &result, &findings};
  auto& traits = program.traits;
  traits[kVerdict] = judge::verdict_code(findings.verdict);
  for (const auto& [name, way] : result.failed_cases) {
    traits[kSameCases] = content_name(traits[kSameCases] + name);
    traits[kSameWays] = content_name(fmt::format("{} {} {}", traits[kSameWays], name, way));
  }
  const auto passes = [](const course::GroupResult& group) { return group.cases.passed > 0; };
  if (std::ranges::any_of(result.groups, passes)) traits[kPassesSome] = "yes";
  if (!findings.counterexamples.empty()) {
    const explain::Counterexample& found = findings.counterexamples.front();
    traits[kSameInput] = content_name(found.input);
    traits[kSameResult] =
        traits[kSameInput] + course::CaseOutcome::of(found.judgement, {}).signature;
    traits[kSameFlaw] = content_name(found.judgement.kind);
    if (has_stray_words(found.judgement)) traits[kStrayWords] = "yes";
  }
  if (!findings.fixes.empty()) {
    const std::vector<std::string>& kinds = findings.fixes.front().kinds;
    const std::set<std::string> distinct(kinds.begin(), kinds.end());
    traits[kFixKind] = join({distinct.begin(), distinct.end()}, ", ");
  }
  return program;
}

bool all_have(const Alike& group, const Unexplained& model, Trait trait) {
  return !model.traits[trait].empty() && std::ranges::all_of(group, [&](const Unexplained* other) {
    return other->traits[trait] == model.traits[trait];
  });
}

// The largest group, other than its own, in which everyone is like the program in this way.
Alike* likest_group(std::vector<Alike>& groups, const Unexplained& program,
                    const std::vector<Trait>& likeness) {
  Alike* best = nullptr;
  for (Alike& group : groups) {
    if (group.empty() || group.front() == &program) continue;
    const auto shared = [&](Trait trait) { return all_have(group, program, trait); };
    if (shared(kVerdict) && std::ranges::all_of(likeness, shared) &&
        (best == nullptr || group.size() > best->size()))
      best = &group;
  }
  return best;
}

std::vector<Alike> alike_groups(const std::vector<Unexplained>& programs) {
  std::vector<Alike> groups;
  groups.reserve(programs.size());
  for (const Unexplained& program : programs) {
    // Nothing tells apart those that never ran.
    const bool ran = program.findings->verdict != judge::Verdict::kCE;
    Alike* known = ran ? nullptr : likest_group(groups, program, {});
    (known != nullptr ? *known : groups.emplace_back()).push_back(&program);
  }
  for (const std::vector<Trait>& likeness : kLikenesses) {
    for (Alike& alone : groups) {
      if (alone.size() != 1) continue;
      if (Alike* group = likest_group(groups, *alone.front(), likeness)) {
        group->push_back(alone.front());
        alone.clear();
      }
    }
  }
  std::erase(groups, Alike());
  for (Alike& group : groups) std::ranges::sort(group);
  std::ranges::sort(groups, [](const Alike& a, const Alike& b) {
    return a.size() != b.size() ? a.size() > b.size() : a.front() < b.front();
  });
  return groups;
}

Phrase cases_failed(const course::ProblemResult& result, bool by_several) {
  constexpr size_t kMostNamed = 5;
  Phrase cases = counted(result.failed_cases.size(), phrase("case"));
  if (result.failed_cases.size() <= kMostNamed) {
    std::vector<std::string> names;
    names.reserve(result.failed_cases.size());
    for (const auto& failed : result.failed_cases) names.push_back(failed.first);
    cases = phrase("{} ({})", cases, join(names, ", "));
  }
  return by_several ? phrase("All fail the same {}.", cases) : phrase("It fails {}.", cases);
}

Phrase what_is_shared(const Alike& group) {
  const Unexplained& first = *group.front();
  const auto shared = [&](Trait trait) { return all_have(group, first, trait); };
  std::vector<Phrase> sentences{
      phrase("{}, with no known mistake to explain it.", verdict_name(first.findings->verdict))};
  if (shared(kStrayWords))
    sentences.push_back(phrase("Words are printed where the answer has none."));
  if (shared(kSameCases)) sentences.push_back(cases_failed(*first.result, group.size() > 1));
  if (group.size() > 1 && shared(kSameWays)) {
    sentences.push_back(phrase("They go wrong in the same way on each."));
  } else if (group.size() > 1 && shared(kSameResult)) {
    sentences.push_back(phrase("All of them fail on the input below in the same way."));
  } else if (group.size() > 1 && shared(kSameInput)) {
    sentences.push_back(phrase("All of them fail on the input below."));
  }
  if (shared(kFixKind)) sentences.push_back(phrase("The kind of fix: {}.", first.traits[kFixKind]));
  return joined_phrases(sentences, " ");
}

// Returns whether it became the example.
bool offer_example(ClassMistake& mistake, const course::StudentResult& student,
                   const explain::Counterexample& found) {
  if (mistake.example != nullptr && mistake.example->size <= found.size) return false;
  mistake.example = &found;
  mistake.example_of = &student;
  return true;
}

ClassMistake& counted_in(std::vector<ClassMistake>& mistakes, const std::string& id,
                         const Phrase& explanation, const course::StudentResult& student) {
  auto mistake = std::ranges::find(mistakes, id, &ClassMistake::id);
  if (mistake == mistakes.end()) mistake = mistakes.insert(mistake, {id, explanation});
  if (std::ranges::count(mistake->students, &student) == 0) mistake->students.push_back(&student);
  return *mistake;
}

// Counts the student under each diagnosis or, with none, under each cause. False with neither.
bool count_explained(std::vector<ClassMistake>& mistakes, const course::StudentResult& student,
                     const check::Findings& findings) {
  for (const explain::Diagnosis& diagnosis : findings.diagnoses) {
    const Mistake& known = diagnosis.mistake;
    ClassMistake& mistake = counted_in(mistakes, known.id, known.explanation, student);
    for (const explain::Counterexample& found : findings.counterexamples) {
      if (contains(found.mistakes, known.id)) offer_example(mistake, student, found);
    }
  }
  if (!findings.diagnoses.empty()) return true;
  bool explained = false;
  for (const explain::Counterexample& found : findings.counterexamples) {
    for (const Note& cause : found.causes) {
      ClassMistake& mistake = counted_in(mistakes, cause.id, cause.text, student);
      if (offer_example(mistake, student, found)) mistake.explanation = cause.text;
      explained = true;
    }
  }
  return explained;
}

// Each is named after its verdict, with a number if several have that verdict.
void add_alike(std::vector<ClassMistake>& mistakes, const std::vector<Alike>& groups) {
  std::map<std::string, int> total;
  std::map<std::string, int> named;
  for (const Alike& group : groups) ++total[group.front()->traits[kVerdict]];
  for (const Alike& group : groups) {
    std::string id = group.front()->traits[kVerdict];
    if (total[id] > 1) id = fmt::format("{}-{}", id, ++named[id]);
    const Phrase explanation = what_is_shared(group);
    for (const Unexplained* program : group) {
      ClassMistake& mistake = counted_in(mistakes, id, explanation, *program->student);
      if (!program->findings->counterexamples.empty())
        offer_example(mistake, *program->student, program->findings->counterexamples.front());
    }
  }
}

}  // namespace

std::vector<ClassMistake> class_mistakes(const course::ClassResults& results, size_t problem) {
  std::vector<ClassMistake> mistakes;
  std::vector<Unexplained> unexplained;
  for (const course::StudentResult& student : results.students) {
    const course::ProblemResult& result = student.problems[problem];
    if (!result.findings || result.findings->verdict == judge::Verdict::kAC) continue;
    if (!count_explained(mistakes, student, *result.findings))
      unexplained.push_back(described(student, result, *result.findings));
  }
  add_alike(mistakes, alike_groups(unexplained));
  std::ranges::stable_sort(mistakes, std::greater(),
                           [](const ClassMistake& mistake) { return mistake.students.size(); });
  return mistakes;
}

}  // namespace grader::report
