#include "grader/input/cells.h"

namespace grader::input {
namespace {

// The pairs of brackets in an alphabet, by their places in it.
class Brackets {
 public:
  Brackets() = default;
  explicit Brackets(const std::vector<std::string>& alphabet) {
    for (const std::string_view pair : {"()", "[]", "{}", "<>"}) {
      const int64_t opener = std::ranges::find(alphabet, pair.substr(0, 1)) - alphabet.begin();
      const int64_t closer = std::ranges::find(alphabet, pair.substr(1)) - alphabet.begin();
      if (std::max(opener, closer) < std::ssize(alphabet))
        pairs_[opener] = pairs_[closer] = {opener, closer};
    }
  }

  bool empty() const { return pairs_.empty(); }

  // Turns the brackets that do not match, and drops one if their number is odd.
  std::vector<int64_t> balanced(const std::vector<int64_t>& cells) const {
    size_t left = std::ranges::count_if(cells, [&](int64_t cell) { return pairs_.contains(cell); });
    left -= left % 2;
    std::vector<int64_t> result;
    std::vector<int64_t> closers;
    for (const int64_t cell : cells) {
      const auto pair = pairs_.find(cell);
      if (pair == pairs_.end()) result.push_back(cell);
      if (pair == pairs_.end() || left == 0) continue;
      const auto [opener, closer] = pair->second;
      if (closers.empty() || (cell == opener && closers.size() < left)) {
        result.push_back(opener);
        closers.push_back(closer);
      } else {
        result.push_back(closers.back());
        closers.pop_back();
      }
      --left;
    }
    return result;
  }

 private:
  std::map<int64_t, std::pair<int64_t, int64_t>> pairs_;
};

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
    balanced = is_set(source, "balanced");
    if (balanced && (sorted || descending || distinct || !exactly.empty()))
      source.fail("'balanced' goes with no other option");
    if (balanced) brackets = Brackets(domain.words);
    if (balanced && brackets.empty()) source.fail("the alphabet has no pair of brackets");
    until = terminator_of(source);
    if (until.size() > 1) source.at("until").fail("an array ends with a single word or number");
    if (const auto item = until.empty() ? std::nullopt : domain.value_of(until[0]))
      exactly[*item] = {};
  }

  bool takes_rest_of_line() const override {
    return free_length && !domain.joined && until.empty();
  }

  void read(RecordReader& in, Interval lengths, FieldValue& value) const override {
    const char* start = in.next_place();
    Cells::read(in, lengths, value);
    if (balanced && brackets.balanced(value.cells) != value.cells)
      in.fail(*this, start, "its brackets do not match");
    in.take_terminator(*this);
  }

  void generate(RecordGenerator& generator, FieldValue& value) const override {
    Cells::generate(generator, value);
    if (balanced) value.cells = brackets.balanced(value.cells);
    if (balanced && !free_length) generator.revise(length.low, std::ssize(value.cells));
  }

  void repair(RecordRepairer& repairer, FieldValue& value) const override {
    Cells::repair(repairer, value);
    if (balanced) value.cells = brackets.balanced(value.cells);
    if (balanced && !free_length) repairer.revise(length.low, std::ssize(value.cells));
  }

  void write(const FieldValue& value, std::string& text) const override {
    Cells::write(value, text);
    if (!until.empty()) separated(text) += until[0];
  }

  bool balanced = false;
  Brackets brackets;
};

}  // namespace

extern const Shape kArrayShape{
    "array", {"of", "exactly", "sorted", "descending", "distinct", "until"}, make_field<Array>};
extern const Shape kStringShape{
    "string",
    {"alphabet", "exactly", "sorted", "descending", "distinct", "balanced"},
    make_field<Array>};

}  // namespace grader::input
