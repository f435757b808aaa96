#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "grader/base/phrase.h"
#include "grader/problem/build_rules.h"

namespace grader::program {
class Interactor;
}

namespace grader::oracle {
class AnswerStudy;
}

namespace grader::inline problem {

inline constexpr const char* kSampleGroup = "samples";
inline constexpr const char* kSavedGroup = "saved";
inline constexpr const char* kSearchGroup = "search";
inline constexpr const char* kGeneratedGroup = "generated";
inline constexpr const char* kLargestGroup = "largest";

// The seed of the fixed suite. Only grading asks for another.
inline constexpr uint64_t kFixedSuiteSeed = 1;

// Where a case came from. Its name is for people, and its group is for scoring. Those
// from kSaved on were not made up in this run.
enum class Origin {
  kEdited,  // By the minimiser or a diagnosis, or else it is known only by its input.
  kSearched,
  kGenerated,  // For the suite.
  kSaved,      // It was found earlier, and is run again.
  kGiven,      // By the user.
  kStored,     // A sample or a test of the problem's.
  kFrozen,     // Stored or generated: a frozen suite records only the name.
};

// A valid input, as a program is fed it.
struct Case {
  std::string name;
  std::string group;
  std::string input;
  // An answer that came with the input. Without one, the reference is asked.
  std::optional<std::string> answer;
  // Too large for the reference: run only for time-outs and crashes.
  bool unanswerable = false;
  // Where a stored answer is kept, if the case's name is not a file's.
  std::string answer_file;
  Origin origin = Origin::kEdited;
};

// A case that a program has been shown to fail, as it is to be run again.
Case known_failure(Case test);

// What says that an input is valid.
enum class Voucher {
  kValidator,
  kStored,  // It is a sample or a test.
  kUser,
  kGenerator,
  kDescription,
  kStatement,  // A description that was read from it, with no sentence left out.
  kGuess,      // A description that was inferred, and that nobody has confirmed.
  kGuessBeyondSamples,
};

// The rules that inputs keep, where those were inferred.
struct InputRules {
  enum class Source { kUser, kStatement, kReference, kSamples, kConvention };
  // As JSON names them.
  static inline const std::vector<std::string> kSourceNames{"user", "statement", "reference",
                                                            "samples", "convention"};
  struct Rule {
    Phrase text;
    Source source = Source::kSamples;
    std::string sentence;  // The statement's that it comes from, or empty.
  };

  std::vector<Rule> rules;
  // The statement's sentences that were not understood.
  std::vector<std::string> unread;
  bool limits_known = false;
};

// The kind of a rejected output that still earns some credit.
inline constexpr const char* kPartlyRight = "partly-right";

// The kind, and the note's id, of an output that is not accepted but may be another right answer.
inline constexpr const char* kSeveralAnswers = "several-answers";

// The checker's view of one output.
struct Ruling {
  bool accepted = false;
  // The way in which the output is wrong. Failures of different kinds are different failures.
  std::string kind;
  Phrase reason;
  // The share of the case's points that the output earns, if it is accepted or its kind is
  // kPartlyRight. Where cases are worth different points, it can exceed 1.
  double credit = 1;
  // Remarks that give nothing of the answer away.
  std::vector<Note> notes;
  // What the checker wrote for the judges. Unlike `reason`, it is never for a student's eyes.
  std::string judges_message;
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
  // These two only describe a ScoringScheme. The groups that must pass for this one to count:
  std::vector<std::string> requires_groups;
  // Whether the group's first failure forfeits its later cases.
  bool stops_at_failure = false;
};

struct ScoringScheme;

struct ProblemInfo {
  std::string id;
  Phrase title;
  Phrase input_noun = phrase("input");
  Phrase size_noun = phrase("size");
  // Without these, config.yaml's limits apply.
  std::optional<double> time_limit;
  std::optional<int64_t> memory_limit_mb;
  std::optional<int64_t> output_limit_mb;
  bool language_allowances = true;
  BuildRules build_rules;
  // Null unless the problem brings its own scoring.
  std::shared_ptr<const ScoringScheme> scheme;
  // What that comes to for each group that has cases, for reports.
  std::vector<GroupScoring> scoring;
  // Without that: relative weights for its groups, which grading.groups overrides.
  std::vector<GroupScoring> default_groups;
  // Relative weights from the problem's own file, which override grading.groups.
  std::vector<GroupScoring> stated_groups;
  // Changes with any of the problem's programs and rules, so that stored results can expire.
  std::string fingerprint;
  bool has_reference = true;
  // It was put together from a command's options, so its id means nothing to the user.
  bool is_loose = false;
  // Programs talk to an interactor or run in several passes, so no answer is there to be shown.
  bool interactive = false;
  // The stored answers are a jury's, and outrank the program that was chosen as the reference.
  bool jury_answers = false;
  // Only an unconfirmed description stands behind the search's inputs. None is in the suite.
  bool inputs_guessed = false;
  // Outputs are compared with the answer, and nothing says that only one answer is right.
  bool may_need_checker = false;
  // Outputs are compared with the answer. The comparison may ask only for the results, and may take
  // numbers by their value.
  bool compares_outputs = false;
  bool frees_wording = false;
  bool reads_numbers = false;
  // What whoever sets the problem should know about it.
  std::vector<std::string> warnings;

  // Such as "3 values", or "area 15" where it has a measure of its own.
  Phrase size_words(int64_t size) const;
};

// A case whose place in the order is fixed but which may still be costly to make. Any thread
// can call it. It gives nothing if no case came of it.
using PendingCase = std::function<std::optional<Case>()>;

// A place in a suite. Its case is read or made only when it is due.
struct SuiteCase {
  std::string group;
  PendingCase make;
};
using Suite = std::vector<SuiteCase>;

Suite suite_of(std::vector<Case> cases);
// Holds the whole suite in memory.
std::vector<Case> all_cases(const Suite& suite);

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
  // Takes note of an input that the search has from elsewhere. False if it is not to be run, since
  // it has been already.
  virtual bool claim(const std::string& /*input*/) { return true; }
  // What a report should add about the search so far.
  virtual std::vector<Note> notes() const { return {}; }
};

// An input beyond the known limits, which may well be invalid.
struct Probe {
  // It comes with its answer. Nothing if the reference does not cope.
  PendingCase make;
  // Of a probe of values, the largest that may stand in it. Otherwise 0.
  int64_t largest_value = 0;
};

class Enumerator;
class FeatureExtractor;
class Illustrator;
class MistakeCatalogue;
class Mutator;
class Scaler;
class Simplifier;
class Tracer;

// A programming problem. Any thread may make any call, and any call may throw HarnessError,
// because the work may be done by an outside program.
class Problem {
 public:
  virtual ~Problem() = default;

  virtual const ProblemInfo& info() const = 0;

  // The clean form of a user's input. Throws a UsageError that starts with `origin` if invalid.
  virtual std::string validate(std::string_view text, const std::string& origin) const = 0;

  // The same for a case from a file. One that came with its answer may have to stay as it is.
  virtual std::string validate_stored(const Case& stored) const {
    return validate(stored.input, stored.name);
  }

  // The reference's output, or nothing if it ran out of time.
  virtual std::optional<std::string> solve(const std::string& input) const = 0;

  // Whether the reference is so likely to run out of time that a search should not wait for it.
  virtual bool beyond_reach(const std::string& /*input*/) const { return false; }

  // The case's own answer, or else the reference's if that is within reach.
  virtual std::optional<std::string> answer_to(const Case& test) const;

  virtual Ruling check(const Case& test, const std::string& answer,
                       std::string_view output) const = 0;

  // Whether the reference's output bears out a stored answer.
  virtual bool agrees(const Case& test, const std::string& stored,
                      const std::string& reference) const = 0;

  virtual Voucher voucher(const Case& /*test*/) const { return Voucher::kValidator; }

  // A costly second look at a case that a program has failed: why it must not count, if so.
  virtual std::optional<Phrase> doubt(const Case& /*test*/,
                                      const std::optional<std::string>& /*answer*/) const {
    return std::nullopt;
  }

  // The text of the description that was inferred from the samples, if one is in use and no file
  // holds it.
  virtual std::string inferred_description() const { return ""; }

  // The rules of that description. Nothing unless they were inferred.
  virtual std::optional<InputRules> inferred_rules() const { return std::nullopt; }
  // A guess is several descriptions, each looser than the last. This is the place of the first that
  // allows the case, or 0 if more than a guess vouches for it.
  virtual size_t looseness(const Case& /*test*/) const { return 0; }
  // The rules of the description in that place.
  virtual std::optional<InputRules> rules_at(size_t /*looseness*/) const { return std::nullopt; }
  // The guessed rules that every sample keeps, and this input breaks.
  virtual std::vector<Phrase> broken_rules(const std::string& /*input*/) const { return {}; }
  // Its counts and lengths by their names, as "N = 300,000". Empty if they have none.
  virtual std::string named_sizes(const std::string& /*input*/) const { return ""; }

  virtual Size size(const std::string& input) const = 0;

  // The samples, then the most telling cases first. The seed varies only a part of them.
  virtual Suite suite(uint64_t seed) const = 0;

  // Cases beyond the suite.
  virtual std::unique_ptr<CaseSource> search(uint64_t seed) const = 0;

  // Where the limits are unknown: series of ever larger inputs, up to what is usual in contests.
  virtual std::vector<std::vector<Probe>> probes(uint64_t /*seed*/) const { return {}; }
  // Small probes that need not keep the guessed rules for which the samples are thin evidence.
  virtual std::vector<PendingCase> without_doubtful_rules(uint64_t /*seed*/) const { return {}; }

  // The case for a mutator's input, or nothing if it turns out to be invalid.
  virtual std::optional<Case> admit_to_search(const std::string& input) const {
    return Case{.input = input};
  }

  // Every case that is kept in a file, named after it, unvalidated and with its stored answer.
  virtual Suite stored_cases() const = 0;

  // A line for each accepted program that was passed over as the reference, since it does not give
  // the jury's answers.
  virtual std::string jury_faults() const { return ""; }

  // A hash of each file or setting that the suite's inputs and answers come from, by its name.
  virtual std::map<std::string, std::string> case_sources() const { return {}; }

  // Optional abilities, which live as long as the problem does.
  virtual const Simplifier* simplifier() const { return nullptr; }
  virtual const Enumerator* enumerator() const { return nullptr; }
  virtual const Mutator* mutator() const { return nullptr; }
  virtual const Scaler* scaler() const { return nullptr; }
  // Its CPU time in a fresh process. Nothing if it fails, or takes more than `most`.
  virtual std::optional<double> reference_seconds(const std::string& /*input*/,
                                                  double /*most*/) const {
    return std::nullopt;
  }
  virtual const Tracer* reference_tracer() const { return nullptr; }
  // Compiles now what answering would.
  virtual void prepare_answers() const {}
  virtual const FeatureExtractor* feature_extractor() const { return nullptr; }
  // Small inputs that differ in behaviour, in ascending size.
  virtual std::span<const std::string> seed_inputs() const { return {}; }
  // Present if it compares outputs. The first call may run the reference.
  virtual const oracle::AnswerStudy* answer_study() const { return nullptr; }
  virtual const MistakeCatalogue* catalogue() const { return nullptr; }
  virtual const Illustrator* illustrator() const { return nullptr; }
  // If there is one, only it may give a program an input, and its ruling takes the place of
  // check(). The first call may compile.
  virtual const program::Interactor* interactor() const { return nullptr; }
};

}  // namespace grader::inline problem
