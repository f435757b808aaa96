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
    distinct = is_set(source, "distinct");
    parse_exactly(parser);
  }

  void add_deletions(RecordPlanner& planner, const FieldValue& value) const override {
    if (free_length) planner.add_erasures(value, &FieldValue::cells);
  }
};

}  // namespace

extern const Shape kArrayShape{"array", {"of", "sorted", "distinct"}, make_field<Array>};
extern const Shape kStringShape{
    "string", {"alphabet", "exactly", "sorted", "distinct"}, make_field<Array>};

}  // namespace grader::input
