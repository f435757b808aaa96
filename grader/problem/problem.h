#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grader/base/phrase.h"

namespace grader {

inline constexpr const char* kSampleGroup = "samples";
inline constexpr const char* kSavedGroup = "saved";
inline constexpr const char* kSearchGroup = "search";

// The seed of the fixed suite. Only grading asks for another.
inline constexpr uint64_t kFixedSuiteSeed = 1;

// A valid input in clean form.
struct Case {
  std::string name;
  std::string group;
  std::string input;
  // An answer that came with the input. Without one, the reference is asked.
  std::optional<std::string> answer;
  // Too large for the reference: run only for time-outs and crashes.
  bool unanswerable = false;
};

// The checker's view of one output.
struct Ruling {
  bool accepted = false;
  // The way in which the output is wrong. Failures of different kinds are different failures.
  std::string kind;
  Phrase reason;
  // The share of the case's points that an accepted output earns.
  double credit = 1;
};

// Orders inputs from simplest to hardest to read, element by element. The first element is the
// size that reports quote and that a proof of minimality is about.
using Size = std::vector<int64_t>;

// How the cases of one group become points.
struct GroupScoring {
  enum class Rule { kAllOrNothing, kProportional, kLowest };

  std::string name;
  double weight = 0;
  Rule rule = Rule::kAllOrNothing;
  // Groups that must pass entirely for this one to earn anything.
  std::vector<std::string> requires_groups;
  // The group's first failure forfeits its later cases.
  bool stops_at_failure = false;
};

struct ProblemInfo {
  std::string id;
  Phrase title;
  Phrase input_noun{"input", "입력"};
  Phrase size_noun{"size", "크기"};
  // Without these, config.yaml's limits apply.
  std::optional<double> time_limit;
  std::optional<int64_t> memory_limit_mb;
  std::optional<int64_t> output_limit_mb;
  bool language_allowances = true;
  // Empty unless the problem brings its own scoring.
  std::vector<GroupScoring> scoring;
  // Changes whenever the problem's reference or checker does, so that stored results can expire.
  std::string fingerprint;
};

// A case whose place in the order is fixed but which may still be costly to make. Any thread
// can call it. It gives nothing if no case came of it.
using PendingCase = std::function<std::optional<Case>()>;

// The id of a search's note that says why failures cannot be minimised. A pass leaves it out.
inline constexpr const char* kNotMinimisedNote = "not-minimised";

// The cases of a search, in an order that the seed alone fixes. One thread at a time calls it.
class CaseSource {
 public:
  virtual ~CaseSource() = default;
  // An empty function means that there are no more.
  virtual PendingCase next() = 0;
  // The largest size up to which the first `count` cases include every input, or 0.
  virtual int64_t covered_size(uint64_t /*count*/) const { return 0; }
  // What a report should add about the search so far.
  virtual std::vector<Note> notes() const { return {}; }
};

class Enumerator;
class Explorer;
class Illustrator;
class MistakeCatalogue;
class Simplifier;

// A programming problem. Any thread may make any call, and any call may throw HarnessError,
// because the work may be done by an outside program.
class Problem {
 public:
  virtual ~Problem() = default;

  virtual const ProblemInfo& info() const = 0;

  // The clean form of a user's input. Throws a UsageError that starts with `origin` if invalid.
  virtual std::string validate(std::string_view text, const std::string& origin) const = 0;

  // The reference's output, or nothing if it ran out of time.
  virtual std::optional<std::string> solve(const std::string& input) const = 0;

  virtual Ruling check(const Case& test, const std::string& answer,
                       std::string_view output) const = 0;

  virtual Size size(const std::string& input) const = 0;

  // The samples, then the most telling cases first. The seed varies only a part of them.
  virtual std::vector<Case> suite(uint64_t seed) const = 0;

  // Cases beyond the suite.
  virtual std::unique_ptr<CaseSource> search(uint64_t seed) const = 0;

  // Every case that is kept in a file, named after it, unvalidated and with its stored answer.
  virtual std::vector<Case> stored_cases() const = 0;

  // Optional abilities, which live as long as the problem does.
  virtual const Simplifier* simplifier() const { return nullptr; }
  virtual const Enumerator* enumerator() const { return nullptr; }
  virtual const Explorer* explorer() const { return nullptr; }
  virtual const MistakeCatalogue* catalogue() const { return nullptr; }
  virtual const Illustrator* illustrator() const { return nullptr; }
};

}  // namespace grader
