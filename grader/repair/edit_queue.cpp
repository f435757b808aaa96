#include "grader/repair/edit_queue.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "grader/source/edits.h"
#include "grader/source/schema.h"

namespace grader::repair {
namespace {

// What suits the cost of a language's builds.
struct RoundShape {
  size_t batches;
  size_t first_batch;  // In edits. Later ones are up to three times as large.
  size_t batch_bytes;  // For Java, well within the 64 KB of code that a method may have.
  size_t alone;        // Edits that need a build each.
};

RoundShape round_shape(source::Dialect dialect) {
  switch (dialect) {
    case source::Dialect::kPython:
      return {6, 24, 1, 24};
    case source::Dialect::kC:
      return {4, 80, 40'000, 12};
    case source::Dialect::kCpp:
      return {2, 150, 40'000, 2};
    case source::Dialect::kJava:
      break;
  }
  return {2, 130, 32'000, 2};
}

std::vector<source::Symptom> symptoms_of(const Baseline& baseline) {
  constexpr size_t kMost = 4;
  std::vector<source::Symptom> symptoms;
  for (const Baseline::Run& run : baseline.failures()) {
    if (symptoms.size() == kMost) break;
    symptoms.push_back({run.test->input, run.output, run.test->answer.value_or(""),
                        run.verdict == judge::Verdict::kRE, run.verdict == judge::Verdict::kTLE});
  }
  return symptoms;
}

// Coverage only orders the edits. By itself it is a poor guide to the fault.
class PlaceCosts {
 public:
  PlaceCosts(const source::Outline& outline, const Baseline& baseline)
      : tokens_(outline.tokens()), baseline_(baseline) {}

  // Nothing if the target runs none of the code that the edit changes or comes next to.
  std::optional<double> of(const source::Edit& edit) {
    std::optional<double> least;
    for (const source::Replacement& part : edit.parts) {
      auto token = std::ranges::upper_bound(tokens_, part.begin, {}, &source::Token::end);
      auto last = std::ranges::lower_bound(tokens_, part.end, {}, &source::Token::begin);
      if (token >= last) {
        last = token == tokens_.end() ? token : token + 1;
        if (token != tokens_.begin()) --token;
      }
      for (; token != last; ++token) {
        const std::optional<double> cost = of_line(token->line);
        if (cost && (!least || *cost < *least)) least = cost;
      }
    }
    return least;
  }

 private:
  static double share_running(const std::vector<Baseline::Run>& runs, int line) {
    double traced = 0;
    double skipping = 0;
    for (const Baseline::Run& run : runs) {
      traced += run.lines_not_run ? 1 : 0;
      skipping += run.lines_not_run && run.lines_not_run->contains(line) ? 1 : 0;
    }
    return traced == 0 ? 1 : 1 - skipping / traced;
  }

  std::optional<double> of_line(int line) {
    const auto [known, is_new] = costs_.try_emplace(line);
    const auto& skipped = baseline_.failures().front().lines_not_run;
    if (is_new && !(skipped && skipped->contains(line))) {
      known->second = std::log2(0.2 + 0.8 * share_running(baseline_.passes(), line)) +
                      4 * (1 - share_running(baseline_.failures(), line));
    }
    return known->second;
  }

  const std::vector<source::Token>& tokens_;
  const Baseline& baseline_;
  std::map<int, std::optional<double>> costs_;
};

// Whether it changes that line alone, or widens just a variable that the line uses.
bool bears_on(const source::Outline& outline, const source::Edit& edit, int line) {
  const std::vector<source::Token>& tokens = outline.tokens();
  const std::span on_line(std::ranges::lower_bound(tokens, line, {}, &source::Token::line),
                          std::ranges::upper_bound(tokens, line, {}, &source::Token::line));
  if (on_line.empty() || edit.parts.size() > 1) return false;
  const source::Replacement& part = edit.parts[0];
  if (on_line.front().begin <= part.begin && part.end <= on_line.back().end()) return true;
  const auto next = std::ranges::lower_bound(tokens, part.end, {}, &source::Token::begin);
  const auto name =
      std::ranges::find(next, tokens.end(), source::Token::Kind::kName, &source::Token::kind);
  return edit.kind == source::Edit::Kind::kWiderType && name != tokens.end() &&
         std::ranges::count(on_line, name->text, &source::Token::text) > 0;
}

}  // namespace

EditQueue::EditQueue(const source::Outline& outline, const Baseline& baseline, bool is_called,
                     const std::vector<source::Edit>& promising, int faulty_line)
    : outline_(outline), edits_(source::small_edits(outline, symptoms_of(baseline), is_called)) {
  constexpr double kHeadStart = 100;
  constexpr double kIfAtFault = 3;
  PlaceCosts places(outline, baseline);
  std::deque<Ranked>& all = baseline.allows_schemas() ? together_ : alone_;
  for (const source::Edit& edit : edits_) {
    const std::optional<double> cost = places.of(edit);
    if (!cost) continue;
    const bool early = std::ranges::count(promising, edit.parts, &source::Edit::parts) > 0;
    (edit.for_speed ? alone_ : all)
        .push_back({&edit, edit.cost + *cost - (early ? kHeadStart : 0) -
                               (bears_on(outline, edit, faulty_line) ? kIfAtFault : 0)});
  }
  std::ranges::stable_sort(together_, {}, &Ranked::cost);
  std::ranges::stable_sort(alone_, {}, &Ranked::cost);
}

std::vector<const source::Edit*> EditQueue::take_together(size_t most_edits, size_t most_bytes) {
  constexpr size_t kLargest = 8000;
  std::vector<const source::Edit*> taken;
  for (size_t bytes = 0; !together_.empty() && taken.size() < most_edits && bytes < most_bytes;
       together_.pop_front()) {
    const std::optional<size_t> size = source::Schema::bytes_for(outline_, *together_.front().edit);
    if (!size || *size > kLargest) {
      alone_.push_back(together_.front());
    } else {
      taken.push_back(together_.front().edit);
      bytes += *size;
    }
  }
  return taken;
}

std::vector<EditBatch> EditQueue::next_round(uint64_t most_edits) {
  const RoundShape shape = round_shape(outline_.dialect());
  const size_t batch_size = shape.first_batch * std::min<size_t>(++rounds_, 3);
  const std::vector<const source::Edit*> taken =
      take_together(std::min<uint64_t>(shape.batches * batch_size, most_edits),
                    shape.batches * shape.batch_bytes);
  most_edits -= taken.size();
  std::vector<EditBatch> round(std::min(shape.batches, taken.size()));
  // Two batches at a time take turns, so that two workers both start with the likeliest edits.
  const size_t per_pair = 2 * taken.size() / std::max<size_t>(round.size(), 2) + 1;
  for (size_t i = 0; i < taken.size(); ++i)
    round[std::min(i / per_pair * 2 + i % 2, round.size() - 1)].edits.push_back(taken[i]);
  std::erase_if(round, [](const EditBatch& batch) { return batch.edits.empty(); });
  for (EditBatch& batch : round) batch.likeliest = rounds_ == 1;
  const size_t alone = round.empty() ? 2 * shape.alone : shape.alone;
  for (size_t i = 0; i < std::min<uint64_t>(alone, most_edits) && !alone_.empty(); ++i) {
    round.push_back({{alone_.front().edit}, false});
    alone_.pop_front();
  }
  return round;
}

}  // namespace grader::repair
