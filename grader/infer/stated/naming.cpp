#include "grader/infer/stated/naming.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "grader/base/text.h"
#include "grader/infer/stated/values.h"

namespace grader::infer {
namespace {

using statement::Mention;

// A place in the layout, or a name in the text, with what is known of it.
struct Traits {
  bool is_list = false;
  bool is_count = false;
  bool starts_line = false;
  bool in_rows = false;
  // The counts that are made from it.
  std::set<Count::Form> counts;
  long double least = HUGE_VALL;
  long double most = -HUGE_VALL;
};

struct Spot : Traits {
  std::string* name;
  Step* step;
  bool is_word = false;
};

struct Named : Traits {
  std::string name;
  size_t position = 0;
  bool in_passing = false;
  int64_t first = 1;
  bool is_bounded = false;
  bool is_text = false;
};

std::vector<Spot> spots_of(Layout& layout, const std::vector<Rows>& rows) {
  layout.names.resize(layout.values);
  std::vector<Spot> spots;
  for (size_t index = 0; index < layout.steps.size(); ++index) {
    Step& step = layout.steps[index];
    if (step.kind != Step::kLine && step.kind != Step::kText) continue;
    const bool in_rows = index > 0 && layout.steps[index - 1].end == index + 1;
    const bool has_rest = step.kind == Step::kText || step.count.form != Count::kAbsent;
    for (int i = 0; i < step.singles + (has_rest ? 1 : 0); ++i) {
      const bool single = i < step.singles;
      Spot spot{{!single, single && layout.counts_with(step.first_value + i), i == 0, in_rows},
                single ? &layout.names[step.first_value + i] : &step.name,
                &step};
      for (const Step& other : layout.steps) {
        if (single && other.count.uses(step.first_value + i)) spot.counts.insert(other.count.form);
      }
      for (const Row& row : rows[index]) {
        const std::vector<Token>& tokens = row.line->tokens;
        for (size_t at = i; at < (single ? i + 1 : tokens.size()); ++at) {
          spot.is_word |= !tokens[at].numeric;
          if (!tokens[at].integer) continue;
          spot.least = std::min<long double>(spot.least, *tokens[at].integer);
          spot.most = std::max<long double>(spot.most, *tokens[at].integer);
        }
      }
      spots.push_back(spot);
    }
  }
  return spots;
}

// A_i, Ai and A_1, ..., A_N are all A.
std::pair<std::string, bool> key_of(const Formula& said) {
  const Formula& name = said.is("series") ? said.operands[0] : said;
  const std::string& text = name.text;
  if (name.kind != Formula::kName || statement::is_unnamed(name)) return {};
  const auto is_position = [](const Formula& index) {
    return is_index(index) || !index.operands.empty();
  };
  if (std::ranges::any_of(name.operands, is_position)) return {text, true};
  return {full_name(name), false};
}

Count::Form form_of(const Formula& count) {
  if (count.kind == Formula::kName) return Count::kValue;
  if (count.is("^")) return Count::kPowerOfTwo;
  if (count.is("-")) return Count::kOneLess;
  const bool has_constant = names_in(count).size() == 1;
  if (count.is("+")) return has_constant ? Count::kOneMore : Count::kSum;
  return has_constant ? Count::kTwice : Count::kProduct;
}

class NameList {
 public:
  explicit NameList(const statement::Specification& text) {
    for (const bool in_passing : {false, true}) {
      for (size_t position = 0; position < text.mentions.size(); ++position)
        add(text.mentions[position], position, in_passing);
    }
    for (const Mention& mention : text.mentions) {
      const Formula& said = mention.formula;
      if (Named* list = said.is("series") ? find(said) : nullptr)
        list->first = std::min<int64_t>(parse_integer(said.operands[1].text).value_or(1), 2);
      const bool counts = mention.kind == Mention::kLines || mention.kind == Mention::kItems;
      for (const Formula* name : names_in(said.is("series") ? said.operands[2] : said)) {
        Named* count = counts || said.is("series") ? find(*name) : nullptr;
        if (count == nullptr) continue;
        count->is_count = true;
        count->counts.insert(form_of(said.is("series") ? said.operands[2] : said));
      }
    }
    for (const statement::Claim& claim : text.claims) {
      if (claim.sentence) add_traits(claim.rule);
    }
    for (size_t position = text.mentions.size(); position-- > 0;) {
      Named* named = text.mentions[position].kind == Mention::kAside
                         ? find(text.mentions[position].formula)
                         : nullptr;
      if (named != nullptr && named->is_bounded)
        named->position = std::min(named->position, position);
    }
    std::ranges::stable_sort(names, {}, &Named::position);
    const bool is_prose = !text.sentences.empty();
    // An index, or the name of a person or a thing.
    std::erase_if(names, [&](const Named& named) {
      return !named.is_bounded && !named.is_count &&
             (contains({"i", "j"}, named.name) || (is_prose && named.name.size() > 4));
    });
  }

  std::vector<Named> names;

 private:
  Named* find(const Formula& name) {
    const std::string key = key_of(name).first;
    for (const bool exactly : {true, false}) {
      for (Named& named : names) {
        if (named.name == key || (!exactly && !name.operands.empty() && named.name == name.text))
          return &named;
      }
    }
    return nullptr;
  }

  void add(const Mention& mention, size_t position, bool in_passing) {
    const Formula& said = mention.formula;
    if (mention.kind == Mention::kLine || mention.kind == Mention::kLines) {
      next_ = {.starts_line = true, .in_rows = mention.kind == Mention::kLines};
    } else if (said.is("tuple")) {
      for (const Formula& name : said.operands) add({mention.kind, name}, position, in_passing);
    } else if (mention.kind == Mention::kValue || (in_passing && mention.kind != Mention::kCases)) {
      const auto [key, indexed] = key_of(said);
      const auto is_twin = [&, key = key](const Named& named) {
        return lower_case(named.name) == lower_case(key) || named.name.starts_with(key + "_");
      };
      if (key.empty() || (in_passing && std::ranges::any_of(names, is_twin))) return;
      if (Named* known = find(said)) {
        known->is_list |= indexed;
        return;
      }
      names.push_back({next_, key, position, in_passing});
      names.back().is_list = indexed;
      next_.starts_line = false;
    }
  }

  void add_traits(const Formula& rule) {
    const std::vector<Formula>& sides = rule.operands;
    if (Named* text = rule.is("string") ? find(sides[0]) : nullptr) text->is_text = true;
    for (size_t side = 0; side < 2 && (rule.is("<") || rule.is("<=")); ++side) {
      Named* named = find(sides[side]);
      if (named == nullptr) continue;
      named->is_bounded = true;
      named->is_list |= key_of(sides[side]).second;
      if (const auto limit = constant_of(sides[1 - side]))
        (side == 0 ? named->most : named->least) = *limit;
    }
  }

  Traits next_{.starts_line = true};
};

double agreement(const Named& named, const Spot& spot) {
  const bool too_low = std::isfinite(named.least) && spot.least < named.least;
  const bool too_high = std::isfinite(named.most) && spot.most > named.most;
  if (too_low || too_high || (named.is_bounded && spot.is_word)) return -1;
  double score = (named.in_passing ? 0.5 : 1) + (named.is_bounded ? 0.7 : 0);
  if (named.is_count || spot.is_count)
    score += named.is_count == spot.is_count ? 1.5 : spot.is_count ? -0.3 : 0;
  if (named.is_count && !std::ranges::includes(named.counts, spot.counts)) score -= 2;
  if (named.is_list) score += spot.is_list || spot.in_rows ? 0.5 : spot.is_word ? 0 : -1.5;
  if (!named.is_list && spot.is_list) score -= 0.4;
  if (named.is_text) score += spot.is_word ? 1 : spot.is_count ? -2 : 0;
  if (!named.in_passing && spot.starts_line) score += named.starts_line ? 0.3 : -0.5;
  if (!named.in_passing && named.in_rows) score += spot.in_rows ? 0.5 : -0.3;
  return score;
}

}  // namespace

Naming name_values(Layout& layout, const std::vector<Rows>& rows,
                   const statement::Specification& text) {
  constexpr size_t kMostNames = 60;
  for (const statement::Row& form : text.forms) {
    std::vector<std::string> own;
    for (const statement::Slot& slot : form.slots) own.push_back(slot.name);
    layout.form_names.try_emplace({form.code, own.size()}, own);
  }
  const std::vector<Spot> spots = spots_of(layout, rows);
  std::vector<Named> names = NameList(text).names;
  const bool has_forms = std::ranges::count(layout.steps, Step::kForms, &Step::kind) > 0;
  std::erase_if(names, [&](const Named& named) {
    const auto has_it = [&](const auto& form) { return contains(form.second, named.name); };
    return has_forms && !named.is_count && std::ranges::any_of(layout.form_names, has_it);
  });
  names.resize(std::min(names.size(), kMostNames));
  // The best score for the names from i on and the spots from j on.
  std::vector best(names.size() + 1, std::vector<double>(spots.size() + 1));
  const auto paired = [&](size_t i, size_t j) {
    // A text mostly starts where the input does.
    const double score = agreement(names[i], spots[j]);
    return score + (i == 0 && j == 0 && score > 0 ? 0.6 : 0) + best[i + 1][j + 1];
  };
  for (size_t i = names.size(); i-- > 0;) {
    for (size_t j = spots.size(); j-- > 0;)
      best[i][j] = std::max({paired(i, j), best[i + 1][j], best[i][j + 1]});
  }
  Naming naming{0.8 * best[0][0]};
  // Where the text says what counts what, a count that it does not name is suspect.
  const bool tells_counts = std::ranges::any_of(names, &Named::is_count);
  naming.credit -=
      tells_counts ? static_cast<double>(std::ranges::count_if(spots, &Spot::is_count)) : 0;
  for (size_t i = 0, j = 0; i < names.size() && j < spots.size();) {
    if (best[i][j] != paired(i, j)) {
      ++(best[i][j] == best[i][j + 1] ? j : i);
      continue;
    }
    naming.credit += tells_counts && spots[j].is_count ? (names[i].is_count ? 1 : 0.5) : 0;
    if (spots[j].is_list) spots[j].step->first = names[i].first;
    *spots[j++].name = names[i].name;
    naming.positions[names[i].name] = names[i].position;
    ++i;
  }
  return naming;
}

}  // namespace grader::infer
