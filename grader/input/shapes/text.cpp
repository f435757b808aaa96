#include "grader/input/cells.h"

namespace grader::input {
namespace {

// A string whose alphabet ends with a space, which it neither starts nor ends with.
struct Text : Cells {
  void parse(DescriptionParser& parser) override {
    parser.length(*this, "text", true);
    domain = parsed_at(source.at("alphabet"), [](const std::string& alphabet) {
      return Domain::alphabet(with_replaced(alphabet, " ", ""));
    });
    space = std::ssize(domain.words);
    domain.words.emplace_back(" ");
    domain.range.high = Expression(space);
    if (const Yaml* spaces = source.find("spaces"))
      runs = spaces->one_of({"single", "any"}) == "any";
  }

  bool takes_rest_of_line() const override { return true; }

  void read(RecordReader& in, Interval lengths, FieldValue& value) const override {
    const char* start = in.next_place();
    while (lengths.high > 0 && !in.at_line_end()) {
      const auto gap = runs ? in.next_place() - in.last_end() : 1;
      if (!value.cells.empty()) value.cells.insert(value.cells.end(), gap, space);
      const std::string_view word = in.take(*this);
      for (size_t i = 0; i < word.size(); ++i) read_cell(in, word.substr(i, 1), value.range, value);
    }
    check_length(in, lengths, std::ssize(value.cells), start);
  }

  void generate(RecordGenerator& generator, FieldValue& value) const override {
    Cells::generate(generator, value);
    const double rate = generator.random.pick(std::array{0.0, 0.15, 0.3, 0.6});
    for (int64_t& cell : value.cells) cell = generator.random.chance(rate) ? space : cell;
    fill_stray_spaces(value);
  }

  void repair(RecordRepairer& repairer, FieldValue& value) const override {
    Cells::repair(repairer, value);
    fill_stray_spaces(value);
  }

  bool may_be_space(const FieldValue& value, int64_t i) const {
    if (i == 0 || i + 1 == std::ssize(value.cells)) return false;
    return runs || (value.cells[i - 1] != space && value.cells[i + 1] != space);
  }

  void fill_stray_spaces(FieldValue& value) const {
    for (int64_t i = 0; i < std::ssize(value.cells); ++i) {
      if (value.cells[i] == space && !may_be_space(value, i)) value.cells[i] = space - 1;
    }
  }

  int64_t nearest_allowed(const FieldValue& value, int64_t cell, int64_t wanted,
                          int64_t& /*steps*/) const override {
    return wanted == space && !may_be_space(value, cell) ? space - 1 : wanted;
  }
  bool may_swap(const FieldValue& /*value*/, int64_t /*a*/, int64_t /*b*/) const override {
    return false;
  }

  int64_t space = 0;
  bool runs = false;
};

}  // namespace

extern const Shape kTextShape{"text", {"alphabet", "spaces"}, make_field<Text>};

}  // namespace grader::input
