#include "reference/marble_escape.h"

#include <algorithm>

#include "grader/base/text.h"
#include "reference/board_source.h"
#include "reference/catalogue.h"
#include "reference/checker.h"
#include "reference/collection.h"
#include "reference/edits.h"
#include "reference/enumeration.h"
#include "reference/exploration.h"
#include "reference/illustrations.h"
#include "reference/parser.h"
#include "reference/simplifications.h"

namespace grader::marble {
namespace {

ProblemInfo info_of(const Variant& variant) {
  // Raise this when the checker's rulings change, so that stored grades are redone.
  constexpr int kCheckerRevision = 1;
  const std::string number = variant.number == 1 ? "" : fmt::format(" {}", variant.number);
  return {.id = std::string(variant.id),
          .title = phrase("Marble Escape{}", number),
          .input_noun = phrase("board"),
          .size_noun = phrase("area"),
          .default_groups = groups(),
          .fingerprint = fmt::format("{}/{}", variant.id, kCheckerRevision)};
}

class MarbleEscape : public Problem {
 public:
  MarbleEscape(const Variant& variant, CaseFolder folder)
      : variant_(variant),
        info_(info_of(variant)),
        folder_(std::move(folder)),
        explorer_(folder_, variant),
        illustrator_(variant) {}

  const ProblemInfo& info() const override { return info_; }

  std::string validate(std::string_view text, const std::string& origin) const override {
    return to_input(parse_board(text, origin));
  }

  std::optional<std::string> solve(const std::string& input) const override {
    return format_answer(variant_, marble::solve(from_input(input)));
  }

  Ruling check(const Case& test, const std::string& /*answer*/,
               std::string_view output) const override {
    return check_output(variant_, from_input(test.input), output);
  }

  // The checker works the answer out for itself, so the stored one is judged as an output.
  bool agrees(const Case& test, const std::string& stored,
              const std::string& reference) const override {
    return check(test, reference, stored).accepted;
  }

  Size size(const std::string& input) const override { return board_size(from_input(input)); }

  Suite suite(uint64_t seed) const override {
    std::vector<Case> cases;
    std::map<std::string, int> counts;
    const auto add = [&](const std::string& group, const Board& board) {
      const std::string noun = group == kSampleGroup ? "sample" : group;
      cases.push_back({fmt::format("{} {}", noun, ++counts[group]), group, to_input(board)});
    };
    for (const StoredBoard& stored : own_boards("samples.txt")) add(stored.group, stored.board());
    const std::vector<StoredBoard> chosen = own_boards("suite.txt");
    for (const StoredBoard& stored : chosen) add(stored.group, stored.board());
    // The seed's share: variations of the chosen boards, and plain random ones.
    constexpr int kSeededCases = 20;
    Random random(seed);
    for (int made = 0; made < kSeededCases;) {
      const bool variation = made % 2 == 0 && !chosen.empty();
      const Board board =
          variation ? varied(random.pick(chosen).board(), random) : random_board(random);
      const auto same = [input = to_input(board)](const Case& test) { return test.input == input; };
      if (std::any_of(cases.begin(), cases.end(), same)) continue;
      add(group_of(board), board);
      ++made;
    }
    return suite_of(std::move(cases));
  }

  std::unique_ptr<CaseSource> search(uint64_t seed) const override {
    return board_source(variant_, enumerator_, seed_inputs(), seed);
  }

  Suite stored_cases() const override {
    std::vector<Case> cases;
    for (const char* name : {"samples.txt", "suite.txt", "library.txt"}) {
      for (const StoredBoard& stored : own_boards(name)) {
        cases.push_back(
            {stored.place, stored.group, stored.input(), format_answer(variant_, stored.tilts)});
      }
    }
    return suite_of(std::move(cases));
  }

  const Simplifier* simplifier() const override { return &simplifier_; }
  const Enumerator* enumerator() const override { return &enumerator_; }
  const Mutator* mutator() const override { return &explorer_; }
  const FeatureExtractor* feature_extractor() const override { return &explorer_; }
  std::span<const std::string> seed_inputs() const override { return explorer_.seed_inputs(); }
  const Illustrator* illustrator() const override { return &illustrator_; }

  const MistakeCatalogue* catalogue() const override {
    std::call_once(catalogue_made_, [this] { catalogue_ = make_catalogue(variant_); });
    return catalogue_.get();
  }

 private:
  std::vector<StoredBoard> own_boards(const std::string& file) const {
    std::vector<StoredBoard> boards = read_collection(folder_, file);
    std::erase_if(boards, [&](const StoredBoard& stored) { return !stored.is_for(variant_.id); });
    return boards;
  }

  const Variant variant_;
  const ProblemInfo info_;
  const CaseFolder folder_;
  const BoardSimplifier simplifier_;
  const BoardEnumerator enumerator_;
  const BoardExplorer explorer_;
  const BoardIllustrator illustrator_;
  mutable std::once_flag catalogue_made_;
  mutable std::unique_ptr<MistakeCatalogue> catalogue_;
};

}  // namespace

std::vector<std::string> problem_ids() {
  std::vector<std::string> ids;
  ids.reserve(kVariants.size());
  for (const Variant& variant : kVariants) ids.emplace_back(variant.id);
  return ids;
}

std::vector<GroupScoring> groups() {
  using enum GroupScoring::Rule;
  return {{"basics", 25, kProportional},
          {"collisions", 25, kProportional},
          {"limit", 20, kAllOrNothing},
          {"large", 20, kProportional}};
}

std::string problem_titled(std::string_view text) {
  std::string compact = lower_case(text);
  for (const char* gap : {" ", "_", "-", "\xe2\x80\x85"}) compact = with_replaced(compact, gap, "");
  for (const std::string_view title : {"구슬탈출", "marbleescape"}) {
    const size_t at = compact.rfind(title);
    if (at == std::string::npos) continue;
    const std::string rest = compact.substr(at + title.size());
    const auto number = parse_integer(rest.substr(0, rest.find_first_not_of("0123456789")));
    // With no number it may be the first problem or the whole series, so it names none.
    for (const Variant& variant : kVariants) {
      if (number == variant.number) return std::string(variant.id);
    }
  }
  return "";
}

bool has_boards(const CaseFolder& folder) {
  return std::any_of(folder.files.begin(), folder.files.end(),
                     [](const auto& file) { return file.first.starts_with(kCollectionFolder); });
}

std::unique_ptr<Problem> open_problem(std::string_view id, CaseFolder folder) {
  for (const Variant& variant : kVariants) {
    if (variant.id == id) return std::make_unique<MarbleEscape>(variant, std::move(folder));
  }
  return nullptr;
}

}  // namespace grader::marble
