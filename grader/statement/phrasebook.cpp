#include "grader/statement/phrasebook.h"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/resources.h"
#include "grader/base/text.h"

namespace grader::statement {
namespace {

// Reads up to a closing bracket, or to the end.
std::vector<Formula> take_meanings(std::span<const Pattern::Match>& words) {
  std::vector<Formula> meanings;
  while (!words.empty()) {
    const std::string word(words[0][0]);
    words = words.subspan(1);
    if (word == ")") break;
    if (word[0] == '(') {
      meanings.push_back(Formula::call(word.substr(1), take_meanings(words)));
    } else if (word[0] == '"') {
      meanings.push_back({Formula::kText, word.substr(1, word.size() - 2)});
    } else {
      meanings.push_back({parse_number(word) ? Formula::kNumber : Formula::kName, word});
    }
  }
  return meanings;
}

std::string expanded(std::string_view written, bool spaced) {
  static const Pattern macro(R"(\$([VNECLXP])(S?)|\$\[(\S+?)\]\$)");
  constexpr std::string_view kBetween =
      "(?: ,| ;)?(?: (?:and / or|and|or|[와과]|또는|혹은|및|이?나|이거나|그리고|[とかや]|または|"
      "および|及び|あるいは|もしくは))?(?<!›) ";
  const auto expand = [&](const Pattern::Match& match) {
    if (match[1].empty()) return fmt::format("(?<g>{})", match[3]);
    const std::string kinds = match[1] == "E"   ? "vne"
                              : match[1] == "X" ? "vnel"
                                                : lower_case(match[1]);
    std::string one = fmt::format("‹[{}]\\d+›", kinds);
    if (match[1] == "P") return one;
    return fmt::format(fmt::runtime(match[2].empty() ? "(?<g>{0})" : "(?<g>{0}(?:{1}{0})*)"), one,
                       kBetween);
  };
  if (!spaced) return "(?nJ)" + macro.replace(with_replaced(written, " ", " ?"), expand);
  return fmt::format("(?nJ)(?<![^ ])(?:{})(?![^ ])", macro.replace(written, expand));
}

void add_wordings(std::string_view name, bool spaced, std::vector<Wording>& wordings) {
  static const std::vector<std::string> kinds = {"term",  "subject", "claim",  "focus", "mention",
                                                 "form",  "break",   "skip",   "story", "layout",
                                                 "hedge", "cue",     "promise"};
  static const Pattern definition(R"((?m)^let +(\S+) +(.*)\n)");
  static const Pattern entry(R"((?m)^(?!let)([a-z]+) +(.+?)(?: +=> +(.*))?$)");
  static const Pattern word(R"("[^"]*"|\([^\s()]+|\)|[^\s()]+)");
  const std::string whole =
      with_replaced(resource(fmt::format("grader/statement/assets/{}.txt", name)), "\n    ", "");
  const std::vector<Pattern::Match> definitions = definition.find_all(whole);
  for (const Pattern::Match& match : entry.find_all(whole)) {
    std::string written(match[2]);
    for (auto next = definitions.rbegin(); next != definitions.rend(); ++next)
      written = with_replaced(written, (*next)[1], fmt::format("({})", (*next)[2]));
    const std::vector<Pattern::Match> all = word.find_all(match[3]);
    std::span<const Pattern::Match> words = all;
    wordings.push_back(
        {static_cast<Wording::Kind>(std::ranges::find(kinds, match[1]) - kinds.begin()),
         Pattern(expanded(written, spaced)), take_meanings(words)});
  }
}

std::vector<Wording> wordings_of(std::string_view language, bool spaced) {
  std::vector<Wording> wordings;
  add_wordings(language, spaced, wordings);
  add_wordings("common", true, wordings);
  return wordings;
}

}  // namespace

const std::vector<Wording>& wordings_for(std::string_view text) {
  static const Pattern hangul("[가-힣]");
  static const Pattern kana_or_kanji("[ぁ-ヿ一-鿿]");
  if (hangul.find(text)) {
    static const auto korean = wordings_of("korean", false);
    return korean;
  }
  if (kana_or_kanji.find(text)) {
    static const auto japanese = wordings_of("japanese", false);
    return japanese;
  }
  static const auto english = wordings_of("english", true);
  return english;
}

}  // namespace grader::statement
