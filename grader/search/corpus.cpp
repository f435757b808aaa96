#include "grader/search/corpus.h"

#include <algorithm>
#include <bit>

#include "grader/base/text.h"

namespace grader::search {
namespace {

uint64_t magnitude_of(int64_t value) {
  return value < 0 ? 0 - static_cast<uint64_t>(value) : value;
}

// Small numbers and words stand for themselves, and other numbers for their sign and size.
uint64_t token_kind(std::string_view token) {
  constexpr int64_t kSmall = 8;
  constexpr size_t kSeveralKinds = 16;
  const std::optional<int64_t> value = parse_integer(token);
  if (!value) return 1000 + std::hash<std::string_view>()(token) % kSeveralKinds;
  if (-kSmall <= *value && *value <= kSmall) return 500 + *value;
  return 2 * std::bit_width(magnitude_of(*value)) + (*value < 0 ? 1 : 0);
}

}  // namespace

bool Corpus::offer(Entry entry, const std::vector<uint64_t>& ids, bool precious) {
  constexpr size_t kMostIds = 400'000;
  constexpr size_t kMostBytes = 16 << 20;
  constexpr size_t kBytesForHints = 2048;
  const size_t before = seen_.size();
  if (before < kMostIds) seen_.insert(ids.begin(), ids.end());
  const size_t bytes = entry.input.size() + kBytesForHints;
  if ((seen_.size() == before && !precious) || bytes_ + bytes > kMostBytes) return false;
  bytes_ += bytes;
  if (entry.favoured) favoured_.push_back(entries_.size());
  entries_.push_back(std::move(entry));
  return true;
}

bool Corpus::has_all(const std::vector<uint64_t>& ids) const {
  return std::ranges::all_of(ids, [this](uint64_t id) { return seen_.contains(id); });
}

const Corpus::Entry& Corpus::pick(size_t bytes, Random& random) const {
  constexpr size_t kLatest = 12;
  const auto any = [&]() -> const Entry& {
    if (!favoured_.empty() && random.chance(0.6))
      return entries_[favoured_[random.below(favoured_.size())]];
    const size_t among = random.chance(0.4) ? std::min(kLatest, entries_.size()) : entries_.size();
    return entries_[entries_.size() - 1 - random.below(among)];
  };
  const Entry* best = &any();
  for (int tries = 0; tries < 8 && (best->input.size() > bytes || random.chance(0.3)); ++tries) {
    const Entry& other = any();
    if (other.input.size() < best->input.size()) best = &other;
  }
  return *best;
}

std::optional<uint64_t> largest_number(std::string_view input) {
  std::optional<uint64_t> largest;
  // Only a token whose digits come after these can be larger.
  std::string digits;
  for (std::string_view token; !(token = take_token(input)).empty();) {
    const std::string_view own = token.substr(token.starts_with('-') ? 1 : 0);
    if (own.size() < digits.size() || (own.size() == digits.size() && own <= digits)) continue;
    const std::optional<int64_t> value = parse_integer(token);
    if (!value || magnitude_of(*value) <= largest) continue;
    largest = magnitude_of(*value);
    digits = std::to_string(*largest);
  }
  return largest;
}

std::vector<uint64_t> outward_ids(std::string_view input, std::string_view answer) {
  constexpr size_t kTellingBytes = 200;
  constexpr size_t kTellingInput = 64 << 10;
  const auto id = [](uint64_t sort, uint64_t value) { return sort << 32 | value; };
  const uint64_t length = std::bit_width(input.size());
  const uint64_t number =
      std::bit_width(largest_number(input.substr(0, kTellingInput)).value_or(0));
  std::vector<uint64_t> ids{id(1, length), id(2, number), id(3, length / 3 * 100 + number / 8),
                            id(4, std::bit_width(answer.size()))};
  for (const std::string_view token : split_tokens(answer.substr(0, kTellingBytes)))
    ids.push_back(id(5, token_kind(token)));
  return ids;
}

}  // namespace grader::search
