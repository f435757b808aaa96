#include "grader/input/mutate/tokens.h"

#include <array>
#include <numeric>
#include <set>

#include "grader/base/text.h"

namespace grader::input {
namespace {

constexpr auto kCommonLimits =
    std::to_array<int64_t>({10, 100, 1000, 10'000, 100'000, 1'000'000, 1'000'000'000, INT32_MAX,
                            1'000'000'000'000, 1'000'000'000'000'000'000, INT64_MAX});

bool is_numbering(std::vector<int64_t> values) {
  std::ranges::sort(values);
  const auto gap = [](int64_t a, int64_t b) { return b != a + 1; };
  return (values[0] == 0 || values[0] == 1) &&
         std::ranges::adjacent_find(values, gap) == values.end();
}

}  // namespace

TokenSequence::TokenSequence(std::vector<std::string*> tokens, bool bold, Random& random)
    : tokens_(std::move(tokens)) {
  if (read_numbers()) {
    guess_limits(bold, random);
  } else {
    read_words(bold, random);
  }
  original_ = sequence.values;
}

bool TokenSequence::read_numbers() {
  const std::string& first = *tokens_[0];
  if (const size_t point = first.find('.'); point < first.size() && first.size() - point < 12)
    domain.decimals = static_cast<int>(first.size() - point - 1);
  return std::ranges::all_of(tokens_, [&](const std::string* token) {
    const auto value = domain.value_of(*token);
    sequence.values.push_back(value.value_or(0));
    // With leading zeros, or only zeros and ones, it is a string of digits.
    return value && domain.spell(*value) == *token &&
           (token->size() < 5 || token->find_first_not_of("01") != std::string::npos ||
            std::ranges::count(*token, '1') == 1);
  });
}

void TokenSequence::guess_limits(bool bold, Random& random) {
  const auto [least, most] = std::ranges::minmax(sequence.values);
  int64_t limit = std::max(most, -std::max(least, -INT64_MAX));
  const auto* above = std::ranges::lower_bound(kCommonLimits, limit);
  if (bold) {
    const auto further = std::min(kCommonLimits.end() - above - 1, some_of(8, random));
    limit = limit < 1'000'000'000 && random.chance(0.35) ? 1'000'000'000
                                                         : above[random.between(0, further)];
  } else if (random.chance(tokens_.size() < 3 ? 0.7 : 0.2)) {
    limit = *above;
  }
  const bool may_be_zero = least == 0 || (bold && random.chance(0.1));
  sequence.range = {least < 0 ? -limit : may_be_zero ? 0 : 1, limit};
}

void TokenSequence::read_words(bool bold, Random& random) {
  std::set<std::string> words;
  for (const std::string* token : tokens_) words.insert(*token);
  // A few words that come up again and again are commands.
  const bool commands = words.size() > 1 && words.size() <= 8 && tokens_.size() > words.size();
  domain = {.joined = !(commands && random.chance(0.7))};
  if (domain.joined) {
    std::set<char> letters;
    for (const std::string& word : words) letters.insert(word.begin(), word.end());
    for (const auto& [first, last] : {std::pair('a', 'z'), {'A', 'Z'}, {'0', '9'}}) {
      if (!bold || letters.lower_bound(first) == letters.upper_bound(last)) continue;
      for (char letter = first; letter <= last; ++letter) letters.insert(letter);
    }
    for (const char letter : letters) domain.words.emplace_back(1, letter);
  } else {
    domain.words.assign(words.begin(), words.end());
  }
  sequence = {.range = {0, std::ssize(domain.words) - 1}};
  for (const std::string* token : tokens_) append_cells(domain, *token, sequence.values);
}

void TokenSequence::write(Random& random) {
  if (domain.words.empty()) keep_rules(original_, sequence.values, random);
  auto next = sequence.values.begin();
  for (std::string* token : tokens_) {
    // The last word takes up any change in length.
    auto length = domain.joined ? std::ssize(*token) : 1;
    if (token == tokens_.back()) length = sequence.values.end() - next;
    token->clear();
    while (length-- > 0) *token += domain.spell(*next++);
  }
}

void keep_rules(const std::vector<int64_t>& before, std::vector<int64_t>& after, Random& random) {
  if (before.size() < 2 || !random.chance(before.size() < 4 ? 0.4 : 0.9)) return;
  if (is_numbering(before)) {
    std::vector<size_t> places(after.size());
    std::iota(places.begin(), places.end(), 0);
    std::ranges::stable_sort(places, {}, [&](size_t place) { return after[place]; });
    int64_t label = std::ranges::min(before);
    for (const size_t place : places) after[place] = label++;
  } else if (before.front() < before.back() && std::ranges::is_sorted(before)) {
    std::ranges::sort(after);
    if (std::ranges::adjacent_find(before) != before.end() || random.chance(0.3)) return;
    for (size_t i = 1; i < after.size() && after[i - 1] < INT64_MAX; ++i)
      after[i] = std::max(after[i], after[i - 1] + 1);
  }
}

}  // namespace grader::input
