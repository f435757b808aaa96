#include "grader/source/edits/offers.h"

#include <fmt/format.h>

#include <cctype>
#include <unordered_set>

#include "grader/base/text.h"

namespace grader::source::editing {
namespace {

// Hashes an edited text in time that depends on the edit alone.
class ResultHasher {
 public:
  explicit ResultHasher(std::string_view text) {
    for (const char symbol : text) {
      prefixes_.push_back(extended(prefixes_.back(), symbol));
      powers_.push_back(powers_.back() * kBase);
    }
  }

  uint64_t of(const Parts& parts) const {
    uint64_t hash = 0;
    size_t done = 0;
    for (const Replacement& part : parts) {
      hash = with_stretch(hash, done, part.begin);
      for (const char symbol : part.text) hash = extended(hash, symbol);
      done = part.end;
    }
    return with_stretch(hash, done, prefixes_.size() - 1);
  }

 private:
  static constexpr uint64_t kBase = 0x9E3779B97F4A7C15;

  static uint64_t extended(uint64_t hash, char symbol) {
    return hash * kBase + static_cast<unsigned char>(symbol) + 1;
  }
  uint64_t with_stretch(uint64_t hash, size_t begin, size_t end) const {
    return (hash - prefixes_[begin]) * powers_[end - begin] + prefixes_[end];
  }

  std::vector<uint64_t> prefixes_{0};
  std::vector<uint64_t> powers_{1};
};

bool would_fuse(char left, char right) {
  const auto wordy = [](char symbol) {
    return std::isalnum(static_cast<unsigned char>(symbol)) != 0 || symbol == '_';
  };
  return (wordy(left) && wordy(right)) || (left == right && (left == '-' || left == '+'));
}

// With two digits or more.
bool writes_large_number(const Replacement& part) {
  const auto is_digit = [](char symbol) { return '0' <= symbol && symbol <= '9'; };
  return std::ranges::count_if(part.text, is_digit) > 1;
}

// If the two branches become alike, forcing their condition says it more plainly.
bool evens_out_branches(const Code& code, size_t first, size_t last, std::string_view text) {
  const size_t index = code.outline.owner(first);
  const size_t clause = index == kNone ? kNone : code.statements[index].parent;
  if (clause == kNone || code.statements[clause].kind != Statement::Kind::kBranch) return false;
  const size_t head = code.outline.first_clause(clause);
  const size_t tail = code.outline.last_clause(clause);
  const Statement& own = code.statements[index];
  const Statement& other = code.statements[clause == head ? tail : head];
  if (head == tail || code.statements[head].last != code.statements[tail].first ||
      code.statements[clause].children.size() != 1 || other.children.size() != 1 || last > own.last)
    return false;
  const Statement& twin = code.statements[other.children.front()];
  const size_t begin = code.tokens[own.first].begin;
  return code.text(twin.first, twin.last) ==
         applied(code.text(own.first, own.last),
                 {{code.tokens[first].begin - begin, code.tokens[last - 1].end() - begin,
                   std::string(text)}});
}

// What a statement adds for itself and for all that it holds.
double surcharge_of_definition(const Code& code, const Statement& statement) {
  const std::string name = lower_case(defined_name(code, statement));
  const bool is_type = statement.kind == Statement::Kind::kType;
  if (is_type && code.mentions("main", statement.first, statement.last)) return 0;
  for (const char* part : {"scanner", "read", "writer", "input", "fastio", "next", "debug"}) {
    if (name.find(part) != std::string::npos && !code.plain_c()) return weight::kIfInIoHelper;
  }
  return is_type ? weight::kIfInType : 0;
}

}  // namespace

Offers::Offers(const Code& code, const Hints& given)
    : hints(given), weights(weights_of(code.outline.dialect())), code_(code) {
  std::vector<double> inherited;
  for (const Statement& statement : code.statements) {
    inherited.push_back((statement.parent == kNone ? 0 : inherited[statement.parent]) +
                        surcharge_of_definition(code, statement));
    surcharges_.push_back(inherited.back() + (code.reads(statement) ? weight::kIfReading : 0));
  }
}

bool Offers::put_in_order(Parts& parts) {
  if (parts.size() > 1) {
    std::ranges::stable_sort(
        parts, {}, [](const Replacement& part) { return std::pair(part.begin, part.end); });
  }
  for (size_t i = 1; i < parts.size(); ++i) {
    if (parts[i].begin < parts[i - 1].end) return false;
  }
  return !parts.empty();
}

void Offers::add(Parts parts, size_t at, Price price) {
  if (!code_.live(at) || !put_in_order(parts)) return;
  const double cost = price.cost + surcharges_[code_.outline.owner(at)] + hints.bias(price.kind);
  const bool fits_limits =
      price.kind == kArraySize ||
      (price.kind == kConstant && std::ranges::any_of(parts, writes_large_number));
  edits_.push_back(
      {std::move(parts), price.kind, cost, price.silences, fits_limits, price.for_speed});
}

void Offers::replace(size_t first, size_t last, std::string_view text, Price price) {
  if (!code_.live(first) || text == code_.text(first, last)) return;
  if (first < last && evens_out_branches(code_, first, last, text)) return;
  Replacement part = over(first, last, text);
  const std::string& source = code_.outline.text();
  if (!part.text.empty()) {
    if (part.begin > 0 && would_fuse(source[part.begin - 1], part.text[0]))
      part.text.insert(0, " ");
    if (would_fuse(part.text.back(), source[part.end])) part.text += ' ';
  }
  repeatable_.push_back({edits_.size(), first, last});
  add({std::move(part)}, first, price);
}

void Offers::rewrite(const Expression& e, std::string_view text, Binding binding, Price price) {
  const Expression& outer = code_.parent(e);
  int needed = code_.is_base(e) ? kTight : kLoose;
  if (outer.form == Expression::kUnary || outer.form == Expression::kCast) needed = outer.binding;
  if (outer.form == Expression::kBinary) {
    const bool in_order = outer.first == e.first ||
                          (code_.is(outer.pivot, "+ && || and or") && !outer.type.collection());
    needed = outer.binding + (in_order ? 0 : 1);
  }
  replace(e.first, e.last, binding < needed ? fmt::format("({})", text) : std::string(text), price);
}

void Offers::swap(size_t at, const std::vector<Swap>& swaps, Price price,
                  const std::function<bool(std::string_view)>& fits) {
  for (const Swap& each : swaps) {
    if (!code_.is(at, each.from)) continue;
    for (const std::string_view word : split_tokens(each.to)) {
      if (!fits || fits(word)) replace(at, word, {price.kind, each.cost + price.cost});
    }
  }
}

void Offers::wrap(const Expression& e, std::string_view pattern, Price price) {
  const std::string inner = code_.bound(e, pattern.ends_with("@)") ? kLoose : kTight);
  rewrite(e, with_replaced(pattern, "@", inner), pattern.starts_with('(') ? kPrefix : kTight,
          price);
}

void Offers::extend(const Expression& e, std::string_view sign, std::string_view term,
                    Price price) {
  const Binding binding = one_of(sign, "+ -") ? kSum : kProduct;
  rewrite(e, code_.joined(code_.bound(e, binding), sign, term), binding, price);
}

void Offers::choose_between(const Expression& e, std::string_view one, std::string_view other,
                            double cost) {
  for (const char* name : {"min", "max"})
    rewrite(e, fmt::format("{}{}({}, {})", code_.language.library, name, one, other), kTight,
            {kCall, cost});
}

bool Offers::needs_own_compile(const Edit& edit) const {
  return !code_.language.dynamic &&
         std::ranges::any_of(edit.parts, [this](const Replacement& part) {
           const auto token = std::ranges::lower_bound(code_.tokens, part.begin, {}, &Token::begin);
           const bool inside = token != code_.tokens.end() && token->begin < part.end;
           return inside && !code_.statement_at(token - code_.tokens.begin()).executable;
         });
}

std::vector<Edit> Offers::ranked() && {
  constexpr size_t kMost = 20'000;
  constexpr size_t kMostCompiles = 24;
  add_copies();
  add_pairs();
  std::vector<std::pair<double, size_t>> order;
  order.reserve(edits_.size());
  for (const Edit& edit : edits_) order.emplace_back(edit.cost, order.size());
  std::ranges::sort(order);
  const ResultHasher hasher(code_.outline.text());
  std::unordered_set<uint64_t> seen{hasher.of({})};
  std::vector<Edit> result;
  size_t compiles = 0;
  for (const auto& [cost, index] : order) {
    Edit& edit = edits_[index];
    if (result.size() == kMost) break;
    if (!seen.insert(hasher.of(edit.parts)).second) continue;
    if (needs_own_compile(edit) && (cost > weight::kMostBuiltAlone || ++compiles > kMostCompiles))
      continue;
    result.push_back(std::move(edit));
  }
  return result;
}

}  // namespace grader::source::editing
