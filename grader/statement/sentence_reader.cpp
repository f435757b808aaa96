#include "grader/statement/sentence_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "grader/base/text.h"
#include "grader/statement/skeleton.h"

namespace grader::statement {
namespace {

using Item = Skeleton::Item;

constexpr size_t kLongestSentence = 600;
constexpr size_t kMostSubjects = 16;

void collect_subscripts(const Formula& formula, bool within, std::vector<std::string>& names) {
  if (within && formula.kind == Formula::kName) names.push_back(formula.text);
  for (const Formula& operand : formula.operands)
    collect_subscripts(operand, within || formula.kind == Formula::kName, names);
}

// Whether it only says how far an index goes, as 1 <= i <= N does.
bool is_about_indices(const Formula& rule, const std::vector<std::string>& subscripts) {
  if (rule.is("and"))
    return std::ranges::all_of(rule.operands,
                               [&](auto& it) { return is_about_indices(it, subscripts); });
  const auto is_index = [&](const Formula* name) {
    static const Pattern usual("[a-lo-z]");
    return name->is_bare_name() && contains(subscripts, name->text) &&
           usual.matches_whole(name->text);
  };
  // P_i < i is about P, but j <= K_i is about j.
  const auto names = names_in(rule);
  const auto stands_free = [&](const Formula* index) {
    const auto has_it = [&](const Formula* name) {
      return std::ranges::count(name->operands, *index) > 0;
    };
    return is_index(index) && std::ranges::none_of(names, has_it);
  };
  return rule.is_comparison() && std::ranges::any_of(names, stands_free);
}

Formula without_series(const Formula& formula) {
  return rewritten(formula, [](const Formula& part) -> std::optional<Formula> {
    if (part.is("series") || part.is("ordered")) return part.operands[0];
    return std::nullopt;
  });
}

// A description keeps apart the values of one list or one row, and so only a part of such a rule.
bool is_across_lists(const Formula& rule) {
  return rule.is("distinct") &&
         std::ranges::count_if(rule.operands, [](auto& list) { return list.is("series"); }) > 1;
}

bool names_values(const Formula& formula) {
  return formula.kind == Formula::kName || formula.is("series") || formula.is("total") ||
         formula.is("sum") || formula.is("len") || formula.is("abs") ||
         (formula.is("tuple") && std::ranges::all_of(formula.operands, names_values));
}

// Finds the subject of each claim in what the wordings have made of a sentence.
class Clauses {
 public:
  Clauses(std::vector<Formula>& last_subjects, int& unnamed)
      : last_subjects_(last_subjects), unnamed_(unnamed) {}

  void read(const std::vector<Item>& items) {
    for (size_t i = 0; i < items.size(); ++i) {
      const Item& item = items[i];
      const Wording::Kind kind = item.kind.value_or(Wording::kSkip);
      if (kind == Wording::kClaim || kind == Wording::kFocus) {
        waiting_.push_back(&item);
      } else if (item.kind == Wording::kTerm && names_values(item.meanings[0])) {
        i = take_names(items, i);
      } else {
        settle();
        take_other(item);
      }
    }
    settle();
  }

  // Each with the number of mentions before it.
  std::vector<std::pair<Formula, size_t>> rules;
  std::vector<Mention> mentions;
  std::string form;
  bool has_words = false;
  // A number is left over that is too large to be a mere count.
  bool has_limit = false;

 private:
  // The claims just before a name are about it: "a positive integer N".
  size_t take_names(const std::vector<Item>& items, size_t first) {
    std::vector<Formula> names;
    size_t last = first;
    for (size_t i = first; i < items.size(); ++i) {
      if (items[i].kind == Wording::kBreak) continue;
      if (items[i].kind != Wording::kTerm || !names_values(items[i].meanings[0])) break;
      names.push_back(items[i].meanings[0]);
      mentions.push_back({Mention::kValue, names.back()});
      last = i;
    }
    change_subject(names, false);
    settle();
    return last;
  }

  void take_other(const Item& item) {
    if (item.kind == Wording::kSubject) {
      const std::string& word = item.meanings[0].text;
      if (word == "EVERY") return change_subject({Formula::name(std::string(kEveryValue))}, true);
      if (word == "SAME" || word == "OTHER")
        return change_subject(word == "SAME" ? last_subjects_ : std::vector<Formula>(), true);
      for (const Formula& name : item.meanings) mentions.push_back({Mention::kAside, name});
      change_subject(item.meanings, true);
    } else if (item.kind == Wording::kMention) {
      static const std::vector<std::string> kinds = {"", "", "line", "lines", "items", "cases"};
      const Formula& said = item.meanings[0];
      const auto kind =
          static_cast<Mention::Kind>(std::ranges::find(kinds, said.text) - kinds.begin());
      mentions.push_back({kind, said.operands.empty() ? Formula::number(0) : said.operands[0]});
      if (kind != Mention::kItems || !is_topic_) last_subjects_ = subjects_ = {};
    } else if (item.kind == Wording::kForm) {
      const Formula& code = item.meanings[0];
      form = (code.is("-") ? code.operands[1] : code).text;
    } else if (item.kind != Wording::kBreak) {
      constexpr int kLargestCount = 10;
      has_words = true;
      has_limit |= item.kind && constant_of(item.meanings[0]).value_or(0) > kLargestCount;
      if (!is_topic_) subjects_.clear();
    }
  }

  void change_subject(std::vector<Formula> subjects, bool is_topic) {
    subjects.resize(std::min(subjects.size(), kMostSubjects));
    if (!subjects.empty()) last_subjects_ = subjects;
    subjects_ = std::move(subjects);
    is_topic_ = is_topic;
    focus_.reset();
  }

  Formula another_unnamed() { return Formula::name(fmt::format("?{}", ++unnamed_)); }

  void settle() {
    for (const Item* item : std::exchange(waiting_, {})) {
      if (item->kind == Wording::kFocus) {
        focus_ = item->meanings[0];
        continue;
      }
      for (const Formula& meaning : item->meanings) add_rules(meaning);
    }
  }

  void add_rules(Formula meaning) {
    const auto mentions_name = [&](std::string_view name) {
      return substituted(meaning, name, {}, true).empty();
    };
    if (mentions_name("OTHER"))
      meaning = substituted(meaning, "OTHER", {another_unnamed()}, true)[0];
    if (subjects_.empty() && (mentions_name("IT") || mentions_name("THEM")))
      last_subjects_ = subjects_ = {another_unnamed()};
    const auto is_it = [](const Formula& side) { return side.text == "IT"; };
    if (focus_ && meaning.is_comparison() && std::ranges::any_of(meaning.operands, is_it))
      meaning = substituted(meaning, "IT", {*focus_}, true)[0];
    for (const Formula* name :
         meaning.is("and") ? names_in(meaning) : std::vector<const Formula*>())
      mentions.push_back({Mention::kAside, *name});
    for (const Formula& rule : substituted(meaning, "IT", subjects_, true))
      rules.emplace_back(substituted(rule, "THEM", subjects_, false)[0], mentions.size());
  }

  std::vector<Formula>& last_subjects_;
  int& unnamed_;
  std::vector<Formula> subjects_;
  // The sentence is about them, so they stay its subject past words that are not understood.
  bool is_topic_ = false;
  std::optional<Formula> focus_;
  std::vector<const Item*> waiting_;
};

// One claim for each comparison, without those about indices.
void flatten(const Formula& rule, const std::vector<std::string>& subscripts,
             std::vector<Formula>& flat) {
  if (rule.is("and") || (rule.is("if") && is_about_indices(rule.operands[0], subscripts))) {
    for (const Formula& part : rule.operands) flatten(part, subscripts, flat);
  } else if (!is_about_indices(rule, subscripts)) {
    flat.push_back(without_series(rule));
  }
}

}  // namespace

void SentenceReader::read(const Lexemes& sentence, Place place) {
  const std::string text = shown(sentence);
  if (sentence.size() > kLongestSentence) {
    if (place != Place::kStory) specification_.sentences.push_back({clip(text, 300), false});
    return;
  }
  const std::vector<Wording>& wordings = wordings_for(text);
  Skeleton skeleton(sentence);
  const auto shows = [&](Wording::Kind kind) {
    return std::ranges::any_of(wordings, [&](const Wording& wording) {
      return wording.kind == kind && wording.pattern.find(skeleton.text());
    });
  };
  const bool promises = shows(Wording::kPromise);
  const bool presents = place == Place::kInput && shows(Wording::kLayout) && !promises;
  for (const Wording& wording : wordings) {
    if (wording.kind != Wording::kStory || place == Place::kConstraints) continue;
    for (const Formula& hint : skeleton.meanings_of(wording))
      specification_.claims.push_back({without_series(hint)});
  }
  if (place == Place::kStory && specification_.lists_constraints && !promises) return;
  for (const Wording& wording : wordings) {
    if (wording.kind <= Wording::kSkip) skeleton.apply(wording);
  }
  Clauses clauses(last_subjects_, unnamed_);
  clauses.read(skeleton.items());
  const bool hedged = clauses.has_words && shows(Wording::kHedge);
  const bool complete =
      std::ranges::none_of(clauses.rules, is_across_lists, [](auto& rule) { return rule.first; }) &&
      (!clauses.has_words || (presents && !clauses.has_limit && !shows(Wording::kCue) &&
                              !(hedged && !clauses.rules.empty())));
  // An order or a difference that the samples bear out is likely to be meant all the same.
  std::erase_if(clauses.rules, [&](const auto& rule) {
    return hedged && !contains({"distinct", "sorted", "descending"}, rule.first.text);
  });
  for (const Formula& aside : skeleton.asides())
    clauses.rules.emplace_back(aside, clauses.mentions.size());
  if (!clauses.form.empty() && clauses.rules.empty()) form_ = clauses.form;

  // A remark in brackets may follow the full stop.
  if (!sentence[0].is("(")) subscripts_.clear();
  for (const auto& [rule, position] : clauses.rules) collect_subscripts(rule, false, subscripts_);
  const bool counts = place != Place::kStory || promises;
  const std::optional<size_t> number =
      counts ? std::optional(specification_.sentences.size()) : std::nullopt;
  const size_t claims_before = specification_.claims.size();
  std::vector<Mention>& mentions = specification_.mentions;
  for (const auto& [rule, position] : clauses.rules) {
    std::vector<Formula> flat;
    flatten(rule, subscripts_, flat);
    for (Formula& one : flat) {
      const auto names = names_in(one);
      const bool is_limit =
          (one.is("<") || one.is("<=")) && names.size() == 1 && !is_unnamed(*names[0]);
      if (!counts && !is_limit) continue;
      for (const Formula* name : names) clauses.mentions.push_back({Mention::kAside, *name});
      specification_.claims.push_back({std::move(one), number,
                                       clauses.form.empty() ? form_ : clauses.form,
                                       mentions.size() + position});
    }
  }
  if (place != Place::kStory)
    mentions.insert(mentions.end(), clauses.mentions.begin(), clauses.mentions.end());
  if (counts && (!complete || specification_.claims.size() > claims_before))
    specification_.sentences.push_back({text, complete});
}

}  // namespace grader::statement
