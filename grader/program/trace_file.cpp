#include "grader/program/trace_file.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <set>

#include "grader/base/text.h"

namespace grader::program {
namespace {

struct SiteRecord {
  uint64_t hits;
  uint64_t marks;
  int64_t operands[2][2];
};

struct RankedPair {
  int rank;
  std::pair<int64_t, int64_t> operands;
};

// 1, 2, 3, 4 to 7, 8 to 15, 16 to 31, 32 to 127, and more.
int hit_bucket(uint64_t hits) {
  if (hits < 4) return static_cast<int>(hits);
  return hits < 32 ? static_cast<int>(std::bit_width(hits)) + 1 : hits < 128 ? 7 : 8;
}

// Each is below 128.
std::vector<int> events_at(const TraceSite& site, const SiteRecord& record) {
  constexpr int kSide = 30;
  std::vector<int> events;
  if (site.kind == TraceSite::Kind::kBlock) {
    if (record.hits > 0) events.push_back(64 + hit_bucket(record.hits));
    for (uint64_t rest = record.marks; rest != 0; rest &= rest - 1) {
      events.push_back(std::countr_zero(rest));
    }
    return events;
  }
  if (record.marks & 1) events.push_back(0);
  for (const int start : {1, 1 + kSide}) {
    const uint64_t side = (record.marks >> start) & ((1 << kSide) - 1);
    if (side != 0) events.push_back(start + std::countr_zero(side));
  }
  return events;
}

bool is_trivial(int64_t value) { return value >= -2 && value <= 2; }

// A loop's counter ends up equal to its bound, so a comparison that never did is worth more.
int rank_of(const TraceSite& site, const SiteRecord& record, int64_t a, int64_t b) {
  return (site.kind == TraceSite::Kind::kEquality ? 3 : 0) + (record.marks & 1 ? 0 : 4) +
         (is_trivial(a) ? 0 : 1) + (is_trivial(b) ? 0 : 1);
}

void add_best(std::vector<RankedPair> pairs, Hints& hints) {
  constexpr size_t kMostPairs = 32;
  std::ranges::stable_sort(pairs, std::greater(), &RankedPair::rank);
  for (const auto& [rank, operands] : pairs) {
    if (hints.comparisons.size() == kMostPairs) break;
    if (std::ranges::count(hints.comparisons, operands) > 0) continue;
    hints.comparisons.push_back(operands);
    for (const int64_t value : {operands.second, operands.first}) {
      if (!is_trivial(value) && std::ranges::count(hints.numbers, value) == 0) {
        hints.numbers.push_back(value);
      }
    }
  }
}

std::vector<std::string> compared_words(std::string_view bytes) {
  constexpr size_t kMostWords = 32;
  constexpr size_t kWordBytes = 32;
  std::vector<std::string> words;
  for (size_t i = 0; i < std::min(kMostWords, bytes.size() / kWordBytes); ++i) {
    const std::string_view slot = bytes.substr(i * kWordBytes, kWordBytes);
    const std::string_view word = trim(slot.substr(0, slot.find('\0')));
    const bool plain = std::ranges::all_of(word, [](char c) { return c >= ' ' && c <= '~'; });
    if (plain && !word.empty() && !contains(words, word)) words.emplace_back(word);
  }
  return words;
}

}  // namespace

std::vector<TraceSite> read_sites(std::string_view text) {
  std::vector<TraceSite> sites;
  for (const std::string_view line : split_lines(text)) {
    TraceSite& site = sites.emplace_back();
    if (line.starts_with("fork ")) site.kind = TraceSite::Kind::kFork;
    if (line == "order") site.kind = TraceSite::Kind::kOrder;
    if (line == "equality") site.kind = TraceSite::Kind::kEquality;
    for (const std::string_view word : split_tokens(line)) {
      if (const auto number = parse_integer(word)) site.lines.push_back(static_cast<int>(*number));
    }
  }
  return sites;
}

std::optional<Trace> read_trace(std::string_view bytes, const std::vector<TraceSite>& sites) {
  int64_t complete = 0;
  if (bytes.size() < sizeof complete + sites.size() * sizeof(SiteRecord)) return std::nullopt;
  const auto take = [&bytes](auto& value) {
    std::memcpy(&value, bytes.data(), sizeof value);
    bytes.remove_prefix(sizeof value);
  };
  take(complete);
  if (complete != 1) return std::nullopt;
  Trace trace;
  std::set<int> lines;
  std::vector<RankedPair> pairs;
  for (uint64_t index = 0; index < sites.size(); ++index) {
    const TraceSite& site = sites[index];
    SiteRecord record{};
    take(record);
    if (site.kind == TraceSite::Kind::kFork) {
      for (const bool way : {false, true}) {
        if (record.marks & (way ? 2 : 1)) trace.branches.push_back({site.lines.at(0), index, way});
      }
      continue;
    }
    for (const int event : events_at(site, record)) trace.coverage.push_back(index * 128 + event);
    if (record.hits == 0) continue;
    lines.insert(site.lines.begin(), site.lines.end());
    for (const auto& [a, b] : record.operands) {
      if (a != b) pairs.push_back({rank_of(site, record, a, b), {a, b}});
    }
  }
  trace.lines.assign(lines.begin(), lines.end());
  add_best(std::move(pairs), trace.hints);
  trace.hints.words = compared_words(bytes);
  return trace;
}

}  // namespace grader::program
