#include "reference/guided_search.h"

#include <algorithm>
#include <numeric>

#include "reference/behaviour.h"
#include "reference/edits.h"

namespace grader::marble {
namespace {

// Counts how often each trait value has been tried at each depth, in a table of fixed size.
class Novelty {
 public:
  double of(const Behaviour& traits) const {
    double novelty = 0;
    for_each_slot(traits, [&](size_t slot) { novelty += 1.0 / (1 + tried_[slot]); });
    return novelty;
  }

  void record(const Behaviour& traits) {
    for_each_slot(traits, [&](size_t slot) { ++tried_[slot]; });
  }

 private:
  static constexpr int kSlotBits = 16;

  template <typename Visit>
  static void for_each_slot(const Behaviour& traits, Visit visit) {
    for (int trait = 0; trait < kTraitCount; ++trait) {
      if (trait >= kMeasureCount && traits[trait] == 0) continue;
      const uint32_t key =
          (traits[kFewestTilts] * kTraitCount + trait) * 4096 + coarse(trait, traits[trait]);
      visit(key * 0x9e3779b1U >> (32 - kSlotBits));
    }
  }

  std::vector<uint32_t> tried_ = std::vector<uint32_t>(size_t{1} << kSlotBits);
};

class GuidedSearch : public CaseSource {
 public:
  GuidedSearch(const Variant& variant, const BoardEnumerator& enumerator,
               const std::vector<Board>& library, uint64_t seed)
      : deepest_(variant.limit + 2),
        enumerator_(enumerator),
        library_(library),
        random_(seed),
        library_order_(library.size() * kOrientations) {
    std::iota(library_order_.begin(), library_order_.end(), 0);
    random_.shuffle(library_order_);
  }

  bool is_guided() const override { return true; }

  PendingCase next() override {
    const Kind kind = kTurns[made_ % kTurns.size()];
    ++made_;
    return [board = next_board(kind), number = made_] {
      return Case{.name = fmt::format("search case {}", number),
                  .group = kSearchGroup,
                  .input = to_input(board),
                  .origin = Origin::kSearched};
    };
  }

  int64_t covered_size(uint64_t count) const override {
    const auto in_first = [](size_t turns) {
      return std::count(kTurns.begin(), kTurns.begin() + turns, Kind::kEvery);
    };
    const uint64_t enumerated =
        count / kTurns.size() * in_first(kTurns.size()) + in_first(count % kTurns.size());
    int64_t covered = 0;
    for (const Enumerator::Tier& tier : enumerator_.tiers()) {
      if (tier.end <= enumerated) covered = tier.size;
    }
    return covered;
  }

 private:
  enum class Kind { kEvery, kLibrary, kMutated, kRandom };
  static constexpr std::array kTurns{Kind::kLibrary, Kind::kMutated, Kind::kEvery,   Kind::kRandom,
                                     Kind::kLibrary, Kind::kEvery,   Kind::kMutated, Kind::kEvery};
  // Chosen so that choosing costs about a tenth of the cheapest program's case. It is a count
  // and not a time, because the seed alone must fix the order.
  static constexpr int kCandidates = 5;
  static constexpr size_t kParents = 512;

  Board next_board(Kind kind) {
    if (kind == Kind::kEvery && enumerated_ < enumerator_.tiers().back().end)
      return enumerator_.board_at(enumerated_++);
    if (kind == Kind::kRandom) return random_board(random_);
    while (kind == Kind::kLibrary && !library_order_.empty()) {
      const uint32_t entry = library_order_.back();
      library_order_.pop_back();
      const Board board =
          oriented(library_[entry / kOrientations], static_cast<int>(entry % kOrientations));
      // Far beyond the limit, every board has the same answer.
      if (const Behaviour traits = observe(board); traits[kFewestTilts] <= deepest_)
        return keep(board, traits);
    }
    return most_novel_mutation();
  }

  Board most_novel_mutation() {
    const Board parent = parents_.empty() ? random_board(random_) : random_.pick(parents_);
    Board best;
    Behaviour best_traits{};
    double best_novelty = -1;
    for (int i = 0; i < kCandidates; ++i) {
      const Board board = i == 0   ? squeezed(parent, random_)
                          : i == 1 ? stretched(parent, random_)
                                   : varied(parent, random_);
      const Behaviour traits = observe(board);
      const double novelty = traits[kFewestTilts] <= deepest_ ? novelty_.of(traits) : 0;
      if (novelty <= best_novelty) continue;
      best = board;
      best_traits = traits;
      best_novelty = novelty;
    }
    return keep(best, best_traits);
  }

  Board keep(const Board& board, const Behaviour& traits) {
    novelty_.record(traits);
    if (parents_.size() < kParents) {
      parents_.push_back(board);
    } else {
      parents_[random_.below(kParents)] = board;
    }
    return board;
  }

  const int deepest_;
  const BoardEnumerator& enumerator_;
  const std::vector<Board>& library_;
  Random random_;
  std::vector<uint32_t> library_order_;
  std::vector<Board> parents_;
  Novelty novelty_;
  uint64_t made_ = 0;
  uint64_t enumerated_ = 0;
};

}  // namespace

std::unique_ptr<CaseSource> guided_search(const Variant& variant, const BoardEnumerator& enumerator,
                                          const std::vector<Board>& library, uint64_t seed) {
  return std::make_unique<GuidedSearch>(variant, enumerator, library, seed);
}

}  // namespace grader::marble
