#include "grader/explain/diagnosis.h"

#include <algorithm>
#include <map>

#include "grader/base/random.h"
#include "grader/base/text.h"

namespace grader::explain {
namespace {

// One failure can be a coincidence.
constexpr int kFewestFailuresExplained = 3;
constexpr uint64_t kMostProbes = 300;

using Mistakes = MistakeCatalogue::Mistakes;

bool includes(const Mistakes& mistakes, const Mistake* mistake) {
  return std::find(mistakes.begin(), mistakes.end(), mistake) != mistakes.end();
}

}  // namespace

Diagnoser::Diagnoser(search::Executor& executor, double seconds)
    : executor_(executor),
      seconds_(seconds),
      catalogue_(*executor.problem().catalogue()),
      predicted_(catalogue_.model_count()) {
  for (const std::string& input : executor.problem().seed_inputs()) candidates_.push_back(&input);
  Random(executor.seed()).shuffle(candidates_);
}

MistakeModel Diagnoser::diagnose() {
  executor_.progress().stage = search::Progress::Stage::kDiagnosis;
  search::Budget budget(kMostProbes, std::max(seconds_, 1.0));
  gather_answers();
  const auto failed = [](const search::LoggedRun* answer) { return answer->failed(); };
  while (std::any_of(answers_.begin(), answers_.end(), failed)) {
    const std::optional<size_t> model = simplest_fit();
    if (!model) break;
    if (std::optional<MistakeModel> believed = defend(*model, budget)) return *believed;
  }
  if (!misreading_) misreading_ = find_misreading();
  return *misreading_;
}

std::vector<Diagnosis> Diagnoser::evidence(const MistakeModel& believed) const {
  std::vector<Diagnosis> diagnoses;
  for (const Mistake* mistake : believed.mistakes()) {
    if (!believed.predicts_outputs()) return {misreading_evidence_};
    diagnoses.push_back(
        {*mistake, static_cast<int>(answers_.size()), failures_explained(believed, mistake)});
  }
  return diagnoses;
}

void Diagnoser::gather_answers() {
  const std::deque<search::LoggedRun>& all = executor_.log().runs();
  const auto known = static_cast<std::ptrdiff_t>(answers_.size());
  for (; runs_gathered_ < all.size(); ++runs_gathered_) {
    const search::LoggedRun& run = all[runs_gathered_];
    if (run.test && run.verdict <= judge::Verdict::kWA) answers_.push_back(&run);
  }
  std::stable_partition(answers_.begin() + known, answers_.end(),
                        [](const search::LoggedRun* answer) { return answer->failed(); });
}

bool Diagnoser::fits(size_t model) {
  int& done = predicted_[model];
  while (done >= 0 && done < std::ssize(answers_)) {
    const search::LoggedRun& answer = *answers_[done];
    done = catalogue_.predicts(model, answer.test.value().input, answer.output) ? done + 1 : -1;
  }
  return done >= 0;
}

std::optional<size_t> Diagnoser::simplest_fit() {
  for (size_t model = 0; model < predicted_.size(); ++model) {
    if (fits(model)) return model;
  }
  return std::nullopt;
}

// Gives nothing if the probes refute the model.
std::optional<MistakeModel> Diagnoser::defend(size_t model, search::Budget& budget) {
  const Mistakes& own = catalogue_.mistakes_of(model);
  for (const Mistake* mistake : own) test_predictions(model, mistake, budget);
  const bool varies = fits(model) && rule_out_constant_output(model, budget);
  if (!fits(model)) return std::nullopt;
  if (!varies) return MistakeModel();

  Mistakes named = own;
  for (size_t rival = model + 1; rival < predicted_.size(); ++rival) {
    const Mistakes& theirs = catalogue_.mistakes_of(rival);
    const auto disputed = [&](const Mistake* mistake) { return !includes(theirs, mistake); };
    if (theirs.size() > own.size()) break;
    if (std::none_of(named.begin(), named.end(), disputed) || !fits(rival)) continue;
    const bool ruled_out = tell_apart(model, rival, budget);
    if (!fits(model)) return std::nullopt;
    if (!ruled_out) std::erase_if(named, disputed);
  }
  const MistakeModel whole(executor_.problem(), model, own);
  std::erase_if(named, [&](const Mistake* mistake) {
    return failures_explained(whole, mistake) < kFewestFailuresExplained;
  });
  return named.empty() ? MistakeModel() : MistakeModel(executor_.problem(), model, named);
}

// Runs inputs that the model says will fail: a few, and more while too few have.
void Diagnoser::test_predictions(size_t model, const Mistake* mistake, search::Budget& budget) {
  constexpr int kAmpleFailures = 12;
  const MistakeModel believed(executor_.problem(), model, catalogue_.mistakes_of(model));
  const auto telling = [&](const std::string& input) {
    return model_fails_through(executor_.problem(), model, mistake, input);
  };
  const auto unpredicted = [&](const search::LoggedRun& seen) {
    return seen.test && seen.verdict <= judge::Verdict::kWA &&
           !catalogue_.predicts(model, seen.test->input, seen.output);
  };
  for (const auto& [enough, probes] :
       {std::pair{kAmpleFailures, 10}, {kFewestFailuresExplained, 80}}) {
    if (!fits(model) || failures_explained(believed, mistake) >= enough) continue;
    executor_.run({.inputs = untried_inputs(probes, telling), .wanted = unpredicted}, budget);
    gather_answers();
  }
}

// A program that always prints the same fits many models on a few inputs. So it must be seen to
// print something else, on inputs where the model says that it will.
bool Diagnoser::rule_out_constant_output(size_t model, search::Budget& budget) {
  std::map<std::string_view, int> counts;
  for (const search::LoggedRun* answer : answers_) ++counts[trim(answer->output)];
  const std::string usual(
      std::ranges::max_element(counts, {}, [](const auto& count) { return count.second; })->first);
  const auto varies = [&] {
    return std::ranges::count_if(answers_, [&](const search::LoggedRun* answer) {
             return trim(answer->output) != usual;
           }) >= kFewestFailuresExplained;
  };
  if (varies()) return true;
  const auto telling = [&](const std::string& input) {
    return !catalogue_.predicts(model, input, usual);
  };
  executor_.run({.inputs = untried_inputs(kFewestFailuresExplained, telling)}, budget);
  gather_answers();
  return varies();
}

bool Diagnoser::tell_apart(size_t model, size_t rival, search::Budget& budget) {
  constexpr size_t kTries = 4;
  const auto telling = [&](const std::string& input) {
    return !catalogue_.predicts(rival, input, catalogue_.imitate(model, input)) ||
           !catalogue_.predicts(model, input, catalogue_.imitate(rival, input));
  };
  executor_.run({.inputs = untried_inputs(kTries, telling)}, budget);
  gather_answers();
  return !fits(rival);
}

int Diagnoser::failures_explained(const MistakeModel& believed, const Mistake* mistake) const {
  const FailureSignature signature{.mistake = mistake};
  return static_cast<int>(std::count_if(
      answers_.begin(), answers_.end(),
      [&](const search::LoggedRun* answer) { return believed.shows(*answer, signature); }));
}

std::vector<std::string> Diagnoser::untried_inputs(
    size_t most, const std::function<bool(const std::string&)>& telling) const {
  std::vector<std::string> inputs;
  for (const std::string* input : candidates_) {
    if (inputs.size() == most) break;
    if (executor_.log().find(*input) == nullptr && telling(*input)) inputs.push_back(*input);
  }
  return inputs;
}

MistakeModel Diagnoser::find_misreading() {
  constexpr size_t kOfEachOutcome = 15;
  std::vector<const search::LoggedRun*> cases;
  size_t failures = 0;
  for (const bool failed : {true, false}) {
    size_t taken = 0;
    for (const search::LoggedRun& run : executor_.log().runs()) {
      if (!run.searched || !run.test || run.failed() != failed) continue;
      if (taken++ < kOfEachOutcome) cases.push_back(&run);
    }
    if (failed) failures = cases.size();
  }
  if (failures < kFewestFailuresExplained) return {};
  for (const Misreading& misreading : catalogue_.misreadings()) {
    if (!is_cured_by(misreading, cases)) continue;
    misreading_evidence_ = {*misreading.mistake, static_cast<int>(cases.size()),
                            static_cast<int>(failures)};
    return MistakeModel(misreading.mistake);
  }
  return {};
}

bool Diagnoser::is_cured_by(const Misreading& misreading,
                            const std::vector<const search::LoggedRun*>& cases) {
  return std::all_of(cases.begin(), cases.end(), [&](const search::LoggedRun* run) {
    const Case& original = run->test.value();
    // The rewritten input is not valid, so the reference is not asked about it.
    const Case rewritten{.input = misreading.rewrite(original.input), .unanswerable = true};
    const judge::Judgement judgement =
        executor_.runner().screen(rewritten, executor_.short_time_share());
    executor_.count_run();
    const std::optional<std::string> answer = executor_.problem().solve(original.input);
    return !judgement.failed() && answer &&
           executor_.problem().check(original, *answer, judgement.output).accepted;
  });
}

}  // namespace grader::explain
