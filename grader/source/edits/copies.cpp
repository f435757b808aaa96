// Edits that are made of several simple ones.

#include <fmt/format.h>

#include "grader/source/edits/offers.h"

namespace grader::source::editing {
namespace {

// Of loops that lie directly inside one another; kNone if the statement is no loop.
size_t outermost_of_nest(const Code& code, size_t statement) {
  size_t outermost = kNone;
  for (; statement != kNone && code.statements[statement].kind == Statement::Kind::kLoop;
       statement = code.statements[statement].parent)
    outermost = statement;
  return outermost;
}

}  // namespace

void Offers::add_together(const Group& group, double extra) {
  constexpr size_t kMostCopies = 12;
  if (group.size() < 2 || group.size() > kMostCopies) return;
  Edit all{.kind = edits_[group[0]->edit].kind, .cost = extra};
  for (const Repeatable* each : group) {
    const Edit& one = edits_[each->edit];
    all.parts.push_back(one.parts[0]);
    all.cost += one.cost / static_cast<double>(group.size());
    all.silences |= one.silences;
    all.fits_limits |= one.fits_limits;
  }
  if (put_in_order(all.parts)) edits_.push_back(std::move(all));
}

// Copies are the same change of the same tokens, in one statement, in the headers of nested loops,
// between the same neighbours or anywhere. So is the same thing put round different expressions of
// one statement.
void Offers::add_copies() {
  using Groups = std::map<std::string, Group>;
  const auto join = [](Group& group, const Repeatable& each) {
    if (group.empty() || group.back()->first != each.first) group.push_back(&each);
  };
  Groups by_change;
  Groups by_wrapping;
  for (const Repeatable& each : repeatable_) {
    const Edit& edit = edits_[each.edit];
    if (edit.cost > weight::kMostRepeated) continue;
    const std::string_view old = code_.text(each.first, each.last);
    const std::string& text = edit.parts[0].text;
    join(by_change[fmt::format("{}\n{}", old, text)], each);
    if (const size_t at = text.find(old); at != std::string::npos && edit.kind != kVariable) {
      join(by_wrapping[fmt::format("{} {} {}@{}", code_.outline.owner(each.first), edit.cost,
                                   text.substr(0, at), text.substr(at + old.size()))],
           each);
    }
  }
  for (const auto& [wrapping, group] : by_wrapping) add_together(group, weight::kIfRepeatedAlike);
  for (const auto& [change, group] : by_change) {
    if (group.size() < 2) continue;
    Groups by_place;
    for (const Repeatable* each : group) {
      const size_t owner = code_.outline.owner(each->first);
      join(by_place[std::to_string(owner)], *each);
      if (const size_t outer = outermost_of_nest(code_, owner); outer != kNone)
        join(by_place[fmt::format("loops {}", outer)], *each);
      join(by_place[fmt::format("{} {}", code_.word(each->first - 1), code_.word(each->last))],
           *each);
    }
    for (const auto& [place, some] : by_place) add_together(some, weight::kIfRepeatedAlike);
    const bool distinctive = code_.is(group[0]->first, Token::Kind::kString) ||
                             code_.is(group[0]->first, Token::Kind::kNumber);
    add_together(group, distinctive && code_.text(group[0]->first, group[0]->last).size() > 1
                            ? weight::kIfLiteralEverywhere
                            : weight::kIfEverywhere);
  }
}

// Two likely changes to one statement, such as both ends of a range.
void Offers::add_pairs() {
  constexpr size_t kMost = 8;
  // One may be added in one place and taken off in another, so that neither edit helps alone.
  Group shifts;
  for (const Repeatable& each : repeatable_) {
    if (each.last - each.first > 2 && code_.is(each.last - 1, "1") &&
        code_.is(each.last - 2, "+ -") &&
        edits_[each.edit].parts[0].text == code_.text(each.first, each.last - 2))
      shifts.push_back(&each);
  }
  for (size_t i = 1; i < std::min(shifts.size(), kMost); ++i) {
    for (size_t j = 0; j < i; ++j) add_together({shifts[j], shifts[i]}, weight::kIfShiftUndone);
  }
  std::map<size_t, Group> by_statement;
  for (const Repeatable& each : repeatable_) {
    if (edits_[each.edit].cost <= weight::kMostPaired)
      by_statement[code_.outline.owner(each.first)].push_back(&each);
  }
  const auto cost = [this](const Repeatable* each) { return edits_[each->edit].cost; };
  for (auto& [statement, group] : by_statement) {
    std::ranges::stable_sort(group, {}, cost);
    for (size_t i = 1; i < std::min(group.size(), kMost); ++i) {
      for (size_t j = 0; j < i; ++j)
        add_together({group[j], group[i]},
                     std::max(weight::kLeastPaired,
                              (cost(group[i]) + cost(group[j])) / 2 + weight::kIfPaired));
    }
  }
}

}  // namespace grader::source::editing
