#include "grader/infer/stated/claims.h"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/text.h"
#include "grader/infer/column.h"
#include "grader/infer/stated/speller.h"

namespace grader::infer {
namespace {

// Applies one instance of a claim. Each function says whether it could.
class Application {
 public:
  Application(const Values& values, Bounds& bounds, const Values::Instance& instance,
              Bounds::Weight weight)
      : values_(values), bounds_(bounds), form_(instance.form), weight_(weight) {}

  bool apply(const Formula& rule) {
    Speller speller(values_, {rule, form_});
    if (rule.is("has_form")) return require_form(rule.operands[0]);
    // It is about an index alone.
    if (speller.latest() == nullptr) return true;
    if (speller.spans_rows(rule)) return false;
    if (rule.is_comparison()) return compare(rule, speller);
    const Formula& first = rule.operands.at(0);
    const Value* subject = speller.is_general(first) ? speller.value_of(first) : nullptr;
    if (rule.is("distinct") && rule.operands.size() == 1) return differ(first, speller);
    if (rule.is("distinct") && subject != nullptr && subject->dimensions() > 0 &&
        !subject->is_text())
      return std::ranges::all_of(rule.operands,
                                 [&](const Formula& list) { return differ(list, speller); });
    if (rule.is("among")) return subject != nullptr ? among(*subject, rule) : one_of(rule, speller);
    if (subject == nullptr || rule.is("prime") || rule.is("distinct"))
      return rule.is("string") || speller.require(rule, source_of(weight_));
    return describe(*subject, rule);
  }

 private:
  bool add(Part& part, Rule::Kind kind, std::vector<std::string> terms = {},
           const std::string& subject = "") const {
    add_stated(part, {kind, std::move(terms), 0, subject, source_of(weight_)});
    return true;
  }

  bool require_form(const Formula& code) const {
    for (const Value& value : values_.all()) {
      const size_t depth = value.path.size();
      if (depth < 2 || value.path.back() != value.line) continue;
      Part& repeat = *value.path[depth - 2];
      const Part& either = repeat.parts[0];
      for (size_t i = 0; either.shape == Part::kEither && i < either.parts.size(); ++i) {
        if (either.parts[i].parts[0].literal == (code.is("-") ? code.operands[1] : code).text)
          return add(repeat, Rule::kCondition,
                     {fmt::format("count({}.{}, {}) > 0", repeat.name, either.name, i + 1)});
      }
    }
    return false;
  }

  bool describe(const Value& subject, const Formula& rule) {
    Part& part = *subject.part;
    if (rule.is("string")) return true;
    if (rule.is("symmetric")) return part.shape == Part::kGrid && add(part, Rule::kSymmetric);
    if (rule.is("balanced")) return part.shape == Part::kString && balance(subject);
    if (rule.is("permutation")) return permute(subject);
    if (rule.is("places")) {
      const long double places = constant_of(rule.operands[1]).value_or(0);
      bounds_.add_places(subject, static_cast<int>(std::clamp(places, 0.0L, 9.0L)));
      return subject.item().shape == Part::kNumber;
    }
    if (rule.is("occurs")) {
      const std::string& cell = rule.operands[1].text;
      std::erase_if(part.rules, [&](const Rule& other) {
        return (other.kind == Rule::kCellCount || other.kind == Rule::kCellRange) &&
               other.terms[0] == cell;
      });
      if (subject.dimensions() == 0 || rule.operands[1].kind == Formula::kCall) return false;
      return rule.operands.size() > 3 ? add(part, Rule::kCellCount, {cell, rule.operands[3].text})
                                      : add(part, Rule::kCellRange, {cell, "10^7"});
    }
    const bool strict = rule.is("increasing") || rule.is("decreasing");
    const bool rising = rule.is("increasing") || rule.is("sorted");
    if (!strict && !rising && !rule.is("descending")) return false;
    if (strict && !differ(subject)) return false;
    if (part.shape == Part::kArray || (part.shape == Part::kString && !subject.table()))
      return add(part, rising ? Rule::kSorted : Rule::kDescending);
    Part* table = subject.table();
    if (table == nullptr || table->shape != Part::kRepeat) return false;
    std::erase_if(table->rules, [](const Rule& other) {
      return other.kind == Rule::kRowsSorted || other.kind == Rule::kRowsDescending;
    });
    return add(*table, rising ? Rule::kRowsSorted : Rule::kRowsDescending, {subject.name});
  }

  // A sequence of brackets has nothing else in it, unless a sample shows otherwise.
  bool balance(const Value& subject) const {
    Part& part = *subject.part;
    const auto alphabet = std::ranges::find(part.rules, Rule::kAlphabet, &Rule::kind);
    if (alphabet != part.rules.end() && alphabet->source < Source::kStatement &&
        alphabet->terms[0] == "()")
      add(part, Rule::kAlphabet, {"()"}, subject.name);
    return add(part, Rule::kBalanced);
  }

  bool permute(const Value& subject) {
    Part* holder = subject.dimensions() == 1 ? subject.part : subject.table();
    if (holder == nullptr || holder->size.empty() || subject.is_text()) return false;
    if (holder->shape == Part::kPermutation) return add(*holder, Rule::kPermutation);
    const Rule* seen = nullptr;
    for (const Rule& rule : subject.item().rules) seen = rule.kind == Rule::kRange ? &rule : seen;
    const int64_t first = seen != nullptr && seen->terms[0] == "0" ? 0 : 1;
    const Linear item{{{{values_.place_of(subject), subject.name, Atom::kValue}, 1}}};
    const Linear last{{{{.text = holder->size}, 1}}, first - 1.0L};
    return differ(subject) &&
           bounds_.add(Linear{.constant = 1.0L * first}.plus(item, -1), false, weight_) &&
           bounds_.add(item.plus(last, -1), false, weight_);
  }

  bool differ(const Value& subject) const {
    if (subject.part->shape == Part::kPermutation) return true;
    if (subject.dimensions() > 0 && !(subject.part->shape == Part::kString && subject.table()))
      return add(*subject.part, Rule::kDistinct);
    return differ_by_row({&subject});
  }

  bool differ_by_row(const std::vector<const Value*>& key) const {
    Part* table = key[0]->table();
    std::vector<std::string> names;
    for (const Value* value : key) {
      if (table == nullptr || value->table() != table) return false;
      names.push_back(value->name);
    }
    if (table->shape != Part::kRepeat) {
      std::erase_if(table->rules, [](const Rule& rule) { return rule.kind == Rule::kParallel; });
      return names.size() >= 2 && key[0]->end == 0 && key[1]->end == 1;
    }
    std::vector<std::string> keys{join(names, " ")};
    for (const Rule& rule : table->rules) {
      if (rule.kind == Rule::kRowsDistinct && rule.source != Source::kSamples && rule.terms != keys)
        keys.insert(keys.end(), rule.terms.begin(), rule.terms.end());
    }
    return add(*table, Rule::kRowsDistinct, keys);
  }

  bool differ(const Formula& listed, const Speller& speller) const {
    if (speller.is_general(listed)) return differ(*speller.value_of(listed));
    if (!listed.is("tuple")) return false;
    std::vector<const Value*> key;
    for (const Formula& name : listed.operands) key.push_back(speller.value_of(name));
    return std::ranges::count(key, nullptr) == 0 && differ_by_row(key);
  }

  bool one_of(const Formula& rule, Speller& speller) const {
    Formula any = Formula::call("or", {});
    for (size_t i = 1; i < rule.operands.size(); ++i)
      any.operands.push_back(Formula::call("=", {rule.operands[0], rule.operands[i]}));
    return speller.require(any, source_of(weight_));
  }

  bool among(const Value& subject, const Formula& rule) {
    std::vector<std::string> members = members_of(rule).value_or(std::vector<std::string>());
    Part& item = subject.item();
    if (members.empty() || subject.end >= 0) return false;
    if (subject.is_text())
      return add(item, Rule::kAlphabet, {alphabet_of(join(members, ""), 26)}, subject.name);
    std::set<int64_t> numbers;
    for (const std::string& word : members) {
      if (const auto number = parse_integer(word)) numbers.insert(*number);
    }
    if (numbers.size() == members.size() && item.shape == Part::kNumber &&
        __int128_t{*numbers.rbegin()} - *numbers.begin() < std::ssize(numbers)) {
      const Formula& name = rule.operands[0];
      return apply(Formula::call("<=", {Formula::number(*numbers.begin()), name})) &&
             apply(Formula::call("<=", {name, Formula::number(*numbers.rbegin())}));
    }
    if (item.shape > Part::kWord) return false;
    item.shape = Part::kWord;
    item.rules.clear();
    std::ranges::sort(members);
    members.erase(std::unique(members.begin(), members.end()), members.end());
    return add(item, Rule::kWords, members, subject.name);
  }

  // A graph's shape bounds the ends of its edges already.
  bool compare_ends(const Formula& rule, const Speller& speller) const {
    const Value* left = speller.value_of(rule.operands[0]);
    const Value* right = speller.value_of(rule.operands[1]);
    Part& graph = *speller.latest()->part;
    if (left != nullptr && right != nullptr && left->part == right->part) {
      if (rule.is("!=") || rule.is("<"))
        std::erase_if(graph.rules, [](const Rule& other) { return other.kind == Rule::kLoops; });
      return rule.is("!=") || (!rule.is("=") && left->end == 0 && add(graph, Rule::kSmallerFirst));
    }
    const Formula& limit =
        rule.operands[1].is("-") ? rule.operands[1].operands[0] : rule.operands[1];
    return !rule.is("!=") && !rule.is("=") &&
           (constant_of(rule.operands[0]).value_or(2) <= 1 || limit.text == graph.size ||
            constant_of(limit));
  }

  // A total over a repeat that is no plain value's is split evenly between the repetitions.
  std::optional<bool> compare_total(const Formula& rule, const Speller& speller) {
    const bool over_tests = rule.operands[0].is("total");
    const Formula& sum = over_tests ? rule.operands[0].operands[0] : rule.operands[0];
    const Value& last = *speller.latest();
    if (!(over_tests || sum.is("sum")) || !constant_of(rule.operands[1]) || rule.is("=") ||
        rule.is("!="))
      return std::nullopt;
    const Formula& term = sum.is("sum") ? sum.operands[0] : sum;
    const bool of_items = speller.is_general(term) && last.dimensions() > 0;
    if (last.path.empty() || (of_items && !over_tests) || !sum.is("sum"))
      return over_tests ? std::optional(apply(Formula::call(rule.text, {sum, rule.operands[1]})))
                        : std::nullopt;
    const long double most = constant_of(rule.operands[1]).value_or(0) - (rule.is("<") ? 1 : 0);
    Part& repeat = *last.path.back();
    const bool nested = over_tests && last.path.size() > 1;
    const Formula share = Formula::call("/", {rule.operands[1], Formula::name(last.path[0]->size)});
    const auto atom = Speller(speller).atom_of(term);
    if (of_items || !atom || atom->kind == Atom::kOpaque || repeat.shape != Part::kRepeat)
      return !nested && apply(Formula::call("<=", {of_items ? sum : term, share}));
    add(repeat, Rule::kRowsTotal,
        {values_.all()[atom->latest].name,
         numeral(most) + (nested ? "/" + last.path[0]->size : "")});
    return apply(Formula::call(rule.text, {term, rule.operands[1]}));
  }

  // Claims that have a shape or an option of their own.
  std::optional<bool> compare_specially(const Formula& rule, const Speller& speller) {
    const Formula& left = rule.operands[0];
    const Formula& right = rule.operands[1];
    const Value& last = *speller.latest();
    const auto on = [&](const Formula& one, const Formula& other) {
      return apply(Formula::call(rule.text, {one, other}));
    };
    const bool orders = rule.is("<") || rule.is("<=");
    if (const auto total = compare_total(rule, speller)) return total;
    if (last.end >= 0 && compare_ends(rule, speller)) return true;
    if (last.dimensions() == 1 && last.part->parts.empty() && !last.is_text() && orders &&
        speller.is_general(left) != speller.is_general(right))
      return true;
    if (orders && left.is("abs") && !speller.measured_by(left))
      return on(left.operands[0], right) &&
             on(Formula::call("-", {Formula::number(0), right}), left.operands[0]);
    if (orders && right.is("abs") && !speller.measured_by(right) && constant_of(left) == 0 &&
        rule.is("<="))
      return true;
    if (orders && left.is("len") && !last.is_text() && last.dimensions() == 0 &&
        constant_of(right) && weight_ > Bounds::Weight::kReference)
      return apply(
          Formula::call("<", {left.operands[0], Formula::call("^", {Formula::number(10), right})}));
    if (const long double digits = right.is("^") && constant_of(right.operands[0]) == 10
                                       ? constant_of(right.operands[1]).value_or(0)
                                       : 0;
        orders && digits > Bounds::kMostDigits && digits <= 1e6L && speller.is_general(left)) {
      bounds_.add_digits(last, static_cast<int64_t>(digits));
      return on(left,
                Formula::call("^", {right.operands[0], Formula::number(Bounds::kMostDigits)}));
    }
    if (orders && left.is("*") && !constant_of(left.operands[0]) && constant_of(right)) {
      for (size_t side = 0; side < 2; ++side) {
        const Formula& other = left.operands[1 - side];
        if (speller.value_of(left.operands[side]) == &last && other != left.operands[side] &&
            !constant_of(other))
          return on(left.operands[side], Formula::call("/", {right, other})) && on(other, right);
      }
    }
    const long double step = left.is("%") ? constant_of(left.operands[1]).value_or(0) : 0;
    if (rule.is("=") && step >= 2 && step < 1e9L && speller.is_general(left.operands[0]) &&
        last.item().shape == Part::kNumber && constant_of(right).value_or(step) < step) {
      bounds_.add_step(last, static_cast<int64_t>(step),
                       static_cast<int64_t>(std::max(constant_of(right).value_or(0), 0.0L)));
      return true;
    }
    const bool on_diagonal = left.operands.size() == 2 && speller.value_of(left) &&
                             is_index(left.operands[0]) && left.operands[0] == left.operands[1];
    if (rule.is("=") && on_diagonal && last.part->shape == Part::kGrid && right.operands.empty())
      return add(*last.part, Rule::kDiagonal, {right.text});
    if (orders && last.is_text() && (speller.is_general(left) || speller.is_general(right)))
      return narrow_alphabet(rule, last);
    return std::nullopt;
  }

  // Such as 1 <= c_{i,j} <= 9, of the digits in a grid.
  bool narrow_alphabet(const Formula& rule, const Value& text) const {
    const bool upper = constant_of(rule.operands[1]).has_value();
    const auto limit = constant_of(rule.operands[upper ? 1 : 0]);
    if (!limit || *limit < 0 || *limit > 10) return false;
    std::string digits = "0123456789";
    for (const Rule& known : text.item().rules) {
      if (known.kind == Rule::kAlphabet && known.source > Source::kReference)
        digits = with_replaced(known.terms[0], "0-9", "0123456789");
    }
    std::erase_if(digits, [&](char c) {
      const long double excess = (c - '0' - *limit) * (upper ? 1 : -1);
      return rule.is("<") ? excess >= 0 : excess > 0;
    });
    return add(text.item(), Rule::kAlphabet, {digits}, text.name);
  }

  bool compare(const Formula& rule, Speller& speller) {
    if (const auto done = compare_specially(rule, speller)) return *done;
    // A description counts positions from 1.
    const auto renumbered = [&](const Formula& part) -> std::optional<Formula> {
      if (part.kind != Formula::kName) return std::nullopt;
      const Part* counted = speller.counted_by(part);
      return counted == nullptr ? part
                                : Formula::call("+", {part, Formula::number(counted->first - 1)});
    };
    const auto excess = rule.is("!=")
                            ? std::nullopt
                            : linear_of(rewritten(Formula::call("-", rule.operands), renumbered),
                                        std::bind_front(&Speller::atom_of, &speller));
    // Two lists are compared item by item, unless their indices differ.
    std::set<std::string> indices;
    for (const Formula* name : names_in(rule)) {
      if (!name->operands.empty()) indices.insert(name->operands.back().text);
    }
    const auto is_listed = [&](const auto& term) {
      return !term.first.list.empty() && term.first.latest != values_.place_of(*speller.latest());
    };
    const bool by_item = excess && std::ranges::any_of(excess->terms, is_listed) &&
                         indices.size() < 2 &&
                         (speller.latest()->dimensions() > 0 || speller.latest()->table());
    if (excess && !by_item && bounds_.add(*excess, rule.is("<"), weight_))
      return !rule.is("=") || bounds_.add(excess->times(-1), false, weight_);
    return weight_ >= Bounds::Weight::kStatement && speller.require(rule, source_of(weight_));
  }

  const Values& values_;
  Bounds& bounds_;
  const Part* form_;
  Bounds::Weight weight_;
};

bool has_guessed(const Part& part, std::initializer_list<Rule::Kind> kinds) {
  return std::ranges::any_of(part.rules, [&](const Rule& rule) {
    return rule.source < Source::kStatement && std::ranges::count(kinds, rule.kind) > 0;
  });
}

}  // namespace

Applied apply_claims(const std::vector<Stated>& claims, std::vector<Part>& block) {
  Applied applied;
  const std::set<size_t> done = apply_shapes(claims, block, applied);
  const Values values(block);
  Bounds bounds(values);
  // A choice of words comes first, as it leaves its value no range.
  for (const bool choices : {true, false}) {
    for (size_t i = 0; i < claims.size(); ++i) {
      const statement::Claim& claim = claims[i].claim;
      if (done.contains(i) || claim.rule.is("among") != choices) continue;
      const auto instances = values.instances_of(claim.rule, claim.form);
      const auto applies = [&](const Values::Instance& instance) {
        return Application(values, bounds, instance, claims[i].weight).apply(instance.rule);
      };
      if (instances.empty() || !std::ranges::all_of(instances, applies)) applied.failed.insert(i);
    }
  }
  bounds.write();
  for (const Value& value : values.all()) {
    const Part& item = value.item();
    const bool is_number = item.shape == Part::kNumber || item.shape == Part::kBig;
    if (is_number ? !bounds.has_upper_end(value)
                  : value.end < 0 && has_guessed(item, {Rule::kLength}))
      applied.unlimited.insert(value.name);
    if (has_guessed(item, {Rule::kAlphabet, Rule::kWords, Rule::kPattern}))
      applied.unspelt.insert(value.name);
  }
  return applied;
}

}  // namespace grader::infer
