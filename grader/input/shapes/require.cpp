#include "grader/input/generate.h"
#include "grader/input/mend.h"
#include "grader/input/record.h"
#include "grader/input/record_passes.h"
#include "grader/input/small_inputs.h"

namespace grader::input {
namespace {

constexpr int64_t kMostRepairSteps = 20'000;

// One conjunct of a `require` line. It has no text, and stands just after the last field that it
// names, so that nothing has been built on that field when it must change.
struct Requirement : Field {
  void parse(DescriptionParser& /*parser*/) override {}
  bool has_values() const override { return false; }

  void read(RecordReader& in, Interval /*lengths*/, FieldValue& /*value*/) const override {
    if (in(condition) == 0) in.fail(*this, in.last_start(), "'{}' does not hold", wording);
  }
  void write(const FieldValue& /*value*/, std::string& /*text*/) const override {}

  void generate(RecordGenerator& generator, FieldValue& /*value*/) const override {
    Mender mender{{generator}, movable, generator.random, generator.steps_left()};
    const bool met = mender.mend(goal);
    generator.steps += mender.evaluation.steps;
    if (!met) throw DeadEnd{this, obstacle.c_str(), false, true};
  }

  bool enumerate(RecordEnumerator& walk, FieldValue& /*value*/) const override {
    return walk(condition) != 0;
  }

  void repair(RecordRepairer& repairer, FieldValue& /*value*/) const override {
    Random random(0);
    Mender{{repairer}, movable, random, kMostRepairSteps}.mend(goal);
  }

  Expression condition;
  std::string wording;
  std::string obstacle;
  // The condition, and the earlier ones that mending it could break.
  Term goal{Term::Kind::kAll};
  std::set<size_t> movable;
};

void collect_conjuncts(const Term& term, std::vector<Expression>& conjuncts) {
  if (term.kind != Term::Kind::kAll || term.operands[0].kind == Term::Kind::kLoop) {
    conjuncts.emplace_back(term);
    return;
  }
  for (const Term& operand : term.operands) collect_conjuncts(operand, conjuncts);
}

bool mentions(const Expression& condition, size_t slot) {
  return std::ranges::count(condition.slots(), slot) > 0;
}

void choose_what_to_mend(Requirement& rule, const Fields& earlier) {
  bool latest = true;
  for (auto field = earlier.rbegin(); field != earlier.rend(); ++field) {
    if (!mentions(rule.condition, (*field)->slot)) continue;
    if (std::exchange(latest, false) || (*field)->uses == 0) rule.movable.insert((*field)->slot);
  }
  for (const auto& field : earlier) {
    const auto* other = dynamic_cast<const Requirement*>(field.get());
    const auto shared = [&](size_t slot) { return mentions(other->condition, slot); };
    if (other != nullptr && std::ranges::any_of(rule.movable, shared))
      rule.goal.operands.push_back(other->condition.root());
  }
  rule.goal.operands.push_back(rule.condition.root());
  if (rule.goal.operands.size() == 1) rule.goal = rule.condition.root();
}

}  // namespace

void DescriptionParser::place(const std::vector<Rule>& rules, Fields& fields) {
  const Fields values = fields;
  for (const auto& [source, whole] : rules) {
    std::vector<Expression> conjuncts;
    collect_conjuncts(whole.root(), conjuncts);
    for (const Expression& condition : conjuncts) {
      auto rule = std::make_shared<Requirement>();
      rule->name = "require";
      rule->source = source;
      rule->slot = slots++;
      rule->ends_line = false;
      rule->condition = condition;
      rule->wording = clip(trim(source.text()), 200);
      rule->obstacle = printable(fmt::format("nothing was found that meets '{}'", rule->wording));
      auto at = std::find_if(fields.rbegin(), fields.rend(), [&](const auto& field) {
                  return mentions(condition, field->slot);
                }).base();
      while (at != fields.end() && std::dynamic_pointer_cast<Requirement>(*at)) ++at;
      fields.insert(at, rule);
    }
  }
  for (auto field = fields.begin(); field != fields.end(); ++field) {
    if (auto* rule = dynamic_cast<Requirement*>(field->get()))
      choose_what_to_mend(*rule, {fields.begin(), field});
  }
  // From outside the block, nothing keeps these conditions true.
  for (const auto& field : values) {
    for (const Rule& rule : rules) field->uses += mentions(rule.condition, field->slot) ? 1 : 0;
  }
}

}  // namespace grader::input
