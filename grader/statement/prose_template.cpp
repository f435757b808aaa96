#include <algorithm>
#include <utility>

#include "grader/base/text.h"
#include "grader/statement/template.h"

namespace grader::statement {
namespace {

class ProseTemplate {
 public:
  // Returns false if a list has no known length.
  bool add(const Mention& mention) {
    const Formula& said = mention.formula;
    if (mention.kind == Mention::kValue) return add_value(said);
    if (mention.kind == Mention::kItems && !constant_of(said)) items_ = said;
    if (mention.kind == Mention::kCases && !in_cases_ && names_.size() == 1) {
      rows_.push_back({.kind = Row::kRepeat, .count = Formula::name(names_[0])});
      in_cases_ = true;
      next_ = Row();
    }
    if (mention.kind == Mention::kLine || mention.kind == Mention::kLines) {
      // A repeat that got no names stands for lines that are not described.
      if (next_ && next_->kind == Row::kRepeat) return mention.kind == Mention::kLine;
      next_ = mention.kind == Mention::kLine ? Row() : Row{.kind = Row::kRepeat, .count = said};
    }
    return true;
  }

  std::vector<Row> finish() {
    const bool unfinished = items_ || (next_ && next_->kind == Row::kRepeat);
    return unfinished || (in_cases_ && block().empty()) ? std::vector<Row>() : std::move(rows_);
  }

 private:
  std::vector<Row>& block() { return in_cases_ ? rows_.back().rows : rows_; }

  bool add_value(const Formula& said) {
    if (said.is("tuple"))
      return std::ranges::all_of(said.operands, [&](auto& name) { return add_value(name); });
    const Formula& name = said.is("series") ? said.operands[0] : said;
    const bool indexed = std::ranges::any_of(name.operands, [](const Formula& index) {
      return contains({"i", "j"}, index.text);
    });
    Slot slot{indexed ? name.text : full_name(name), std::exchange(items_, {})};
    if (contains(names_, slot.name) || contains({"i", "j", ""}, slot.name)) return true;
    if (said.is("series")) slot.count = said.operands[2];
    if (next_) {
      if (next_->kind == Row::kRepeat) next_->rows.emplace_back();
      block().push_back(*std::exchange(next_, {}));
    }
    Row& last = block().back();
    if (indexed && !slot.count && last.kind != Row::kRepeat) return false;
    names_.push_back(slot.name);
    (last.kind == Row::kRepeat ? last.rows[0] : last).slots.push_back(std::move(slot));
    return true;
  }

  std::vector<Row> rows_;
  std::vector<std::string> names_;
  // What the next name starts, and how many items it has.
  std::optional<Row> next_ = Row();
  std::optional<Formula> items_;
  bool in_cases_ = false;
};

}  // namespace

std::vector<Row> template_of(const std::vector<Mention>& mentions) {
  ProseTemplate prose;
  const auto add = [&](const Mention& mention) { return prose.add(mention); };
  return std::ranges::all_of(mentions, add) ? prose.finish() : std::vector<Row>();
}

}  // namespace grader::statement
