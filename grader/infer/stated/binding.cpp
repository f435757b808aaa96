#include "grader/infer/stated/binding.h"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/text.h"

namespace grader::infer {
namespace {

using Weight = Bounds::Weight;
using Claims = std::vector<Stated>;

constexpr size_t kMostClaims = 200;

Claims claims_of(const statement::Specification& text, Weight weight) {
  Claims claims;
  for (statement::Claim claim : text.claims) {
    const Weight own = weight == Weight::kStatement && !claim.sentence ? Weight::kHint : weight;
    for (Formula& rule : simplified(claim.rule)) {
      claim.rule = std::move(rule);
      claims.push_back({claim, own});
    }
  }
  return claims;
}

// The subject of a claim that does not name it, or empty.
std::string unnamed_in(const Stated& stated) {
  for (const Formula* name : names_in(stated.claim.rule)) {
    if (statement::is_unnamed(*name)) return name->text;
  }
  return "";
}

Claims about(const std::string& name, Claims group) {
  for (Stated& stated : group) {
    stated.claim.rule = rewritten(stated.claim.rule, [&](const Formula& part) {
      return statement::is_unnamed(part) && part.kind == Formula::kName
                 ? std::optional(Formula::name(name))
                 : std::nullopt;
    });
  }
  return group;
}

// The least constant that the claims keep their subject under: 0 if only other values limit it.
std::optional<long double> ceiling_of(const Claims& group) {
  std::optional<long double> ceiling;
  for (const Stated& stated : group) {
    const Formula& rule = stated.claim.rule;
    if (rule.is_comparison() && !rule.is("!=") && !names_in(rule.operands[0]).empty() &&
        statement::is_unnamed(*names_in(rule.operands[0])[0]) && !rule.operands[0].is("%") &&
        !rule.operands[0].is("sum") && !rule.operands[0].is("total"))
      ceiling = constant_of(rule.operands[1]).value_or(0);
  }
  return ceiling;
}

class Binder {
 public:
  Binder(const std::vector<Part>& sketch, const std::map<std::string, size_t>& positions,
         const Trial& holds)
      : sketch_(sketch), positions_(positions), holds_(holds) {}

  void bind_statement(const statement::Specification& text) {
    Claims named;
    std::map<std::string, Claims> groups;
    Claims all = with_definitions(claims_of(text, Weight::kStatement));
    for (size_t i = 0; i < all.size(); ++i) {
      const std::string subject = unnamed_in(all[i]);
      if (i >= kMostClaims) fail(all[i]);
      if (i < kMostClaims) (subject.empty() ? named : groups[subject]).push_back(all[i]);
    }
    // Those that only allow a thing come first, and hints last.
    std::ranges::stable_sort(named, {}, [](const Stated& stated) {
      const Formula& rule = stated.claim.rule;
      return rule.is("multigraph") || rule.is("directed") ? 0
             : stated.weight == Weight::kHint             ? 3
             : rule.operands.empty()                      ? 2
                                                          : 1;
    });
    keep_what_holds(named, false);
    bind_unnamed(groups);
    guess_lengths();
    if (!holds_with({}, true)) keep_what_holds(std::exchange(binding_.claims, {}), true);
    for (size_t i = 0; i < text.sentences.size(); ++i) {
      if (!text.sentences[i].understood || failed_.contains(i))
        binding_.unread.push_back(text.sentences[i].text);
    }
  }

  void bind_reference(const statement::Specification& source) {
    keep_what_holds(claims_of(source, Weight::kReference), false);
  }

  void bind_limits(const statement::Specification& limits) {
    const auto refuse = [&](size_t sentence, const std::string& cause) {
      throw UsageError(fmt::format("--limits: '{}' {}", limits.sentences[sentence].text, cause));
    };
    for (size_t i = 0; i < limits.sentences.size(); ++i) {
      if (!limits.sentences[i].understood)
        refuse(i, "is not understood; write it like '1 <= n <= 2e5, 0 <= a <= 1e9'");
    }
    std::vector<Part> parts = sketch_;
    const Values values(parts);
    std::vector<std::string> names;
    for (const Value& value : values.all()) {
      if (!contains(names, value.name)) names.push_back(value.name);
    }
    for (const Stated& stated : claims_of(limits, Weight::kUser)) {
      const size_t sentence = stated.claim.sentence.value_or(0);
      if (const auto unknown = values.unknown_name(stated.claim.rule)) {
        refuse(sentence, fmt::format("{}; the names are {}",
                                     unknown->starts_with('?') ? "names no value"
                                                               : "has the unknown name " + *unknown,
                                     join(names, ", ")));
      }
      if (!keep({stated}, false))
        refuse(sentence, "rules out a sample, or cannot be applied to those values");
    }
    if (!limits.claims.empty() && !holds_with({}, true))
      refuse(0, "leaves no input that can be generated");
  }

  Binding finish() { return std::move(binding_); }

 private:
  void fail(const Stated& stated) {
    if (stated.claim.sentence) failed_.insert(*stated.claim.sentence);
  }

  Applied applied_with(const Claims& more, std::vector<Part>& parts) const {
    Claims all = binding_.claims;
    all.insert(all.end(), more.begin(), more.end());
    parts = sketch_;
    return apply_claims(all, parts);
  }

  bool holds_with(const Claims& more, bool generates) const {
    std::vector<Part> parts;
    return applied_with(more, parts).failed.empty() && holds_(parts, generates);
  }

  bool keep(const Claims& more, bool generates) {
    if (!holds_with(more, generates)) return false;
    binding_.claims.insert(binding_.claims.end(), more.begin(), more.end());
    return true;
  }

  // Statements have slips, so only the claim that a sample breaks is dropped.
  void keep_what_holds(Claims claims, bool generates) {
    if (keep(claims, generates)) return;
    // One may need another that comes after it.
    std::erase_if(claims, [&](const Stated& stated) { return keep({stated}, generates); });
    for (const Stated& stated : claims) {
      const auto allowing = [&](const char* function) {
        return Claims{stated, {{Formula::call(function, {})}, Weight::kHint}};
      };
      const bool of_graphs = stated.claim.rule.operands.empty();
      if (!keep({stated}, generates) && !(of_graphs && (keep(allowing("directed"), generates) ||
                                                        keep(allowing("multigraph"), generates))))
        fail(stated);
    }
  }

  // "|S| = N" makes N a name for that length, if no value has it.
  Claims with_definitions(Claims claims) const {
    std::vector<Part> parts = sketch_;
    const Values values(parts);
    for (size_t i = claims.size(); i-- > 0;) {
      std::vector<Formula> sides = claims[i].claim.rule.operands;
      if (!claims[i].claim.rule.is("=")) continue;
      const auto is_known = [&](const Formula& side) {
        return !values.unknown_name(side) ||
               (side.is("len") && statement::is_unnamed(side.operands[0]));
      };
      if (!is_known(sides[0])) std::swap(sides[0], sides[1]);
      if (sides[1].is("-") && constant_of(sides[1].operands[1]))
        sides = {Formula::call("+", {sides[0], sides[1].operands[1]}), sides[1].operands[0]};
      if (!sides[1].is_bare_name() || statement::is_unnamed(sides[1]) || is_index(sides[1]) ||
          !values.unknown_name(sides[1]) || !is_known(sides[0]) || names_in(sides[0]).size() != 1)
        continue;
      claims.erase(claims.begin() + i);
      for (Stated& other : claims) {
        other.claim.rule = rewritten(other.claim.rule, [&](const Formula& part) {
          return part == sides[1] ? std::optional(sides[0]) : std::nullopt;
        });
      }
    }
    return claims;
  }

  // That a count gives a string's length is often said only in the story.
  void guess_lengths() {
    std::vector<Part> parts;
    const Applied applied = applied_with({}, parts);
    const Values values(parts);
    for (const Value& text : values.all()) {
      if (!text.is_text() || !applied.unlimited.contains(text.name)) continue;
      const Formula length = Formula::call("len", {Formula::name(text.name)});
      Claims fitting;
      for (const Value* count = &text; count-- != values.all().data() && fitting.size() < 2;) {
        Stated guess{{Formula::call("=", {length, Formula::name(count->name)})}, Weight::kHint};
        if (holds_with({guess}, false)) fitting.push_back(std::move(guess));
      }
      if (!fitting.empty()) binding_.claims.push_back(fitting[0]);
      binding_.is_doubtful |= fitting.size() > 1;
    }
  }

  // The values that the claims could be about, nearest to their place in the text if any are.
  std::vector<std::string> candidates_for(const Claims& group, bool everywhere) const {
    std::vector<Part> parts;
    const Applied applied = applied_with({}, parts);
    const Values values(parts);
    const size_t position = group[0].claim.position;
    const bool limits = ceiling_of(group).has_value();
    const bool spells =
        std::ranges::any_of(group, [](auto& stated) { return stated.claim.rule.is("among"); });
    std::vector<std::string> all;
    std::vector<std::string> near;
    const Part* last_line = nullptr;
    bool passed = false;
    for (const Value& value : values.all()) {
      const auto named = positions_.find(value.name);
      if (named != positions_.end() && named->second < position &&
          std::exchange(last_line, value.line) != value.line)
        near.clear();
      passed |= named != positions_.end() && named->second > position && !near.empty();
      const bool wanted =
          limits || spells
              ? (limits && applied.unlimited.contains(value.name)) ||
                    (spells && (applied.unspelt.contains(value.name) ||
                                applied.unlimited.contains(value.name)))
              : value.dimensions() > 0 || value.table() || applied.unlimited.contains(value.name);
      if (!wanted || contains(all, value.name) || !holds_with(about(value.name, group), false))
        continue;
      all.push_back(value.name);
      if (!passed) near.push_back(value.name);
    }
    return everywhere || near.empty() ? all : near;
  }

  bool counts_something(const std::string& name, const std::vector<Part>& parts) const {
    return std::ranges::any_of(parts, [&](const Part& part) {
      return part.size == name || part.size.starts_with(name + " x ") ||
             part.size.ends_with(" x " + name) || part.size == name + "-1" ||
             counts_something(name, part.parts);
    });
  }

  // A limit that is too tight makes no input illegal, so the tightest take their pick first.
  void bind_unnamed(const std::map<std::string, Claims>& by_subject) {
    std::vector<Claims> groups;
    groups.reserve(by_subject.size());
    for (const auto& [subject, group] : by_subject) groups.push_back(group);
    const auto limits = [](const Claims& group) { return ceiling_of(group).has_value(); };
    std::ranges::stable_sort(groups, {}, [](const Claims& group) {
      return std::pair(unnamed_in(group[0]) == statement::kEveryValue,
                       ceiling_of(group).value_or(HUGE_VALL));
    });
    for (auto group = groups.begin(); group != groups.end(); ++group) {
      const bool everywhere = unnamed_in((*group)[0]) == statement::kEveryValue;
      const auto says_little = [](const Stated& stated) {
        const Formula& rule = stated.claim.rule;
        return rule.is("string") ||
               (rule.is_comparison() && constant_of(rule.operands[0]).value_or(2) <= 1);
      };
      const bool trifling = std::ranges::all_of(*group, says_little);
      std::vector<std::string> names =
          trifling && !everywhere ? std::vector<std::string>() : candidates_for(*group, everywhere);
      const auto is_count = [&](const std::string& name) {
        return counts_something(name, sketch_);
      };
      const auto rivals = std::count_if(group + 1, groups.end(), limits);
      if (limits(*group) && !everywhere && names.size() > 1) {
        const bool comes_first = std::all_of(group + 1, groups.end(), [&](const Claims& other) {
          return !limits(other) || other[0].claim.position >= (*group)[0].claim.position;
        });
        if (rivals > 0 && comes_first && is_count(names[0])) names.resize(1);
        if (!std::ranges::all_of(names, is_count)) std::erase_if(names, is_count);
        binding_.is_doubtful |= rivals > 0;
      }
      std::erase_if(names,
                    [&](const std::string& name) { return !keep(about(name, *group), false); });
      if (names.empty() && !trifling && !(everywhere && limits(*group)))
        std::ranges::for_each(*group, std::bind_front(&Binder::fail, this));
    }
  }

  const std::vector<Part>& sketch_;
  const std::map<std::string, size_t>& positions_;
  const Trial& holds_;
  Binding binding_;
  // The sentences that have a claim which does not hold.
  std::set<size_t> failed_;
};

}  // namespace

Binding bind_claims(const Evidence& evidence, const std::vector<Part>& sketch,
                    const std::map<std::string, size_t>& positions, const Trial& holds) {
  Binder binder(sketch, positions, holds);
  if (evidence.statement) binder.bind_statement(*evidence.statement);
  if (evidence.limits) binder.bind_limits(*evidence.limits);
  if (evidence.reference && !evidence.statement) binder.bind_reference(*evidence.reference);
  return binder.finish();
}

}  // namespace grader::infer
