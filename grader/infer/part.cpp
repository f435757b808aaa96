// The only place in inference that knows how a description is spelled.
#include "grader/infer/part.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "grader/base/text.h"

namespace grader::infer {
namespace {

using Texts = std::vector<std::string>;

// In both, {0} and {1} are a rule's terms, {2} is the first in quotes, and {3} lists them all.
struct Spelling {
  std::string_view yaml;
  std::string_view note;
};

const std::map<Rule::Kind, Spelling> kSpellings = {
    {Rule::kWords, {"", "only the words in the samples"}},
    {Rule::kWidth, {" width {0}", ""}},
    {Rule::kAnySpaces, {"spaces: any", ""}},
    {Rule::kFromZero, {"from: 0", ""}},
    {Rule::kLoops, {"loops: true", ""}},
    {Rule::kParallel, {"parallel: true", ""}},
    {Rule::kDirected, {"directed: true", "directed"}},
    {Rule::kRange, {"{0}..{1}", "the samples' range"}},
    {Rule::kLength, {"{0}..{1}", "its length"}},
    {Rule::kAlphabet, {"alphabet: {2}", "its characters"}},
    {Rule::kEquals, {"{0}..{0}", "always {0}"}},
    {Rule::kAtLeast, {"{0}", "at least {0}"}},
    {Rule::kMoreThan, {"{0}+1", "more than {0}"}},
    {Rule::kAtMost, {"{0}", "at most {0}"}},
    {Rule::kLessThan, {"{0}-1", "less than {0}"}},
    {Rule::kMultiple, {" step {0}", "a multiple of {0}"}},
    {Rule::kEven, {" step {0}", "even"}},
    {Rule::kOdd, {" step {0}", "odd"}},
    {Rule::kBig, {}},
    {Rule::kForms, {}},
    {Rule::kPattern, {"", "the samples' pattern and ranges"}},
    {Rule::kTerminator, {"until: {2}", "a terminator"}},
    {Rule::kSorted, {"sorted: true", "sorted"}},
    {Rule::kDescending, {"descending: true", "descending"}},
    {Rule::kDistinct, {"distinct: true", "no value twice"}},
    {Rule::kPermutation, {"", "a permutation"}},
    {Rule::kParents, {"parents: true", "each is an earlier node"}},
    {Rule::kTree, {"", "a tree"}},
    {Rule::kGraph, {"edges: {0}", "a graph with no loops"}},
    {Rule::kConnected, {"connected: true", "connected"}},
    {Rule::kAcyclic, {"acyclic: true", "no cycles"}},
    {Rule::kSmallerFirst, {"ordered: true", "the smaller node first"}},
    {Rule::kSymmetric, {"symmetric: true", "symmetric"}},
    {Rule::kBalanced, {"balanced: true", "its brackets match"}},
    {Rule::kBorder, {"border: {2}", "a border"}},
    {Rule::kDiagonal, {"diagonal: {2}", "a fixed diagonal"}},
    {Rule::kCellCount, {"{2}: {1}", ""}},
    {Rule::kCellRange, {"{2}: 1..{1}", ""}},
    {Rule::kRowsSorted, {"sorted: {0}", "in order"}},
    {Rule::kRowsDescending, {"descending: {0}", "in order"}},
    {Rule::kRowsDistinct, {"distinct: [{3}]", "none twice"}},
    {Rule::kPrime, {"prime({0})", "prime"}},
    {Rule::kPowerOfTwo, {"popcount({0}) <= 1", "a power of two"}},
    {Rule::kEachPrime, {"all(prime(item) for item in {0})", "prime"}},
    {Rule::kEachPowerOfTwo, {"all(popcount(item) <= 1 for item in {0})", "a power of two"}},
    {Rule::kDiffer, {"{0} != {1}", "they differ"}},
    {Rule::kWithinLength, {"{0} <= {1}", "no longer than the string"}},
    {Rule::kTotal, {"sum({0}) == {1}", "a fixed total"}},
    {Rule::kCondition, {"{2}", "every sample keeps it"}},
    {Rule::kRowsTotal, {"{0}: '{1}'", ""}}};

const std::map<Part::Shape, std::string> kShapeKeys = {
    {Part::kString, "string"}, {Part::kText, "text"},   {Part::kArray, "array"},
    {Part::kParents, "tree"},  {Part::kTree, "tree"},   {Part::kPermutation, "permutation"},
    {Part::kGrid, "grid"},     {Part::kGraph, "graph"}, {Part::kRepeat, "repeat"}};

std::string in_quotes(std::string_view text) { return "'" + with_replaced(text, "'", "''") + "'"; }

// Between braces, a comma or a square bracket would end the text.
std::string within_braces(const std::string& text) {
  return text.find_first_of(",[") == std::string::npos ? text : in_quotes(text);
}

// Some YAML, and the guesses in it.
struct Snippet {
  std::string yaml;
  Texts notes;

  // Lists `more` after what is there.
  void add(const Snippet& more) {
    yaml += (yaml.empty() || more.yaml.empty() ? "" : ", ") + more.yaml;
    notes.insert(notes.end(), more.notes.begin(), more.notes.end());
  }
  std::string line() const {
    return yaml + (notes.empty() ? "" : "  # guess: " + join(notes, "; "));
  }
};

Snippet spelled(const Rule& rule) {
  Texts terms = rule.terms;
  terms.resize(2);
  const auto filled = [&](std::string_view pattern) {
    return fmt::format(fmt::runtime(pattern), terms[0], terms[1], in_quotes(terms[0]),
                       join(rule.terms, ", "));
  };
  auto [yaml, note] = kSpellings.at(rule.kind);
  if (rule.kind == Rule::kRange && rule.source == Source::kConvention)
    note = "wider than in the samples";
  if (rule.source == Source::kReference) note = "a limit in the reference";
  if (rule.source >= Source::kStatement) note = "";
  return {filled(yaml), note.empty() ? Texts() : Texts{filled(note)}};
}

Snippet range_of(const Part& part) {
  Snippet range;
  std::string low;
  std::string high;
  std::string suffix;
  const auto bound = [](std::string& end, std::string_view function, const std::string& term) {
    if (!term.empty()) end = end.empty() ? term : fmt::format("{}({}, {})", function, end, term);
  };
  for (const Rule& rule : part.rules) {
    Snippet own = spelled(rule);
    if (rule.kind == Rule::kEquals) return own;
    range.add({"", own.notes});
    if (rule.kind == Rule::kRange) {
      bound(low, "max", rule.terms[0]);
      bound(high, "min", rule.terms[1]);
    } else if (rule.kind == Rule::kAtLeast || rule.kind == Rule::kMoreThan) {
      bound(low, "max", own.yaml);
    } else if (rule.kind == Rule::kAtMost || rule.kind == Rule::kLessThan) {
      bound(high, "min", own.yaml);
    } else {
      suffix += own.yaml;
    }
  }
  return {low + ".." + high + suffix, range.notes};
}

Snippet value_of(const Part& part);

// The key of a shape, with its size or else its rule of length.
Snippet heading_of(const Part& part) {
  const auto length = std::ranges::find(part.rules, Rule::kLength, &Rule::kind);
  Snippet size = length == part.rules.end() ? Snippet{part.size} : spelled(*length);
  return {kShapeKeys.at(part.shape) + ": " + within_braces(size.yaml), size.notes};
}

Snippet inner_value_of(const Part& part) {
  auto [yaml, notes] = value_of(part);
  return {part.shape == Part::kNumber ? within_braces(yaml) : yaml, notes};
}

Snippet item_of(const Part& part) {
  if (part.parts.empty()) return {};
  auto [yaml, notes] = inner_value_of(part.parts[0]);
  if (part.shape == Part::kArray || part.shape == Part::kGrid) return {"of: " + yaml, notes};
  if (part.parts[0].name.empty()) return {"weights: " + yaml, {"weights: " + join(notes, ", ")}};
  Snippet columns;
  for (const Part& column : part.parts) {
    const Snippet value = inner_value_of(column);
    columns.add({column.name + ": " + value.yaml, value.notes});
  }
  return {"with: {" + columns.yaml + "}", columns.notes};
}

// An array cannot hold strings, or name an item's position.
Snippet one_line_repeat_of(const Part& array) {
  Snippet all = heading_of({Part::kRepeat, array.size, array.rules});
  all.add({"one_line: true"});
  if (!array.index.empty()) all.add({"index: " + array.index});
  for (const Rule& rule : array.rules) {
    const Snippet option = spelled(rule);
    if (rule.kind != Rule::kLength)
      all.add({with_replaced(option.yaml, "true", array.name), option.notes});
  }
  const Snippet item = inner_value_of(array.parts[0]);
  all.add({fmt::format("lines: [{}: {}]", array.name, item.yaml), item.notes});
  return {"{" + all.yaml + "}", all.notes};
}

Snippet mapping_of(const Part& part) {
  if (part.shape == Part::kArray && (!part.index.empty() || part.parts[0].shape == Part::kString))
    return one_line_repeat_of(part);
  Snippet all = heading_of(part);
  Snippet options;
  Snippet cells;
  for (const Rule& rule : part.rules) {
    if (rule.kind == Rule::kLength) continue;
    const bool counts = rule.kind == Rule::kCellCount || rule.kind == Rule::kCellRange;
    const bool leads = rule.kind == Rule::kTerminator || rule.kind == Rule::kAlphabet;
    Snippet own = spelled(rule);
    if (counts && rule.source == Source::kSamples)
      own.notes = {"how many there are of " + in_quotes(rule.terms[0])};
    (counts ? cells : leads ? all : options).add(own);
  }
  const bool has_weights = part.shape == Part::kTree || part.shape == Part::kGraph;
  (has_weights ? options : all).add(item_of(part));
  all.add(options);
  if (!cells.yaml.empty()) all.add({"exactly: {" + cells.yaml + "}", cells.notes});
  return {"{" + all.yaml + "}", all.notes};
}

Snippet value_of(const Part& part) {
  Texts items;
  switch (part.shape) {
    case Part::kNumber:
      return range_of(part);
    case Part::kBig: {
      const Snippet range = range_of(part);
      return {"{big: " + range.yaml + "}", range.notes};
    }
    case Part::kWord:
      for (const std::string& word : part.rules[0].terms) items.push_back(in_quotes(word));
      return {"{one_of: [" + join(items, ", ") + "]}", spelled(part.rules[0]).notes};
    case Part::kLiteral:
      return {"{one_of: [" + in_quotes(part.literal) + "]}"};
    case Part::kPattern:
      for (const Part& piece : part.parts) {
        items.push_back(piece.shape == Part::kLiteral ? in_quotes(piece.literal)
                                                      : piece.name + ": " + value_of(piece).yaml);
      }
      return {"{parts: [" + join(items, ", ") + "]}", spelled(part.rules[0]).notes};
    default:
      return mapping_of(part);
  }
}

// Appends `lines` with `first` before the first of them, and as many spaces before the others.
void nest(Texts& into, std::string_view first, const Texts& lines) {
  for (size_t i = 0; i < lines.size(); ++i)
    into.push_back((i == 0 ? std::string(first) : std::string(first.size(), ' ')) + lines[i]);
}

Texts block_of(const std::vector<Part>& block);

Texts lines_of(const Part& part) {
  Texts lines;
  if (part.shape == Part::kLine) {
    for (const Part& value : part.parts)
      lines.push_back(value.name + ": " + value_of(value).line());
    return lines;
  }
  lines = {part.name + ":"};
  if (part.shape == Part::kEither) {
    lines.push_back("  either:" + std::string(part.rules.empty()
                                                  ? "  # guess: only the forms in the samples"
                                                  : ""));
    for (const Part& form : part.parts) {
      Texts values = lines_of(form);
      Texts conditions;
      for (const Rule& rule : form.rules)
        conditions.push_back(
            "(" + (rule.kind == Rule::kCondition ? rule.terms[0] : spelled(rule).yaml) + ")");
      if (!conditions.empty()) values.push_back("require: " + in_quotes(join(conditions, " and ")));
      nest(lines, "    - ", values);
    }
    return lines;
  } else {
    Snippet heading = heading_of(part);
    if (part.size.empty()) heading.notes = {"how many there are"};
    lines.push_back("  " + heading.line());
    if (!part.index.empty()) lines.push_back("  index: " + part.index);
    Snippet totals;
    for (const Rule& rule : part.rules) {
      if (rule.kind == Rule::kRowsTotal) totals.add(spelled(rule));
      if (rule.kind == Rule::kTerminator || tier_of(rule.kind) == Tier::kRows)
        lines.push_back("  " + spelled(rule).line());
    }
    if (!totals.yaml.empty()) lines.push_back("  total: {" + totals.yaml + "}");
    lines.emplace_back("  lines:");
  }
  nest(lines, "    ", block_of(part.parts));
  return lines;
}

Texts block_of(const std::vector<Part>& block) {
  Texts lines;
  for (const Part& part : block) {
    nest(lines, "- ", lines_of(part));
    for (const Rule& rule : part.rules) {
      if (tier_of(rule.kind) == Tier::kConditions && rule.kind != Rule::kRowsTotal)
        lines.push_back("- require: " + spelled(rule).line());
    }
  }
  return lines;
}

}  // namespace

std::vector<Rule> rules_in(const std::vector<Part>& block) {
  std::vector<Rule> rules;
  for (const Part& part : block) {
    std::ranges::move(rules_in(part.parts), std::back_inserter(rules));
    rules.insert(rules.end(), part.rules.begin(), part.rules.end());
  }
  return rules;
}

std::string yaml_of(const std::vector<Part>& block, bool is_guess) {
  Texts lines = {
      is_guess ? "guessed: true  # Check each guess against the statement, then delete this line."
               : "# Read from the statement.",
      "input:"};
  nest(lines, "  ", block_of(block));
  return join(lines, "\n") + "\n";
}

}  // namespace grader::infer
