#include "grader/input/cells.h"

namespace grader::input {
namespace {

struct Grid : Cells {
  void parse(DescriptionParser& parser) override {
    const auto [rows, columns] = parsed_at(source.at("grid"), [&](const std::string& text) {
      for (const std::string_view by : {" x ", " X ", "×", "x"}) {
        const size_t at = text.find(by);
        if (at == std::string::npos) continue;
        return std::pair(parse_amount(text.substr(0, at), parser.names),
                         parse_amount(text.substr(at + by.size()), parser.names));
      }
      throw UsageError("expected rows x columns, such as 'n x m'");
    });
    length = {rows, rows};
    width = columns;
    const Yaml* of = source.find("of");
    const Yaml* alphabet = source.find("alphabet");
    if ((of == nullptr) == (alphabet == nullptr))
      source.fail("a grid needs either 'alphabet', for characters, or 'of', for numbers");
    domain = of != nullptr ? parser.domain(*of) : parsed_at(*alphabet, Domain::alphabet);
    if (const Yaml* node = source.find("border"))
      border = parsed_at(*node, [&](auto& text) { return parse_symbol(text); });
    if (const Yaml* node = source.find("diagonal"))
      diagonal = parsed_at(*node, [&](auto& text) { return parse_symbol(text); });
    parse_exactly(parser);
    distinct = is_set(source, "distinct");
    symmetric = is_set(source, "symmetric");
    if (symmetric && (distinct || !exactly.empty()))
      source.fail("'symmetric' goes with neither 'distinct' nor 'exactly'");
  }

  bool takes_whole_lines() const override { return true; }
  int64_t size(const FieldValue& grid) const override {
    return grid.length * std::max<int64_t>(grid.width, 1);
  }

  bool grows_with(size_t count, const Fields& siblings) const override {
    if (width.sole_slot() != count) return Field::grows_with(count, siblings);
    const Expression* least_rows = &length.low;
    for (const auto& field : siblings) {
      if (length.low.sole_slot() == field->slot) least_rows = &field->domain.range.low;
    }
    return least_rows->constant().value_or(0) > 0;
  }

  std::optional<int64_t> fixed(const FieldValue& grid, int64_t cell) const override {
    if (!border && !diagonal) return {};
    const int64_t row = cell / grid.width;
    const int64_t column = cell % grid.width;
    if (diagonal && row == column) return diagonal;
    const bool outer =
        row == 0 || row == grid.length - 1 || column == 0 || column == grid.width - 1;
    return outer ? border : std::nullopt;
  }

  void read(RecordReader& in, Interval rows, FieldValue& grid) const override {
    const char* start = in.next_place();
    grid.length = rows.low;
    grid.width = in(width);
    if (symmetric && grid.length != grid.width) in.fail(*this, start, "a symmetric grid is square");
    for (int64_t row = 0; row < grid.length; ++row) {
      if (grid.width == 0) in.count_empty_part(*this);
      if (grid.width > 0 && in.at_end())
        in.fail(*this, in.last_end(), "expected {} rows, not {}", grid.length, row);
      read_row(in, {grid.width, grid.width}, grid);
      in.end_line(*this);
    }
    check_cells(in, grid, start);
  }

  void write(const FieldValue& grid, std::string& text) const override {
    for (int64_t row = 0; row < grid.length; ++row) {
      write_cells(grid, row * grid.width, grid.width, text);
      text += '\n';
    }
  }

  void generate(RecordGenerator& generator, FieldValue& grid) const override {
    grid.length = generator.choose_length(*this);
    grid.width = generator(width);
    generator.spend(*this, __int128_t{grid.length} * std::max<int64_t>(grid.width, 1));
    generate_cells(generator, grid.length * grid.width, grid);
  }

  bool enumerate(RecordEnumerator& walk, FieldValue& grid) const override {
    grid.width = walk(width);
    return walk.spend(__int128_t{grid.length} * std::max<int64_t>(grid.width, 1)) &&
           enumerate_cells(walk, grid.length * grid.width, grid);
  }

  void repair(RecordRepairer& repairer, FieldValue& grid) const override {
    const auto rows = repairer.surplus(grid.length, length.high);
    const auto columns = repairer.surplus(grid.width, width);
    size_t kept = 0;
    for (int64_t i = 0; i < std::ssize(grid.cells); ++i) {
      if (!rows.holds(i / grid.width) && !columns.holds(i % grid.width))
        grid.cells[kept++] = grid.cells[i];
    }
    grid.cells.resize(kept);
    grid.length -= rows.count;
    grid.width -= columns.count;
    repair_cells(repairer, grid);
  }

  // Mirrors it left to right, top to bottom, and both.
  void add_swaps(RecordPlanner& planner, const FieldValue& /*grid*/) const override {
    planner.add(Pass::Style::kEach, 3, [](FieldValue& grid, int64_t way, int64_t) {
      if (way > 0) std::ranges::reverse(grid.cells);
      for (auto row = grid.cells.begin(); way < 2 && row != grid.cells.end(); row += grid.width)
        std::reverse(row, row + grid.width);
      return Cut{};
    });
  }

  std::optional<int64_t> border;
  std::optional<int64_t> diagonal;
};

}  // namespace

extern const Shape kGridShape{
    "grid",
    {"alphabet", "of", "border", "diagonal", "exactly", "distinct", "symmetric"},
    make_field<Grid>};

}  // namespace grader::input
