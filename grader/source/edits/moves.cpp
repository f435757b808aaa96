// A statement moved, re-indented or copied.

#include <fmt/format.h>

#include <cmath>

#include "grader/source/edits/splicer.h"

namespace grader::source::editing {
namespace {

class Mover {
 public:
  Mover(const Code& code, Offers& offers) : code_(code), offers_(offers), splicer_(code) {}

  void run() {
    for (size_t index = 0; index < code_.statements.size(); ++index) {
      if (!is_anchor(index)) continue;
      if (code_.outline.siblings(index).front() == index) places_.push_back({index, false});
      if (!splicer_.jumps(index)) places_.push_back({index, true});
    }
    std::ranges::stable_sort(places_, {}, [this](Place place) { return token_of(place); });
    for (size_t index = 0; index < code_.statements.size(); ++index) {
      if (!is_anchor(index)) continue;
      move(index);
      reset_in_loops(index);
    }
    sort_collections();
  }

 private:
  bool is_anchor(size_t index) const {
    const Statement& statement = code_.statements[index];
    return statement.executable && !statement.continues && code_.live(statement.first);
  }
  size_t end_of(size_t index) const {
    return code_.statements[code_.outline.last_clause(index)].last;
  }
  size_t token_of(Place place) const {
    return place.after ? end_of(place.statement) : code_.statements[place.statement].first;
  }

  // How many blocks are left and entered on the way from one statement to another.
  int blocks_between(size_t one, size_t other) const {
    int count = 0;
    one = code_.statements[one].parent + 1;  // With kNone as 0, the inner one is the greater.
    other = code_.statements[other].parent + 1;
    for (; one != other; ++count) {
      size_t& inner = one > other ? one : other;
      inner = code_.statements[inner - 1].parent + 1;
    }
    return count;
  }

  // Whether its names and its jumps would mean the same there.
  bool can_stand(size_t index, Place place) const {
    const size_t first = code_.statements[index].first;
    const size_t last = end_of(index);
    const size_t there = token_of(place);
    if (code_.around(index, Statement::Kind::kFunction) !=
        code_.around(place.statement, Statement::Kind::kFunction))
      return false;
    const std::vector<size_t>& siblings = code_.outline.siblings(place.statement);
    if (splicer_.jumps(index) &&
        (!place.after || code_.outline.last_clause(place.statement) != siblings.back()))
      return false;
    const bool loops = code_.around(place.statement, Statement::Kind::kLoop) != kNone;
    for (size_t at = first; at < last; ++at) {
      if (!loops && code_.is(at, "break continue") &&
          code_.statements[index].kind != Statement::Kind::kLoop)
        return false;
      const Variable* variable = code_.is_name(at) ? code_.variable_at(at) : nullptr;
      if (variable == nullptr) continue;
      if (first <= variable->token && variable->token < last) {
        // Java lets no local variable hide another.
        if (code_.language.strict && code_.lookup(variable->name, there) != nullptr &&
            (there < first || there > last))
          return false;
        continue;
      }
      const size_t anchor = code_.statements[place.statement].first;
      const bool bound = variable->scope_first < there || variable->scope_first > at;
      // A variable of the anchor's own header or body ends with it.
      const size_t end = code_.language.dynamic ? kNone : std::max(there, anchor + 1);
      const bool inside = code_.language.dynamic || variable->scope_last > end ||
                          (variable->scope_last == end && variable->token < anchor);
      if (!bound || !inside) return false;
    }
    return true;
  }

  // The places near a statement, each with the number of steps to it. A sibling is one step,
  // however much it holds.
  std::vector<std::pair<Place, size_t>> places_near(size_t index) const {
    constexpr size_t kReach = 12;
    constexpr size_t kSiblingReach = 6;
    std::vector<std::pair<Place, size_t>> found;
    const auto key = [this](Place place) { return token_of(place); };
    const size_t first = code_.statements[index].first;
    const size_t before = std::ranges::lower_bound(places_, first, {}, key) - places_.begin();
    const size_t behind =
        std::ranges::upper_bound(places_, end_of(index), {}, key) - places_.begin();
    for (size_t i = before - std::min(before, kReach);
         i < std::min(behind + kReach, places_.size()); ++i) {
      const size_t anchor = places_[i].statement;
      const size_t at = code_.statements[anchor].first;
      if ((first <= at && at < end_of(index)) || blocks_between(index, anchor) == 0) continue;
      found.emplace_back(places_[i], i < before ? before - i : i >= behind ? i - behind + 1 : 0);
    }
    const std::vector<size_t>& siblings = code_.outline.siblings(index);
    const size_t own = std::ranges::lower_bound(siblings, index) - siblings.begin();
    for (size_t i = own - std::min(own, kSiblingReach);
         i < std::min(own + kSiblingReach + 1, siblings.size()); ++i) {
      if (i == own || !is_anchor(siblings[i]) || (i > own && splicer_.jumps(siblings[i]))) continue;
      found.emplace_back(Place{siblings[i], i > own}, i > own ? i - own : own - i);
    }
    return found;
  }

  void move(size_t index) {
    constexpr size_t kLongestMoved = 120;
    constexpr size_t kLongestCopied = 40;
    const Statement& statement = code_.statements[index];
    const size_t last = code_.outline.last_clause(index);
    const size_t length = end_of(index) - statement.first;
    const bool loop = statement.kind == Statement::Kind::kLoop;
    if ((!loop && statement.kind != Statement::Kind::kBranch &&
         statement.kind != Statement::Kind::kSimple) ||
        length > kLongestMoved || code_.is(statement.first, "pass ;"))
      return;
    const std::string text = splicer_.lifted(index, last);
    const Replacement removal = splicer_.removal(index, last)[0];
    // What sets a variable up should stay ahead of its uses.
    const double extra = (loop ? weight::kIfLoopMoved : 0) +
                         (code_.introduces(statement.first) ? weight::kIfSetUpMoved : 0);
    for (const auto& [place, distance] : places_near(index)) {
      if (!can_stand(index, place)) continue;
      Parts parts = splicer_.insertion(place, text, splicer_.comment_after(last));
      if (parts.empty()) continue;
      const double cost = (distance == 0 ? weight::kReindent : weight::kMove) +
                          weight::kPerDoublingOfDistance * std::log2(1 + distance) +
                          weight::kPerBlockCrossed * blocks_between(index, place.statement) + extra;
      if (length < kLongestCopied)
        offers_.add(parts, statement.first,
                    {kInsertion, std::max(cost, weight::kLeastCopied) + weight::kIfCopied});
      parts.push_back(removal);
      offers_.add(std::move(parts), statement.first,
                  {kMove, cost + (removal.text.empty() ? 0 : weight::kIfBodyEmptied)});
    }
  }

  // Sets a variable to its first value again at the start of each later loop that changes it.
  void reset_in_loops(size_t index) {
    constexpr size_t kMostLoops = 6;
    const Statement& statement = code_.statements[index];
    if (statement.header_end != statement.last || code_.reads(statement)) return;
    for (size_t sign = code_.find("=", statement.first, statement.last); sign < statement.last;
         sign = code_.find("=", sign + 1, statement.last)) {
      const Variable* variable = code_.variable_at(sign - 1);
      if (variable == nullptr || (!code_.language.dynamic && code_.is(sign + 1, "{"))) continue;
      size_t end = sign;
      while (end < statement.last &&
             (code_.language.dynamic || !code_.is(end, ", ;") || code_.declarations().in_type[end]))
        end = code_.after(end);
      const size_t first = code_.language.dynamic ? statement.first : sign - 1;
      const std::string text =
          fmt::format("{}{}", code_.text(first, end), code_.language.terminator);
      std::vector<size_t> loops;
      for (const size_t use : code_.mentions_of(variable->name)) {
        const bool changes = code_.is(use + 1, kAssignments) || code_.is(use + 1, "++ -- . [") ||
                             code_.is(use - 1, "++ --");
        if (use < statement.last || !changes || code_.variable_at(use) != variable) continue;
        for (size_t loop = code_.around(code_.outline.owner(use), Statement::Kind::kLoop);
             loop != kNone && loop > index && loops.size() < kMostLoops;
             loop = code_.around(loop, Statement::Kind::kLoop)) {
          if (std::ranges::count(loops, loop) == 0 && !code_.statements[loop].children.empty())
            loops.push_back(loop);
        }
      }
      for (const size_t loop : loops) {
        offers_.add(
            splicer_.insertion({code_.statements[loop].children[0], false}, text), statement.first,
            {kInsertion, code_.is(sign + 1, "new [") ? weight::kResetCollection : weight::kReset});
      }
    }
  }

  // A list that is read and never sorted.
  void sort_collections() {
    if (code_.language.sort.empty()) return;
    for (const Variable& variable : code_.declarations().variables) {
      if (length_expression(code_, variable).empty() || variable.type.rank > 1 ||
          (variable.type.is(Type::kText) && (code_.language.dynamic || code_.language.strict)))
        continue;
      // It is full after the outermost statement that first reads into it or appends to it.
      size_t filler = kNone;
      for (const size_t use : code_.mentions_of(variable.name)) {
        if (filler == kNone && (code_.reads(code_.statement_at(use)) ||
                                code_.is(use + 2, "append push_back emplace_back")))
          filler = code_.outline.owner(use);
      }
      const size_t home = code_.statement_at(variable.token).parent;
      while (filler != kNone && code_.statements[filler].parent != home)
        filler = code_.statements[filler].parent;
      if (filler == kNone || !is_anchor(filler)) continue;
      const std::string text = fmt::format(fmt::runtime(code_.language.sort), variable.name);
      offers_.add(splicer_.insertion({filler, true}, text), variable.token,
                  {kInsertion, weight::kAddSort});
    }
  }

  const Code& code_;
  Offers& offers_;
  const Splicer splicer_;
  std::vector<Place> places_;  // In the order of the source.
};

}  // namespace

void offer_moves(const Code& code, Offers& offers) { Mover(code, offers).run(); }

}  // namespace grader::source::editing
