#include "grader/infer/infer.h"

#include <algorithm>
#include <memory>

#include "grader/base/text.h"
#include "grader/infer/chance.h"
#include "grader/infer/sketch.h"
#include "grader/infer/stated/binding.h"
#include "grader/infer/stated/drawn.h"
#include "grader/infer/stated/kinds.h"
#include "grader/infer/stated/naming.h"
#include "grader/infer/stated/origins.h"
#include "grader/input/generate.h"
#include "grader/input/record.h"
#include "grader/statement/template.h"

namespace grader::infer {
namespace {

constexpr size_t kMostHypotheses = 5;

// The rest points into the evidence.
struct Study {
  explicit Study(Evidence given) : evidence(std::move(given)), kinds(evidence) {
    for (std::string& text : evidence.samples) {
      if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
      samples.push_back(sample_of(text));
    }
  }

  Context context(Tier tier, Choice choice, Reach reach = {}) const {
    return {.tier = tier,
            .choice = std::move(choice),
            .reach = reach,
            .is_text = std::bind_front(&Kinds::is_text, &kinds)};
  }

  Evidence evidence;
  Kinds kinds;
  std::vector<Sample> samples;
};

// A layout, whether the statement draws it or the samples suggest it.
struct Candidate {
  std::shared_ptr<const Study> study;
  std::function<std::vector<Part>(const Context&)> sketch;
  Naming naming;
  double cost = 0;
  bool is_drawn = false;
};

bool counts_are_whole(const Layout& layout, const std::vector<Rows>& rows) {
  for (size_t index = 0; index < rows.size(); ++index) {
    const Step& step = layout.steps[index];
    for (int i = 0; i < step.singles; ++i) {
      const auto is_whole = [&](const Row& row) { return row.line->tokens[i].integer.has_value(); };
      if (layout.counts_with(step.first_value + i) && !std::ranges::all_of(rows[index], is_whole))
        return false;
    }
  }
  return true;
}

// Only those that say how a value is written.
bool no_coincidence(const Rule& rule) {
  return rule.kind == Rule::kBig || rule.kind == Rule::kPattern || rule.kind == Rule::kForms ||
         rule.kind == Rule::kTerminator;
}

// Rules can contradict each other, or leave too few inputs for the generator to find.
std::optional<Inferred> if_usable(const std::vector<Part>& block, const Evidence& evidence,
                                  bool generates = true) {
  constexpr int64_t kMostSteps = 4'000'000;
  Inferred inferred{.text = yaml_of(block)};
  try {
    inferred.description =
        input::Description::parse(Yaml::parse(inferred.text, "the inferred description"));
    for (const std::string& sample : evidence.samples)
      read_record(inferred.description, sample, "sample");
    for (int seed = 0; generates && seed < 4; ++seed)
      generate_input(inferred.description, {.size = 3 * seed, .most_steps = kMostSteps}, seed);
  } catch (const UsageError&) {
    return std::nullopt;
  }
  inferred.rules = rules_in(block);
  return inferred;
}

std::optional<Inferred> described(const Candidate& candidate, std::vector<Stated> claims,
                                  const Context& context) {
  if (!context.choice({.kind = Rule::kAtMost, .source = Source::kReference}))
    std::erase_if(claims,
                  [](const Stated& stated) { return stated.weight == Bounds::Weight::kReference; });
  std::vector<Part> block = candidate.sketch(context);
  const std::set<size_t> failed =
      claims.empty() ? std::set<size_t>() : apply_claims(claims, block).failed;
  const auto matters = [&](size_t place) {
    return claims[place].weight >= Bounds::Weight::kStatement;
  };
  if (std::ranges::any_of(failed, matters)) return std::nullopt;
  return if_usable(block, candidate.study->evidence);
}

bool is_guessed(const Rule& rule) { return rule.source < Source::kStatement; }

// Prose often leaves such things to the story.
bool suggests_a_promise(const Rule& rule) {
  return is_guessed(rule) && tier_of(rule.kind) > Tier::kExtents && !no_coincidence(rule) &&
         !is_coincidence(rule) && !rule.is_customary;
}

// The samples may have that many rows or items by chance. A few are often named in words.
bool has_unmentioned_size(const std::vector<Part>& parts, const statement::Specification& text) {
  constexpr int64_t kMostInWords = 4;
  const auto is_unmentioned = [&](std::string_view side) {
    const int64_t size = parse_integer(side).value_or(0);
    return size > kMostInWords && std::ranges::none_of(text.mentions, [&](const auto& mention) {
             return constant_of(mention.formula) == size;
           });
  };
  return std::ranges::any_of(parts, [&](const Part& part) {
    return std::ranges::any_of(split_tokens(part.size), is_unmentioned) ||
           has_unmentioned_size(part.parts, text);
  });
}

// With as many tiers of guessed rule as can be used, unless the statement leaves nothing to guess.
std::optional<Hypothesis> hypothesis_of(const Candidate& candidate) {
  const Study& study = *candidate.study;
  const Evidence& evidence = study.evidence;
  std::vector<Part> plain = candidate.sketch(study.context(Tier::kValues, no_coincidence));
  const Binding binding = bind_claims(evidence, plain, candidate.naming.positions,
                                      [&](const std::vector<Part>& block, bool generates) {
                                        return if_usable(block, evidence, generates).has_value();
                                      });
  decltype(Hypothesis::origins) origins;
  if (evidence.statement)
    origins = std::bind_front(origins_of, binding.claims, plain, evidence.statement->sentences);
  const bool limits_known = apply_claims(binding.claims, plain).unlimited.empty() &&
                            (evidence.statement || evidence.limits);
  for (const Tier tier : {Tier::kConditions, Tier::kRows, Tier::kValues, Tier::kExtents}) {
    auto tightest = described(candidate, binding.claims, study.context(tier, within_samples));
    if (!tightest) continue;
    Hypothesis hypothesis{std::move(*tightest), {}, binding.unread, limits_known, false, origins};
    hypothesis.describe = [tier, candidate, claims = binding.claims](const Choice& choice,
                                                                     Reach reach) {
      return described(candidate, claims, candidate.study->context(tier, choice, reach));
    };
    if (!evidence.statement || !binding.unread.empty() || binding.is_doubtful ||
        (!candidate.is_drawn && has_unmentioned_size(plain, *evidence.statement)))
      return hypothesis;
    std::optional<Inferred> stated = if_usable(plain, evidence);
    const auto is_open = [](const Rule& rule) {
      return is_guessed(rule) && rule.kind != Rule::kTerminator && rule.kind != Rule::kBig;
    };
    const bool leaves_nothing_out = evidence.statement->lists_constraints && candidate.is_drawn;
    if (!stated || std::ranges::any_of(stated->rules, is_open) ||
        (!leaves_nothing_out && std::ranges::any_of(hypothesis.tightest.rules, suggests_a_promise)))
      return hypothesis;
    stated->text = yaml_of(plain, /*is_guess=*/false);
    stated->description.guessed = false;
    return Hypothesis{*stated, [stated](const Choice&, Reach) { return stated; }, {}, true, true,
                      origins};
  }
  return std::nullopt;
}

std::optional<Candidate> drawn_candidate(const std::shared_ptr<const Study>& study) {
  const auto& statement = study->evidence.statement;
  if (!statement) return std::nullopt;
  std::vector<statement::Row> layout = statement->layout;
  const bool is_drawn = !layout.empty();
  if (!is_drawn && study->samples.empty()) layout = statement::template_of(statement->mentions);
  if (layout.empty() ||
      !sketch_of(layout, study->samples, study->context(Tier::kExtents, every_rule)))
    return std::nullopt;
  const auto sketch = [layout, &samples = study->samples](const Context& context) {
    return sketch_of(layout, samples, context).value();
  };
  return Candidate{.study = study, .sketch = sketch, .is_drawn = is_drawn};
}

// The likeliest first.
std::vector<Candidate> searched_candidates(const std::shared_ptr<const Study>& study) {
  const Evidence& evidence = study->evidence;
  const auto& namer = evidence.statement ? evidence.statement : evidence.reference;
  std::vector<Candidate> candidates;
  for (Layout& layout :
       study->samples.empty() ? std::vector<Layout>() : find_layouts(study->samples)) {
    std::vector<Rows> rows = read_samples(layout, study->samples, true)->rows;
    if (!counts_are_whole(layout, rows)) continue;
    Naming naming = namer ? name_values(layout, rows, *namer) : Naming();
    const double cost = layout.cost - naming.credit -
                        sketch_of(layout, rows, study->context(Tier::kValues, every_rule)).credit;
    const auto kept =
        std::make_shared<std::pair<Layout, std::vector<Rows>>>(std::move(layout), std::move(rows));
    const auto sketch = [kept](const Context& context) {
      return sketch_of(kept->first, kept->second, context).block;
    };
    candidates.push_back({study, sketch, std::move(naming), cost});
  }
  std::ranges::stable_sort(candidates, {}, &Candidate::cost);
  return candidates;
}

}  // namespace

std::vector<Hypothesis> hypotheses_from(Evidence evidence) {
  const auto study = std::make_shared<const Study>(std::move(evidence));
  if (const std::optional<Candidate> drawn = drawn_candidate(study)) {
    if (std::optional<Hypothesis> found = hypothesis_of(*drawn)) return {std::move(*found)};
  }
  std::vector<Hypothesis> hypotheses;
  for (const Candidate& candidate : searched_candidates(study)) {
    std::optional<Hypothesis> found;
    try {
      found = hypothesis_of(candidate);
    } catch (const UsageError&) {
      // The user's limits are about the likeliest layout.
      if (hypotheses.empty()) throw;
    }
    const auto is_same = [&](const Hypothesis& earlier) {
      return earlier.tightest.text == found->tightest.text;
    };
    if (found && std::ranges::none_of(hypotheses, is_same)) hypotheses.push_back(std::move(*found));
    if (hypotheses.size() == kMostHypotheses) break;
  }
  return hypotheses;
}

}  // namespace grader::infer
