#include "grader/input/cells.h"

namespace grader::input {
namespace {

// A string is an array of characters.
struct Array : Cells {
  void parse(DescriptionParser& parser) override {
    const bool is_string = source.find("string") != nullptr;
    parser.length(*this, is_string ? "string" : "array", true);
    domain = is_string ? parsed_at(source.at("alphabet"), Domain::alphabet)
                       : parser.domain(source.at("of"));
    sorted = is_set(source, "sorted");
    descending = is_set(source, "descending");
    if (sorted && descending) source.fail("choose one of 'sorted' and 'descending'");
    distinct = is_set(source, "distinct");
    parse_exactly(parser);
    until = terminator_of(source);
    if (until.size() > 1) source.at("until").fail("an array ends with a single word or number");
    if (const auto item = until.empty() ? std::nullopt : domain.value_of(until[0]))
      exactly[*item] = {};
  }

  bool takes_rest_of_line() const override {
    return free_length && !domain.joined && until.empty();
  }

  void read(RecordReader& in, Interval lengths, FieldValue& value) const override {
    Cells::read(in, lengths, value);
    in.take_terminator(*this);
  }

  void write(const FieldValue& value, std::string& text) const override {
    Cells::write(value, text);
    if (!until.empty()) separated(text) += until[0];
  }
};

}  // namespace

extern const Shape kArrayShape{
    "array", {"of", "exactly", "sorted", "descending", "distinct", "until"}, make_field<Array>};
extern const Shape kStringShape{
    "string", {"alphabet", "exactly", "sorted", "descending", "distinct"}, make_field<Array>};

}  // namespace grader::input
