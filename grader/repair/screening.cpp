#include "grader/repair/screening.h"

#include <algorithm>

#include "grader/base/error.h"
#include "grader/base/interrupt.h"

namespace grader::repair {
namespace {

// An edit that fails some case is run on no more than these.
constexpr size_t kQuickPasses = 12;
constexpr size_t kQuickFailures = 8;

// A crash counts as a few wrong bytes, since the output may be right but for the exit status.
double wrongness(judge::Verdict verdict, std::string_view output, const Case& test) {
  if (!judge::is_failure(verdict)) return 0;
  return static_cast<double>(1 + output_distance(output, test.answer.value_or("")) +
                             (verdict == judge::Verdict::kWA ? 0 : 4));
}

class Screener {
 public:
  Screener(const Baseline& baseline, const search::Budget& budget)
      : baseline_(baseline), budget_(budget) {
    passes_.reserve(baseline.passes().size());
    for (const Baseline::Run& pass : baseline.passes()) passes_.push_back(&pass);
  }

  std::optional<Screened> screen(const source::Edit& edit, const QuickRun& edited, bool likeliest) {
    edit_ = &edit;
    edited_ = &edited;
    const Baseline::Run& target = baseline_.failures().front();
    // Most edits break a quick case, which spares them a slow target.
    if (!passes_.empty() && seconds_for(target) > 4 * seconds_for(*passes_.front()) &&
        !keeps_passes(0, 3))
      return std::nullopt;
    const judge::Judgement outcome = run(target);
    if (outcome.passed()) return after_mending(0);
    std::optional<Screened> nearer = if_nearer(outcome);
    return nearer || !likeliest ? nearer : if_it_mends_another();
  }

 private:
  double seconds_for(const Baseline::Run& before) const {
    return baseline_.seconds_for(before, *edit_);
  }
  judge::Judgement run(const Baseline::Run& before) const {
    require_time(budget_);
    return (*edited_)(*before.test, seconds_for(before));
  }

  // How many it breaks; it stops at `too_many`. A case that one edit breaks is tried first on the
  // next.
  size_t broken_among(size_t from, size_t to, size_t too_many) {
    size_t broken = 0;
    for (size_t i = from; i < std::min(to, passes_.size()) && broken < too_many; ++i) {
      if (run(*passes_[i]).passed()) continue;
      std::rotate(passes_.begin(), passes_.begin() + i, passes_.begin() + i + 1);
      ++broken;
    }
    return broken;
  }
  bool keeps_passes(size_t from, size_t to) { return broken_among(from, to, 1) == 0; }

  // Each counterexample may show a fault of its own, and the target's may be the hardest to guess.
  std::optional<Screened> if_it_mends_another() {
    const std::vector<Baseline::Run>& failures = baseline_.failures();
    for (size_t i = 1; i < failures.size() && failures[i].reported; ++i) {
      if (!judge::is_overrun(failures[i].verdict) && run(failures[i]).passed())
        return after_mending(i);
    }
    return std::nullopt;
  }

  // The edit mends the failure at `first`, and none before it.
  std::optional<Screened> after_mending(size_t first) {
    // Two faults can cancel out on a case, which the edit for one of them then breaks.
    constexpr size_t kTooManyBroken = 3;
    size_t broken = broken_among(0, kQuickPasses, kTooManyBroken);
    if (broken == kTooManyBroken) return std::nullopt;
    const std::vector<Baseline::Run>& failures = baseline_.failures();
    size_t mended = 1;
    size_t tried = first + 1;
    for (; tried < failures.size() && (tried < kQuickFailures || (mended == tried && broken == 0));
         ++tried)
      mended += run(failures[tried]).passed() ? 1 : 0;
    const bool mends_all = mended == failures.size();
    if (mends_all && broken == 0) broken = broken_among(kQuickPasses, passes_.size(), 1);
    if (mended <= broken + (broken > 0 ? 1 : 0)) return std::nullopt;
    return Screened{edit_, mends_all && broken == 0,
                    static_cast<double>(mended - broken) / static_cast<double>(tried), true};
  }

  // Where two faults spoil nearly every output, neither's edit mends a case by itself.
  std::optional<Screened> if_nearer(const judge::Judgement& on_target) {
    const std::vector<Baseline::Run>& failures = baseline_.failures();
    if (passes_.size() > failures.size() / 2 + 1 || judge::is_overrun(on_target.verdict) ||
        on_target.output.empty())
      return std::nullopt;
    double before = 0;
    double after = 0;
    for (size_t i = 0; i < std::min(failures.size(), kQuickFailures); ++i) {
      const Baseline::Run& failure = failures[i];
      const judge::Judgement outcome = i == 0 ? on_target : run(failure);
      const double was = wrongness(failure.verdict, failure.output, *failure.test);
      const double is = wrongness(outcome.verdict, outcome.output, *failure.test);
      if (is > was || (i == 0 && is == was)) return std::nullopt;
      before += was;
      after += is;
    }
    if (!keeps_passes(0, kQuickPasses)) return std::nullopt;
    return Screened{.edit = edit_, .progress = 1 - after / before};
  }

  const Baseline& baseline_;
  const search::Budget& budget_;
  std::vector<const Baseline::Run*> passes_;
  const source::Edit* edit_ = nullptr;
  const QuickRun* edited_ = nullptr;
};

}  // namespace

std::vector<Screened> screen(const Baseline& baseline, EditBatch& batch,
                             const search::Budget& budget,
                             const std::function<bool(int candidates)>& go_on) {
  Screener screener(baseline, budget);
  std::vector<Screened> kept;
  for (int candidates = 0; batch.screened < batch.edits.size() && go_on(candidates);) {
    throw_if_interrupted();
    const size_t place = batch.screened++;
    std::optional<Screened> result;
    try {
      if (batch.runs[place])
        result = screener.screen(*batch.edits[place], batch.runs[place], batch.likeliest);
    } catch (const OutOfTime&) {
      break;
    } catch (const HarnessError&) {
      continue;  // A checker can fail on what an edit prints.
    }
    if (!result) continue;
    candidates += result->candidate ? 1 : 0;
    if (result->candidate) result->run = batch.runs[place];
    kept.push_back(std::move(*result));
  }
  return kept;
}

size_t output_distance(std::string_view output, std::string_view expected) {
  constexpr size_t kLongestAligned = 300;
  const std::string_view one = output.substr(0, kLongestAligned);
  const std::string_view other = expected.substr(0, kLongestAligned);
  // common[j] is the length of the longest subsequence shared with the first j bytes of `other`.
  std::vector<size_t> common(other.size() + 1);
  for (const char symbol : one) {
    size_t diagonal = 0;
    for (size_t j = 1; j <= other.size(); ++j) {
      const size_t above = common[j];
      common[j] = symbol == other[j - 1] ? diagonal + 1 : std::max(above, common[j - 1]);
      diagonal = above;
    }
  }
  return output.size() + expected.size() - 2 * common.back();
}

void mark_silencers(std::string_view text, std::vector<Screened>& results) {
  // A clause that is added to a condition forces nothing.
  const auto forces = [&](const source::Edit& edit) {
    const source::Replacement& part = edit.parts.front();
    return edit.silences && edit.kind == source::Edit::Kind::kCondition &&
           part.text.find(text.substr(part.begin, part.end - part.begin)) == std::string::npos;
  };
  for (Screened& result : results) {
    const source::Replacement& own = result.edit->parts.front();
    const auto forces_alike = [&](const Screened& other) {
      const source::Replacement& part = other.edit->parts.front();
      return part.begin <= own.begin && own.end <= part.end && other.progress == result.progress &&
             forces(*other.edit);
    };
    result.silences = result.edit->silences || std::ranges::any_of(results, forces_alike);
  }
}

}  // namespace grader::repair
