#include "grader/oracle/wording/answer_study.h"

#include <algorithm>
#include <cmath>

#include "grader/base/text.h"
#include "grader/oracle/numerals.h"

namespace grader::oracle {

std::vector<Atoms> phrases_in(Stretch atoms, bool by_line) {
  std::vector<Atoms> phrases(1);
  for (const Atom& atom : atoms) {
    const bool is_new_line =
        by_line && !phrases.back().empty() && phrases.back().back().line != atom.line;
    if (atom.is_number() || is_new_line) phrases.emplace_back();
    if (!atom.is_number()) phrases.back().push_back(atom);
  }
  if (by_line) std::erase(phrases, Atoms());
  return phrases;
}

AnswerStudy::AnswerStudy(std::vector<Case> cases, const std::vector<Case>& reworded,
                         double tolerance)
    : wordings_{AnswerWording(cases)}, tolerance_(tolerance) {
  constexpr size_t kMostProbes = 16;
  if (!reworded.empty()) wordings_.emplace_back(reworded);
  std::map<std::string, size_t> alike;
  std::map<std::string, size_t> same;
  std::map<std::tuple<size_t, size_t, size_t>, Case*> ranked;
  size_t uses = 0;
  for (Case& test : cases) {
    const Atoms results = parted(*test.answer).all_results();
    std::set<std::string> own;
    for (const Atoms& phrase : phrases_in(results, true)) {
      own.insert(spelling_of(phrase));
      ++uses;
    }
    for (const std::string& phrase : own) ++phrases_[phrase];
    const std::string shape = join({own.begin(), own.end()}, "\n") + std::to_string(results.size());
    ranked[{same[spelling_of(results)]++, alike[shape]++, ranked.size()}] = &test;
  }
  answers_vary_ = same.size() > 1;
  has_few_phrases_ = 2 * phrases_.size() <= uses;
  for (const auto& [rank, test] : ranked) {
    if (probes_.size() < kMostProbes) probes_.push_back(std::move(*test));
  }
}

Parted AnswerStudy::parted(std::string_view answer) const {
  Parted best = wordings_.front().parted(answer);
  if (wordings_.size() == 1) return best;
  Parted other = wordings_.back().parted(answer);
  return other.results.size() < best.results.size() ? other : best;
}

bool AnswerStudy::is_result_word(std::string_view word) const {
  return std::ranges::any_of(wordings_, [&](const AnswerWording& wording) {
    return wording.result_words().contains(word) ||
           wording.result_words().contains(lower_case(word));
  });
}

bool AnswerStudy::resembles(const Atom& printed, const Atom& wanted) const {
  if (printed == wanted) return true;
  if (printed.kind != wanted.kind || printed.kind == Atom::kMark) return false;
  if (printed.is_word()) {
    return lower_case(printed.text) == lower_case(wanted.text) ||
           (!is_result_word(printed.text) && is_slip(printed.text, wanted.text));
  }
  const auto one = parse_number(printed.text);
  const auto other = parse_number(wanted.text);
  return same_value(printed.text, wanted.text) ||
         (tolerance_ > 0 && one && other &&
          std::abs(*one - *other) <= 2 * tolerance_ * std::max(1.0, std::abs(*other)));
}

}  // namespace grader::oracle
