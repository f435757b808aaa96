#include "grader/report/rules_view.h"

#include <algorithm>
#include <array>

#include "grader/base/text.h"
#include "grader/report/wording.h"

namespace grader::report {
namespace {

bool is_stated_rule(const InputRules::Rule& rule) {
  return rule.source <= InputRules::Source::kStatement;
}

}  // namespace

bool is_stated(const InputRules& rules) {
  return rules.unread.empty() && rules.limits_known &&
         std::ranges::all_of(rules.rules, is_stated_rule);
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

std::vector<Phrase> rule_lines(const check::Findings& findings) {
  const InputRules rules{findings.rules, findings.unread, findings.limits_known.value_or(false)};
  std::vector<Phrase> lines = rule_lines(rules);
  if (!lines.empty() && !is_stated(rules)) {
    lines.push_back(phrase(
        "--limits corrects a rule. 'grader init DIR' with the same options saves them to edit."));
  }
  return lines;
}

bool has_stated_rules(const check::Findings& findings) {
  return std::ranges::any_of(findings.rules, is_stated_rule);
}

}  // namespace grader::report
