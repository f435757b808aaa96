#include "grader/report/rules_view.h"

#include <algorithm>
#include <array>

#include "grader/base/text.h"
#include "grader/report/wording.h"

namespace grader::report {

bool is_stated(const InputRules& rules) {
  return rules.unread.empty() && rules.limits_known &&
         std::ranges::all_of(rules.rules, [](const InputRules::Rule& rule) {
           return rule.source <= InputRules::Source::kStatement;
         });
}

std::vector<Phrase> rule_lines(const InputRules& rules) {
  constexpr size_t kLongestSentence = 300;
  static const std::array<Phrase, 5> sources{
      {phrase("From --limits"), phrase("From the statement"), phrase("Guessed from the reference"),
       phrase("Guessed from the samples"), phrase("Assumed, as usual in contests")}};
  std::array<std::vector<Phrase>, sources.size()> texts;
  for (const InputRules::Rule& rule : rules.rules)
    texts.at(static_cast<size_t>(rule.source)).push_back(rule.text);
  std::vector<Phrase> lines;
  for (size_t i = 0; i < sources.size(); ++i) {
    if (!texts[i].empty())
      lines.push_back(phrase("{}: {}", sources[i], joined_phrases(texts[i], "; ")));
  }
  for (const std::string& sentence : rules.unread)
    lines.push_back(phrase("Not understood: {}", clip(sentence, kLongestSentence)));
  return lines;
}

}  // namespace grader::report
