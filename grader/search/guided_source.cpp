#include "grader/search/guided_source.h"

#include <algorithm>
#include <iterator>

#include "grader/base/pool.h"

namespace grader::search {
namespace {

// Most failures show in the first cases, which should not wait for an instrumented build.
constexpr uint64_t kUnguidedCases = 128;
// The corpus changes only after this many cases, so the order does not depend on the workers.
constexpr uint64_t kGenerationSize = 32;
// After those, this many cases in four still come from the problem's own search: more where
// mutations are chosen by their features, since fewer of those are wasted.
constexpr uint64_t kOwnInFour = 1;
constexpr uint64_t kOwnInFourWithFeatures = 3;
// A search with no cases of its own left ends after this many mutations in a row that are not new.
constexpr int kRepeatsToEnd = 100;
constexpr size_t kLongestTraced = 4 << 10;
// Tracing costs more than judging, so every case is traced only for a while after each discovery:
// for this many cases divided by the size of the corpus, since each adds less to a larger one.
constexpr size_t kTracedForADiscovery = 3000;
constexpr size_t kMostTracedInARow = 256;
constexpr size_t kTracedOneInOtherwise = 6;

template <typename Value>
void append_some(const std::vector<Value>& more, size_t most, std::vector<Value>& values) {
  values.insert(values.end(), more.begin(), more.begin() + std::min(most, more.size()));
}

void add_hints(const Hints& more, size_t most, Hints& hints) {
  append_some(more.numbers, most, hints.numbers);
  append_some(more.words, most, hints.words);
  append_some(more.comparisons, most, hints.comparisons);
}

}  // namespace

GuidedSource::GuidedSource(const Problem& problem, judge::Runner& runner,
                           std::unique_ptr<CaseSource> own, uint64_t seed, int jobs,
                           std::vector<int> aim)
    : problem_(problem),
      features_(problem.feature_extractor()),
      runner_(runner),
      own_(std::move(own)),
      random_(seed),
      jobs_(jobs),
      aim_(std::move(aim)) {}

uint64_t GuidedSource::unguided_cases() const {
  return aim_.empty() ? kUnguidedCases : kGenerationSize;
}

uint64_t GuidedSource::own_cases_among(uint64_t count) const {
  const uint64_t unguided = std::min(count, unguided_cases());
  return unguided +
         (count - unguided) * (features_ != nullptr ? kOwnInFourWithFeatures : kOwnInFour) / 4;
}

PendingCase GuidedSource::next() {
  // Long inputs take time, so mutations are held to this on average.
  constexpr int64_t kBytesForACase = 1000;
  // Editing a longer input costs more than making a new one, and shows less.
  constexpr size_t kLongestParent = 128 << 10;
  const uint64_t index = count_++;
  allowance_ += kBytesForACase;
  if (own_cases_among(index + 1) > own_cases_among(index) || corpus_.empty() ||
      shortest_ > kLongestParent) {
    if (PendingCase own = own_->next()) return own;
    // With only stored cases to start from, the search begins at a pause.
    starved_ = !tracing_;
    if (starved_) return [] { return std::nullopt; };
    if (corpus_.empty()) return {};
  }
  std::string input = mutant();
  if (own_->claim(input)) {
    repeats_in_a_row_ = 0;
    return pending_mutation(problem_, std::move(input), index + 1);
  }
  if (PendingCase own = own_->next()) return own;
  if (++repeats_in_a_row_ >= kRepeatsToEnd) return {};
  return [] { return std::nullopt; };
}

std::string GuidedSource::mutant() {
  constexpr int kTries = 6;
  constexpr size_t kMostRemembered = 500'000;
  if (tried_.size() > kMostRemembered) tried_.clear();
  std::string input;
  for (int tries = 0; tries < kTries; ++tries) {
    const auto bytes = static_cast<size_t>(std::max<int64_t>(allowance_, 0));
    const Corpus::Entry& parent = corpus_.pick(bytes, random_);
    const Corpus::Entry& other = corpus_.pick(kLongestTraced, random_);
    Hints hints = constants_;
    add_hints(parent.hints, SIZE_MAX, hints);
    input = problem_.mutator()->mutate(parent.input, other.input, hints, random_);
    allowance_ -= std::ssize(input);
    const bool untried = tried_.insert(std::hash<std::string>()(input)).second;
    if (untried && (features_ == nullptr || !corpus_.has_all(features_->coverage(input)))) break;
  }
  return input;
}

void GuidedSource::trace(Specimen& specimen) const {
  constexpr size_t kHintsKept = 32;
  if (specimen.entry.input.size() > kLongestTraced) return;
  for (size_t i = 0; i < tracers_.size(); ++i) {
    if (tracers_[i] == nullptr) continue;
    std::optional<Trace> seen = tracers_[i]->trace(specimen.entry.input);
    if (!seen) continue;
    for (const uint64_t id : seen->coverage) specimen.ids.push_back(~(2 * id + i));
    add_hints(seen->hints, kHintsKept, specimen.entry.hints);
    if (i == 0) specimen.lines = std::move(seen->lines);
    // An aimed search is short, and more cases serve it better than a second trace.
    if (!aim_.empty()) break;
  }
  if (std::ranges::find_first_of(specimen.lines, aim_) == specimen.lines.end()) return;
  // What such an input shows is new even if one that misses those lines has shown it.
  constexpr uint64_t kAimed = uint64_t{1} << 62;
  specimen.entry.favoured = true;
  for (uint64_t& id : specimen.ids) id ^= kAimed;
}

SteeredSource::Lesson GuidedSource::study(const judge::Trial& trial) {
  constexpr size_t kLongestKept = 2 << 20;
  constexpr size_t kMostWaitingBytes = 8 << 20;
  const std::string& input = trial.test.input;
  if (input.size() > kLongestKept) return {};
  const bool aimed = !aim_.empty() && trial.test.origin != Origin::kSearched;
  Specimen specimen{
      .entry = {.input = input, .favoured = aimed},
      .ids = features_ != nullptr
                 ? features_->coverage(input)
                 : outward_ids(input, trial.judgement.expected.value_or(trial.judgement.output)),
      .precious = aimed || trial.test.group == kSampleGroup};
  const bool due = cases_to_trace_ > 0 || !aim_.empty() ||
                   std::hash<std::string>()(input) % kTracedOneInOtherwise == 0;
  if (tracing_ && due) trace(specimen);
  return [this, specimen = std::move(specimen)] {
    if (waiting_bytes_ + specimen.entry.input.size() > kMostWaitingBytes) return;
    waiting_bytes_ += specimen.entry.input.size();
    waiting_.push_back(specimen);
  };
}

bool GuidedSource::pauses_before(uint64_t index) const {
  if (!tracing_) return starved_ || index >= unguided_cases();
  return index % kGenerationSize == 0;
}

void GuidedSource::pause(const std::function<bool()>& is_over, bool is_brief) {
  constexpr size_t kConstantsKept = 64;
  if (!tracing_) {
    tracing_ = true;
    if (features_ == nullptr) tracers_ = {runner_.tracer(), problem_.reference_tracer()};
    for (const Tracer* tracer : tracers_) {
      if (tracer != nullptr) add_hints(tracer->constants(), kConstantsKept, constants_);
    }
    if (is_brief) tracers_ = {};
    // The shortest input that shows a thing makes the best parent.
    std::ranges::stable_sort(waiting_, {},
                             [](const Specimen& each) { return each.entry.input.size(); });
    // Asking for its lines builds a tracer, and the builds can run side by side.
    run_each(jobs_, aim_.empty() ? tracers_.size() : 0, [this](size_t i) {
      if (tracers_[i] != nullptr) tracers_[i]->lines();
    });
    run_each(jobs_, waiting_.size(), [&](size_t i) {
      if (!is_over()) trace(waiting_[i]);
    });
    cut_short_ = is_over();
  }
  cases_to_trace_ -= std::min(cases_to_trace_, waiting_.size());
  for (Specimen& specimen : waiting_) {
    shortest_ = std::min(shortest_, specimen.entry.input.size());
    tried_.insert(std::hash<std::string>()(specimen.entry.input));
    lines_reached_.insert(specimen.lines.begin(), specimen.lines.end());
    if (corpus_.offer(std::move(specimen.entry), specimen.ids, specimen.precious))
      cases_to_trace_ =
          std::min(cases_to_trace_ + kTracedForADiscovery / corpus_.size(), kMostTracedInARow);
  }
  waiting_.clear();
  waiting_bytes_ = 0;
}

std::vector<int> GuidedSource::unreached_lines() const {
  if (lines_reached_.empty() || cut_short_) return {};
  std::set<int> reached = lines_reached_;
  for (const Specimen& specimen : waiting_)
    reached.insert(specimen.lines.begin(), specimen.lines.end());
  std::vector<int> unreached;
  std::ranges::set_difference(tracers_.front()->lines(), reached, std::back_inserter(unreached));
  return unreached;
}

int64_t GuidedSource::covered_size(uint64_t count) const {
  return own_->covered_size(own_cases_among(count));
}

}  // namespace grader::search
