#include "grader/infer/stated/drawn.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "grader/base/text.h"
#include "grader/infer/stated/linear.h"
#include "grader/infer/structures.h"

namespace grader::infer {
namespace {

using statement::Slot;
using Drawing = std::vector<statement::Row>;

// Finds what the samples have in each slot.
class SlotReader {
 public:
  bool read(const Drawing& drawing, const Sample& sample) {
    rest_ = sample;
    return block(drawing) && rest_.empty();
  }

  std::map<const Slot*, Column> columns;
  // Whether the items were seen to have no spaces between them, or to have them.
  std::map<const Slot*, bool> glued;

 private:
  std::optional<int64_t> count_of(const Formula& count) const {
    const auto value =
        constant_of(rewritten(count, [&](const Formula& part) -> std::optional<Formula> {
          if (part.kind != Formula::kName) return std::nullopt;
          Formula product = Formula::number(1);
          for (const std::string& name : factors_of(part, known_))
            product = Formula::call("*", {product, {Formula::kNumber, known_.at(name)}});
          return product.operands.empty() ? part : product;
        }));
    if (!value || !(*value >= 0 && *value <= 1e7L)) return std::nullopt;
    return std::llround(*value);
  }

  bool block(const Drawing& rows) {
    return std::ranges::all_of(rows, [&](const statement::Row& row) {
      if (row.kind == statement::Row::kLine) return line(row);
      if (row.kind == statement::Row::kForms) {
        const auto fits = [&](const statement::Row& form) {
          return !rest_.empty() && rest_[0].tokens[0].text == form.code;
        };
        const auto form = std::ranges::find_if(row.rows, fits);
        return form != row.rows.end() && line(*form);
      }
      const auto count = count_of(row.count);
      if (!count || *count > std::ssize(rest_)) return false;
      for (int64_t i = 0; i < *count; ++i) {
        if (!block(row.rows)) return false;
      }
      return true;
    });
  }

  bool line(const statement::Row& row) {
    const auto is_empty = [&](const Slot& slot) {
      return slot.count && count_of(*slot.count) == 0;
    };
    if (row.code.empty() && std::ranges::all_of(row.slots, is_empty)) return true;
    if (rest_.empty()) return false;
    std::span<const Token> tokens = std::span(rest_[0].tokens).subspan(row.code.empty() ? 0 : 1);
    rest_ = rest_.subspan(1);
    for (const Slot& slot : row.slots) {
      std::optional<int64_t> count = slot.count ? count_of(*slot.count) : 1;
      if (slot.count && count > 1) {
        const bool as_one =
            count > std::ssize(tokens) && !tokens.empty() && std::ssize(tokens[0].text) == count;
        if (glued.try_emplace(&slot, as_one).first->second != as_one) return false;
        if (as_one) count = 1;
      }
      if (!count || *count > std::ssize(tokens)) return false;
      columns[&slot].push_back({tokens.first(*count), nullptr});
      if (!slot.count && tokens[0].integer) known_[slot.name] = tokens[0].text;
      tokens = tokens.subspan(*count);
    }
    return tokens.empty();
  }

  std::span<const Line> rest_;
  std::map<std::string, std::string> known_;

 public:
  // The names whose product this one is: itself, or H and W for HW. None if it is unknown.
  static std::vector<std::string> factors_of(const Formula& name, const auto& known) {
    for (const std::string& whole : {full_name(name), name.text}) {
      if (known.contains(whole)) return {whole};
    }
    std::vector<std::string> letters;
    for (const char letter : name.text) letters.emplace_back(1, letter);
    const auto is_known = [&](const std::string& letter) { return known.contains(letter); };
    return std::ranges::all_of(letters, is_known) ? letters : std::vector<std::string>();
  }
};

class DrawingSketcher {
 public:
  DrawingSketcher(SlotReader& samples, Context context)
      : samples_(samples), context_(std::move(context)) {}

  std::vector<Part> block(const Drawing& rows) {
    std::vector<Part> parts;
    for (const statement::Row& row : rows) {
      if (row.kind == statement::Row::kLine) {
        parts.push_back(line(row));
        continue;
      }
      const bool repeats = row.kind == statement::Row::kRepeat;
      const std::string noun = !repeats ? "query" : row.rows.size() > 1 ? "cases" : "rows";
      const int number = ++nouns_[noun];
      parts.push_back({.shape = repeats ? Part::kRepeat : Part::kEither,
                       .size = repeats ? count_text(row.count) : "",
                       .name = noun + (number > 1 ? std::to_string(number) : ""),
                       .first = row.first});
      if (!repeats)
        parts.back().rules = {
            {.kind = Rule::kForms, .subject = parts.back().name, .source = Source::kStatement}};
      parts.back().parts = block(row.rows);
    }
    return parts;
  }

 private:
  std::string count_text(const Formula& count) const {
    std::function<std::optional<Atom>(const Formula&)> atom_of;
    atom_of = [&](const Formula& part) -> std::optional<Atom> {
      if (part.kind == Formula::kName)
        return Atom{.text = join(SlotReader::factors_of(part, names_), "*")};
      if (part.operands.size() != 2) return std::nullopt;
      const auto side = [&](size_t i) {
        const std::string text = count_text(part.operands[i]);
        return part.operands[i].kind == Formula::kCall ? "(" + text + ")" : text;
      };
      return Atom{.text = side(0) + part.text + side(1)};
    };
    const std::optional<Linear> sum = linear_of(count, atom_of);
    const std::optional<Linear> whole = sum ? sum->whole() : sum;
    if (!whole || whole == sum) return whole ? whole->text() : "?";
    return "(" + whole->text() + ")/" +
           numeral(whole->terms.begin()->second / sum->terms.begin()->second);
  }

  // Where the samples show nothing, only the statement can give the extents.
  Part unseen_value(const Column& column) const {
    Part part{context_.is_text(context_.subject, column).value_or(false) ? Part::kString
                                                                         : Part::kNumber};
    const bool is_text = part.shape == Part::kString;
    context_.state(part, {.kind = is_text ? Rule::kLength : Rule::kRange,
                          .terms = {"1", "10"},
                          .source = Source::kConvention});
    if (is_text)
      context_.state(part,
                     {.kind = Rule::kAlphabet, .terms = {"a-z"}, .source = Source::kConvention});
    return part;
  }

  Part value(const Slot& slot) {
    const Column& column = samples_.columns[&slot];
    const bool seen =
        std::ranges::any_of(column, [](const Slice& slice) { return !slice.tokens.empty(); });
    const auto known = samples_.glued.find(&slot);
    const bool glued = known == samples_.glued.end() ? slot.glued : known->second;
    if (!slot.count) return seen ? guess_single(column, context_, {}) : unseen_value(column);
    const std::string size = count_text(*slot.count);
    if (glued) {
      Part text{Part::kString, size};
      std::string characters = seen ? "" : "a";
      for (const Slice& slice : column)
        characters += slice.tokens.empty() ? "" : slice.tokens[0].text;
      add_alphabet(text, characters, context_);
      return text;
    }
    if (!seen) return {.shape = Part::kArray, .size = size, .parts = {unseen_value(column)}};
    return guess_array(column, {size, size.ends_with("-1") ? size.substr(0, size.size() - 2) : ""},
                       context_);
  }

  Part line(const statement::Row& row) {
    Part part{Part::kLine};
    if (!row.code.empty())
      part.parts.push_back({.shape = Part::kLiteral, .name = "kind", .literal = row.code});
    for (const Slot& slot : row.slots) {
      context_.subject = slot.name;
      Part& added = part.parts.emplace_back(value(slot));
      added.name = *names_.insert(slot.name).first;
      added.first = slot.first;
    }
    return part;
  }

  SlotReader& samples_;
  Context context_;
  std::set<std::string> names_;
  std::map<std::string, int> nouns_;
};

}  // namespace

std::optional<std::vector<Part>> sketch_of(const Drawing& layout,
                                           const std::vector<Sample>& samples, Context context) {
  SlotReader reader;
  for (const Sample& sample : samples) {
    if (!reader.read(layout, sample)) return std::nullopt;
  }
  return DrawingSketcher(reader, std::move(context)).block(layout);
}

}  // namespace grader::infer
