#include "grader/infer/stated/kinds.h"

#include <algorithm>

#include "grader/base/text.h"
#include "grader/infer/stated/claims.h"

namespace grader::infer {

Kinds::Kinds(const Evidence& evidence) : evidence_(evidence) {
  for (const auto* text : {&evidence.statement, &evidence.limits}) {
    if (!text->has_value()) continue;
    for (const statement::Claim& claim : text->value().claims) {
      if (claim.sentence) std::ranges::copy(simplified(claim.rule), std::back_inserter(rules_));
    }
  }
}

std::optional<bool> Kinds::is_text(const std::string& name, const Column& column) const {
  std::vector<Token> tokens;
  for (const Slice& slice : column)
    tokens.insert(tokens.end(), slice.tokens.begin(), slice.tokens.end());
  const std::optional<bool> claimed = as_claimed(name, tokens);
  return claimed ? claimed : as_read(tokens);
}

std::optional<bool> Kinds::as_claimed(const std::string& name,
                                      const std::vector<Token>& tokens) const {
  const auto is_it = [&](const Formula& said) {
    return said.kind == Formula::kName &&
           (said.text == name || full_name(said) == name || name.starts_with(said.text + "_"));
  };
  const auto all = [&](const auto& holds) { return std::ranges::all_of(tokens, holds); };
  std::optional<bool> text;
  bool is_string = false;
  for (const Formula& rule : rules_) {
    if (rule.operands.empty()) continue;
    const Formula& subject = rule.operands[0];
    is_string |= (rule.is("string") || rule.is("balanced")) && is_it(subject);
    if (const auto members = rule.is("among") && is_it(subject) ? members_of(rule) : std::nullopt) {
      const bool of_characters =
          std::ranges::all_of(*members, [](auto& word) { return word.size() == 1; });
      text = !all([&](const Token& token) { return contains(*members, token.text); }) ||
             (of_characters && std::ranges::any_of(rules_, [&](const Formula& other) {
                const auto measures = [&](auto& side) {
                  return (side.is("len") || side.is("abs")) && is_it(side.operands[0]);
                };
                return other.is_comparison() && std::ranges::any_of(other.operands, measures) &&
                       (tokens.empty() || !tokens[0].numeric);
              }));
    }
    const auto most = (rule.is("<") || rule.is("<=")) && is_it(subject)
                          ? constant_of(rule.operands[1])
                          : std::nullopt;
    const auto is_within = [&](const Token& token) {
      const bool padded = token.text.size() > 1 && token.text[0] == '0' && token.text[1] != '.';
      return token.numeric && !padded &&
             std::strtold(std::string(token.text).c_str(), nullptr) <= most;
    };
    if (most && (!text || !tokens.empty()) && all(is_within) && !is_string) return false;
  }
  // A string such as 12:30 may follow a pattern.
  const auto is_plain = [](const Token& token) {
    const auto digits =
        std::ranges::count_if(token.text, [](char c) { return c >= '0' && c <= '9'; });
    return digits == 0 || digits == std::ssize(token.text);
  };
  return !text && is_string && all(is_plain) ? true : text;
}

// The samples leave a doubt where digits could be a string of them.
std::optional<bool> Kinds::as_read(const std::vector<Token>& tokens) const {
  const auto is_long = [](const Token& token) { return token.text.size() >= 3; };
  const auto is_binary = [](const Token& token) {
    return token.text.find_first_not_of("01") == std::string::npos;
  };
  const auto is_natural = [](const Token& token) {
    return token.integer >= 0 && (token.text[0] != '0' || token.text == "0");
  };
  const auto is_announced = [&](const Token& token) {
    return std::ranges::any_of(evidence_.samples, [&](const std::string& sample) {
      const size_t place = token.text.data() - sample.data();
      return place < sample.size() &&
             std::ranges::count(
                 split_tokens(std::string_view(sample).substr(0, std::min<size_t>(place, 200))),
                 std::to_string(token.text.size())) > 0;
    });
  };
  if (!evidence_.reads_as_numbers || !std::ranges::all_of(tokens, is_natural) ||
      std::ranges::none_of(tokens, is_long) ||
      !(std::ranges::all_of(tokens, is_binary) || std::ranges::all_of(tokens, is_announced)))
    return std::nullopt;
  const std::lock_guard lock(mutex_);
  const auto [known, is_new] = read_as_numbers_.try_emplace({tokens[0].text.data(), tokens.size()});
  if (is_new) {
    std::vector<std::pair<std::string_view, size_t>> places;
    for (const Token& token : tokens) {
      for (const std::string& sample : evidence_.samples) {
        if (const size_t place = token.text.data() - sample.data(); place < sample.size())
          places.emplace_back(sample, place);
      }
    }
    known->second = evidence_.reads_as_numbers(places);
  }
  return !known->second;
}

}  // namespace grader::infer
