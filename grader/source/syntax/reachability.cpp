#include <map>
#include <set>

#include "grader/source/syntax/code.h"

namespace grader::source {
namespace {

bool called_unseen(std::string_view name) {
  return name.empty() || name.starts_with("__") ||
         one_of(name, "main run compare compareTo equals hashCode toString iterator hasNext");
}

// For each statement, whether it may run.
std::vector<bool> reachable(const Words& words) {
  std::vector<bool> reached(words.statements.size());
  std::set<std::string_view> used;
  std::multimap<std::string_view, size_t> waiting;
  std::vector<size_t> ready;
  const auto meet = [&](size_t index) {
    const Statement& statement = words.statements[index];
    const std::string_view name = defined_name(words, statement);
    const bool holds_main = statement.kind == Statement::Kind::kType &&
                            words.mentions("main", statement.first, statement.last);
    if (called_unseen(name) || words.is(statement.first - 1, "Override") || holds_main ||
        used.contains(name)) {
      ready.push_back(index);
    } else {
      waiting.emplace(name, index);
    }
  };
  for (size_t index = 0; index < words.statements.size(); ++index) {
    if (words.statements[index].parent == kNone) meet(index);
  }
  while (!ready.empty()) {
    const Statement& statement = words.statements[ready.back()];
    reached[ready.back()] = true;
    ready.pop_back();
    for (size_t at = statement.first; at < statement.header_end; ++at) {
      if (!words.is_name(at) || !used.insert(words.word(at)).second) continue;
      const auto [from, to] = waiting.equal_range(words.word(at));
      for (auto each = from; each != to; ++each) ready.push_back(each->second);
    }
    for (const size_t child : statement.children) meet(child);
  }
  return reached;
}

}  // namespace

std::string_view defined_name(const Words& words, const Statement& statement) {
  const size_t first = statement.first;
  const size_t end = statement.header_end;
  size_t name = kNone;
  if (statement.kind == Statement::Kind::kFunction) {
    name = words.mentions("operator", first, end) ? kNone : words.find("(", first, end) - 1;
  } else if (statement.kind == Statement::Kind::kType) {
    // The last, since a template's parameters may have these words too.
    for (size_t at = first; at < end; ++at) {
      if (words.is(at, "class struct enum interface record") && words.is_name(at + 1))
        name = at + 1;
    }
    if (name >= end || (!words.java() && statement.last > end + 1 && !words.python() &&
                        !words.is(statement.last - 2, "}")))
      name = kNone;
  } else if (statement.kind == Statement::Kind::kDirective) {
    name = first + 2;
  } else if (words.is(first + 1, "=") && words.is(first + 2, "lambda")) {
    name = first;
  }
  return words.is_name(name) ? words.word(name) : "";
}

std::vector<bool> live_tokens(const Words& words, bool called_from_outside) {
  // No solution is this long, and the bound keeps the work in hand.
  constexpr size_t kMostTokens = 12'000;
  std::vector<bool> runs =
      called_from_outside ? std::vector(words.statements.size(), true) : reachable(words);
  for (size_t index = 0; index < runs.size(); ++index) {
    const size_t first = words.statements[index].first;
    if (words.is(first, "import from package global nonlocal @") ||
        (words.is(first, "#") && !words.is(first + 1, "define")) ||
        words.mentions("__name__ namespace", first, words.statements[index].header_end))
      runs[index] = false;
  }
  std::vector<bool> live(words.tokens.size());
  for (size_t at = 0, taken = 0; at < live.size() && taken < kMostTokens; ++at) {
    live[at] = words.outline.owner(at) != kNone && runs[words.outline.owner(at)];
    taken += live[at] ? 1 : 0;
  }
  return live;
}

}  // namespace grader::source
