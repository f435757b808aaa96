#include "reference/board_source.h"

#include "reference/edits.h"

namespace grader::marble {
namespace {

class BoardSource : public CaseSource {
 public:
  BoardSource(const Variant& variant, const Enumerator& enumerator,
              std::span<const std::string> library, uint64_t seed)
      : deepest_(variant.limit + 2),
        enumerator_(enumerator),
        library_(library.begin(), library.end()),
        random_(seed) {
    random_.shuffle(library_);
  }

  PendingCase next() override {
    const std::string input = input_for(made_++);
    const Case test{.name = fmt::format("search case {}", made_),
                    .group = kSearchGroup,
                    .input = input,
                    .origin = Origin::kSearched};
    return [test] { return std::optional(test); };
  }

  int64_t covered_size(uint64_t count) const override {
    int64_t covered = 0;
    for (const Enumerator::Tier& tier : enumerator_.tiers()) {
      if (tier.end <= count / 2) covered = tier.size;
    }
    return covered;
  }

 private:
  // Of six boards, three are enumerated, two are the library's and one is random.
  std::string input_for(uint64_t turn) {
    if (turn % 2 == 1 && turn / 2 < enumerator_.tiers().back().end)
      return enumerator_.input_at(turn / 2);
    while (turn % 6 != 2 && !library_.empty()) {
      const std::string_view input = library_.back();
      library_.pop_back();
      // Far beyond the limit, every board has the same answer.
      if (std::ssize(solve(from_input(input))) <= deepest_) return std::string(input);
    }
    return to_input(random_board(random_));
  }

  const int deepest_;
  const Enumerator& enumerator_;
  std::vector<std::string_view> library_;
  Random random_;
  uint64_t made_ = 0;
};

}  // namespace

std::unique_ptr<CaseSource> board_source(const Variant& variant, const Enumerator& enumerator,
                                         std::span<const std::string> library, uint64_t seed) {
  return std::make_unique<BoardSource>(variant, enumerator, library, seed);
}

}  // namespace grader::marble
