#include <regex>

#include "grader/input/cells.h"

namespace grader::input {
namespace {

// A whole number of any size is a FieldValue: the cells are its digits, and `form` is 1 if it is
// negative.

void normalise_big(FieldValue& number) {
  std::vector<int64_t>& digits = number.cells;
  digits.erase(digits.begin(), std::ranges::find_if(digits, [](int64_t d) { return d != 0; }));
  if (digits.empty()) number = {.cells = {0}, .range = number.range};
}

std::optional<FieldValue> read_big(std::string_view text) {
  FieldValue number{.form = text.starts_with('-') ? 1 : 0};
  text.remove_prefix(number.form);
  if (text.empty() || text.find_first_not_of("0123456789") != std::string::npos) return {};
  for (const char digit : text) number.cells.push_back(digit - '0');
  normalise_big(number);
  return number;
}

// The result must not be negative.
void multiply_and_add(std::vector<int64_t>& digits, int64_t factor, int64_t carry) {
  for (auto digit = digits.rbegin(); digit != digits.rend(); ++digit) {
    const int64_t sum = *digit * factor + carry;
    *digit = (sum % 10 + 10) % 10;
    carry = (sum - *digit) / 10;
  }
  for (; carry > 0; carry /= 10) digits.insert(digits.begin(), carry % 10);
}

FieldValue parse_big_end(std::string text) {
  std::erase_if(text, [](char c) { return c == ' ' || c == '_'; });
  if (const auto plain = read_big(text)) return *plain;
  static const std::regex power(R"((-?)(?:([1-9]\d{0,8})\*)?([1-9]\d?)\^(\d{1,7})([-+]1)?)");
  std::smatch match;
  if (text.size() > 30 || !std::regex_match(text, match, power)) {
    throw UsageError(fmt::format("expected digits or a power such as 5*10^99 or 2^200-1, not '{}'",
                                 clip(text, 30)));
  }
  FieldValue number = *read_big(match[2].matched ? match.str(2) : "1");
  number.form = match.length(1);
  const int base = std::stoi(match[3]);
  const int exponent = std::stoi(match[4]);
  if (exponent > (base == 10 ? 1'000'000 : 10'000)) throw UsageError("the power is too high");
  if (base == 10) number.cells.resize(number.cells.size() + exponent);
  for (int i = 0; base != 10 && i < exponent; ++i) multiply_and_add(number.cells, base, 0);
  if (match[5].matched)
    multiply_and_add(number.cells, 1, std::stoi(match[5]) * (number.form == 1 ? -1 : 1));
  normalise_big(number);
  return number;
}

struct Big : Cells {
  void parse(DescriptionParser& /*parser*/) override {
    parsed_at(source.at("big"), [&](const std::string& text) {
      const std::string plain = in_plain_symbols(text);
      const size_t dots = plain.find("..");
      if (dots == std::string::npos) throw UsageError("expected a range such as 1..10^100");
      least = parse_big_end(plain.substr(0, dots));
      most = parse_big_end(plain.substr(dots + 2));
      if (sort_key(least) > sort_key(most)) throw UsageError("the lower end comes first");
    });
    domain = Domain::alphabet("0-9");
    const auto [shorter, longer] = std::minmax({std::ssize(least.cells), std::ssize(most.cells)});
    length = {Expression(least.form == most.form ? shorter : 1), Expression(longer)};
    free_length = true;
  }

  std::vector<int64_t> sort_key(const FieldValue& number) const override {
    std::vector<int64_t> key{std::ssize(number.cells)};
    key.insert(key.end(), number.cells.begin(), number.cells.end());
    for (int64_t& part : key) part = number.form == 1 ? -part : part;
    return key;
  }
  bool can_spell(std::string_view word) const override {
    return word.size() == 1 && Cells::can_spell(word);
  }

  size_t prefix(std::string_view token, const Scope& /*scope*/) const override {
    return token.find_first_not_of("0123456789", token.starts_with('-') ? 1 : 0);
  }

  void read(RecordReader& in, Interval /*lengths*/, FieldValue& value) const override {
    const std::string_view text = in.take(*this);
    const auto number = read_big(text);
    if (!number || sort_key(*number) < sort_key(least) || sort_key(*number) > sort_key(most)) {
      in.fail(*this, text.data(), "expected a whole number in {}, not '{}'",
              clip(source.at("big").text(), 60), clip(text, 30));
    }
    value.cells = number->cells;
    value.form = number->form;
  }

  void write(const FieldValue& value, std::string& text) const override {
    separated(text).append(value.form, '-');
    for (const int64_t digit : value.cells) text += static_cast<char>('0' + digit);
  }

  void generate(RecordGenerator& generator, FieldValue& value) const override {
    Cells::generate(generator, value);
    value.form = generator.random.between(most.form, least.form);
    const std::vector<int64_t>& end = (value.form == 1 ? least : most).cells;
    if (value.cells.size() == end.size() && value.cells[0] > end[0])
      value.cells[0] = generator.random.between(0, end[0]);
    if (value.cells.size() > 1) value.cells[0] = std::max<int64_t>(value.cells[0], 1);
    bring_within(value);
  }

  bool enumerate(RecordEnumerator& walk, FieldValue& value) const override {
    value.form = walk.choose_value({most.form, least.form});
    return Cells::enumerate(walk, value);
  }

  void repair(RecordRepairer& /*repairer*/, FieldValue& value) const override {
    bring_within(value);
  }

  void bring_within(FieldValue& value) const {
    normalise_big(value);
    const auto key = sort_key(value);
    const FieldValue& end = key < sort_key(least) ? least : key > sort_key(most) ? most : value;
    value.cells = end.cells;
    value.form = end.form;
  }

  int64_t nearest_allowed(const FieldValue& value, int64_t cell, int64_t wanted,
                          int64_t& /*steps*/) const override {
    const size_t digits = value.cells.size();
    if (digits == least.cells.size() || digits == most.cells.size()) return value.cells[cell];
    return std::max<int64_t>(wanted, cell == 0 ? 1 : 0);
  }
  bool may_swap(const FieldValue& /*value*/, int64_t /*a*/, int64_t /*b*/) const override {
    return false;
  }

  FieldValue least;
  FieldValue most;
};

}  // namespace

extern const Shape kBigShape{"big", {}, make_field<Big>};

}  // namespace grader::input
