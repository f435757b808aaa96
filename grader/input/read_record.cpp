#include <fmt/core.h>

#include <unordered_set>

#include "grader/base/encoding.h"
#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/input/record.h"

namespace grader {
namespace {

// Rows and repetitions with nothing in them take no text, so the text does not bound them.
constexpr int64_t kMostEmptyParts = 2'000'000;

// Hands out a text's tokens line by line, and knows where each stands.
class TokenCursor {
 public:
  TokenCursor(std::string_view text, const std::string& origin)
      : text_(text), origin_(origin), tokens_(split_tokens(text)) {}

  bool at_end() const { return next_ == tokens_.size(); }
  bool at_line_end() const { return at_end() || (line_started_ && !next_shares_line()); }
  std::string_view take() {
    line_started_ = true;
    return tokens_[next_++];
  }
  bool line_started() const { return line_started_; }
  void end_line() { line_started_ = false; }

  const char* next_place() const { return at_end() ? last_end() : tokens_[next_].data(); }
  const char* last_end() const { return next_ == 0 ? text_.data() : tokens_[next_ - 1].end(); }

  [[noreturn]] void fail(const char* place, const std::string& cause) const {
    const std::string_view before(text_.data(), place);
    throw UsageError(fmt::format("{}:{}:{}: {}", origin_,
                                 std::count(before.begin(), before.end(), '\n') + 1,
                                 before.size() - before.rfind('\n'), printable(cause)));
  }

 private:
  bool next_shares_line() const {
    return std::find(last_end(), next_place(), '\n') == next_place();
  }

  std::string_view text_;
  const std::string& origin_;
  std::vector<std::string_view> tokens_;
  size_t next_ = 0;
  bool line_started_ = false;
};

class RecordReader {
 public:
  RecordReader(const Description& description, std::string_view text, const std::string& origin)
      : cursor_(text, origin), scope_(description) {}

  Record read_all(const std::vector<Field>& fields) {
    Record record = read_block(fields);
    if (!cursor_.at_end()) cursor_.fail(cursor_.next_place(), "the input should have ended here");
    return record;
  }

 private:
  [[noreturn]] void fail(const Field& field, const char* place, const std::string& cause) const {
    cursor_.fail(place, field.name + ": " + cause);
  }

  Record read_block(const std::vector<Field>& fields) {
    Record record(fields.size());
    for (size_t i = 0; i < fields.size(); ++i) {
      read_field(fields[i], record[i]);
      if (fields[i].ends_line) end_line(fields[i]);
    }
    return record;
  }

  void read_field(const Field& field, Value& value) {
    const char* start = cursor_.next_place();
    Interval length = scope_(field.length);
    if (length.high < 0 || length.empty() || scope_(field.width) < 0)
      fail(field, start, "the earlier values leave it no possible length");
    length.low = std::max<int64_t>(length.low, 0);
    const Interval bounds = scope_.cell_bounds(field, length.low);
    value.ceiling = bounds.high;
    if (field.kind == Field::Kind::kSingle) {
      value.cells = {cell(field, token(field, "a value"), bounds)};
      scope_.bind(field, value);
    } else if (field.kind == Field::Kind::kRepeat) {
      read_repeat(field, length, value);
    } else if (field.kind == Field::Kind::kGrid) {
      read_grid(field, length.low, bounds, value);
    } else if (field.has_nodes()) {
      read_edges(field, length.low, bounds, value);
    } else {
      read_row(field, length, bounds, value);
    }
    check_cells(field, value, start);
  }

  void read_repeat(const Field& field, Interval length, Value& value) {
    std::vector<__int128_t> sums(field.block.size());
    for (int64_t round = 0; round < length.high; ++round) {
      if (round >= length.low && cursor_.at_end()) break;
      const char* start = cursor_.next_place();
      value.blocks.push_back(read_block(field.block));
      if (cursor_.next_place() == start) count_empty_part(field);
      for (size_t i = 0; i < sums.size(); ++i) {
        const Field& part = field.block[i];
        if (part.total && (sums[i] += value.blocks.back()[i].cells[0]) > scope_(*part.total))
          fail(part, start, fmt::format("its total is over {}", scope_(*part.total)));
      }
    }
  }

  void read_grid(const Field& field, int64_t rows, Interval bounds, Value& value) {
    value.length = rows;
    value.width = scope_(field.width);
    for (int64_t row = 0; row < rows; ++row) {
      if (value.width == 0) {
        count_empty_part(field);
      } else if (cursor_.at_end()) {
        fail(field, cursor_.last_end(), fmt::format("expected {} rows, not {}", rows, row));
      }
      read_row(field, {value.width, value.width}, bounds, value);
      end_line(field);
    }
  }

  void read_row(const Field& field, Interval length, Interval bounds, Value& value) {
    const char* start = cursor_.next_place();
    int64_t count = 0;
    if (!field.domain.joined) {
      for (; count < length.high && !cursor_.at_line_end(); ++count)
        add_cell(field, cursor_.take(), bounds, value);
    } else if (length.high > 0 && !cursor_.at_line_end()) {
      const std::string_view word = cursor_.take();
      count = static_cast<int64_t>(word.size());
      for (int64_t i = 0; i < count && length.holds(count); ++i)
        add_cell(field, word.substr(i, 1), bounds, value);
    }
    if (length.holds(count)) return;
    const std::string wanted = length.span() == 0
                                   ? std::to_string(length.low)
                                   : fmt::format("{} to {}", length.low, length.high);
    fail(field, start,
         fmt::format("expected {} {}, not {}", wanted,
                     field.domain.joined ? "characters together" : "values on this line", count));
  }

  void add_cell(const Field& field, std::string_view text, Interval bounds, Value& value) const {
    const auto index = static_cast<int64_t>(value.cells.size());
    if (field.border && on_border(value, index)) {
      if (field.domain.value_of(text) != field.border) {
        fail(field, text.data(),
             fmt::format("the border must be '{}', not '{}'", field.domain.spell(*field.border),
                         clip(text, 30)));
      }
      value.cells.push_back(*field.border);
      return;
    }
    value.cells.push_back(cell(field, text, bounds));
    if (field.sorted && index > 0 && value.cells[index] < value.cells[index - 1])
      fail(field, text.data(), fmt::format("'{}' is out of order", text));
  }

  void read_edges(const Field& field, int64_t nodes, Interval weights, Value& value) {
    value.length = nodes;
    const int64_t count = field.kind == Field::Kind::kTree ? nodes - 1 : scope_(field.width);
    std::vector<const char*> places;
    for (int64_t i = 0; i < count; ++i) {
      places.push_back(cursor_.next_place());
      if (field.edges.parents) {
        value.edges.push_back({node(field, i + 1), i + 1});
        continue;
      }
      if (cursor_.at_end())
        fail(field, cursor_.last_end(), fmt::format("expected {} edges, not {}", count, i));
      value.edges.push_back({node(field, nodes), node(field, nodes)});
      if (field.edges.weighted)
        value.cells.push_back(cell(field, token(field, "a weight"), weights));
      end_line(field);
    }
    if (const auto fault = find_edge_fault(field.edges, nodes, value.edges)) {
      fail(field, places.empty() ? cursor_.last_end() : places[fault->edge.value_or(0)],
           fault->cause);
    }
  }

  int64_t node(const Field& field, int64_t nodes) {
    const std::string_view text = token(field, "a node");
    const Interval labels{field.first_label, nodes - 1 + field.first_label};
    const auto label = parse_integer(text);
    if (label && labels.holds(*label)) return *label - field.first_label;
    fail(field, text.data(),
         fmt::format("expected a node from {} to {}, not '{}'", labels.low, labels.high,
                     clip(text, 30)));
  }

  void check_cells(const Field& field, const Value& value, const char* start) const {
    if (field.distinct || field.kind == Field::Kind::kPermutation) {
      std::unordered_set<int64_t> seen;
      for (const int64_t item : value.cells) {
        if (!seen.insert(item).second)
          fail(field, start, fmt::format("'{}' appears twice", field.domain.spell(item)));
      }
    }
    for (const auto& [symbol, wanted] : field.exactly) {
      const auto count = std::count(value.cells.begin(), value.cells.end(), symbol);
      if (count == scope_(wanted)) continue;
      fail(field, start,
           fmt::format("expected exactly {} of '{}', not {}", scope_(wanted),
                       field.domain.spell(symbol), count));
    }
  }

  int64_t cell(const Field& field, std::string_view text, Interval bounds) const {
    const auto value = field.domain.value_of(text);
    if (value && (bounds.holds(*value) || field.exactly.contains(*value))) return *value;
    fail(field, text.data(),
         fmt::format("expected {}, not '{}'", field.domain.describe(bounds), clip(text, 30)));
  }

  std::string_view token(const Field& field, std::string_view wanted) {
    if (!cursor_.at_line_end()) return cursor_.take();
    fail(field, cursor_.last_end(),
         fmt::format("expected {}, but the {} ends", wanted, cursor_.at_end() ? "input" : "line"));
  }

  void end_line(const Field& field) {
    if (cursor_.line_started() && !cursor_.at_line_end())
      cursor_.fail(cursor_.next_place(), "the line should end here, after " + field.name);
    cursor_.end_line();
  }

  void count_empty_part(const Field& field) {
    if (++empty_parts_ > kMostEmptyParts) fail(field, cursor_.last_end(), "too many empty lines");
  }

  TokenCursor cursor_;
  Scope scope_;
  int64_t empty_parts_ = 0;
};

}  // namespace

Record read_record(const Description& description, std::string_view text,
                   const std::string& origin) {
  return RecordReader(description, text, origin).read_all(description.fields);
}

}  // namespace grader
