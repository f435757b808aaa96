#include "grader/input/record.h"

namespace grader::input {
namespace {

// It may say no where the texts would be the same.
bool is_written_alike(const Record& one, const Record& other) {
  return std::ranges::equal(one, other, [](const FieldValue& a, const FieldValue& b) {
    return a.cells == b.cells && a.length == b.length && a.width == b.width && a.form == b.form &&
           a.edges == b.edges && std::ranges::equal(a.blocks, b.blocks, is_written_alike);
  });
}

}  // namespace

Record RecordReader::block(const Fields& fields) {
  Record record(fields.size());
  for (size_t i = 0; i < fields.size(); ++i) {
    const Field& field = *fields[i];
    const Interval lengths = field.possible_lengths(*this);
    if (lengths.empty())
      fail(field, next_place(), "the earlier values leave it no possible length");
    enter(field, record[i]);
    field.read(*this, lengths, record[i]);
    if (field.ends_line) end_line(field);
  }
  return record;
}

bool RecordReader::line_ends_after(size_t token) const {
  if (token + 1 == tokens_.size()) return true;
  const char* next = tokens_[token + 1].data();
  return std::find(tokens_[token].end(), next, '\n') != next;
}

std::string_view RecordReader::take(const Field& field, std::string_view wanted) {
  std::string_view& rest = position.rest;
  if (!field.glued_before) {
    if (at_line_end())
      fail(field, last_end(), "expected {}, but the {} ends", wanted, at_end() ? "input" : "line");
    position.line_started = true;
    rest = tokens_[position.token++];
  }
  const std::string_view taken =
      field.glued_after ? rest.substr(0, field.prefix(rest, *this)) : rest;
  rest.remove_prefix(taken.size());
  return taken;
}

bool RecordReader::at_terminator(const Field& field) const {
  const size_t count = field.until.size();
  if (count == 0 || at_line_end() || tokens_.size() - position.token < count) return false;
  for (size_t i = 0, token = position.token; i < count; ++i, ++token) {
    if (tokens_[token] != field.until[i]) return false;
    if (i + 1 < count && line_ends_after(token)) return false;
  }
  return !field.takes_whole_lines() || line_ends_after(position.token + count - 1);
}

void RecordReader::take_terminator(const Field& field) {
  if (field.until.empty()) return;
  if (!at_terminator(field)) {
    fail(field, at_line_end() ? last_end() : next_place(), "expected '{}' to end it here",
         join(field.until, " "));
  }
  position.token += field.until.size();
  position.line_started = true;
}

void RecordReader::end_line(const Field& field) {
  if (position.line_started && !at_line_end())
    fail(next_place(), "the line should end here, after " + field.name);
  position.line_started = false;
}

Record read_record(const Description& description, std::string_view text,
                   const std::string& origin) {
  try {
    RecordReader in(description.slots, text);
    Record record = in.block(description.fields);
    if (!in.at_end()) RecordReader::fail(in.next_place(), "the input should have ended here");
    return record;
  } catch (const RecordReader::Fault& fault) {
    const std::string_view before(text.data(), fault.place);
    throw UsageError(fmt::format("{}:{}:{}: {}", origin, std::ranges::count(before, '\n') + 1,
                                 before.size() - before.rfind('\n'), printable(fault.cause)));
  }
}

void write_block(const Fields& fields, const Record& record, std::string& text) {
  for (size_t i = 0; i < fields.size(); ++i) {
    const Field& field = *fields[i];
    if (field.glued_before || field.glued_after) {
      std::string part;
      field.write(record[i], part);
      (field.glued_before ? text : separated(text)) += part;
    } else {
      field.write(record[i], text);
    }
    if (field.ends_line && !field.takes_whole_lines()) text += '\n';
  }
}

std::string write_record(const Description& description, const Record& record) {
  std::string text;
  write_block(description.fields, record, text);
  return text;
}

std::optional<std::string> write_if_valid(const Description& description, const Record& record) {
  try {
    std::string text = write_record(description, record);
    const Record read = read_record(description, text, "");
    return is_written_alike(read, record) ? std::move(text) : write_record(description, read);
  } catch (const UsageError&) {
    return std::nullopt;
  }
}

int64_t count_values(const Fields& fields, const Record& record) {
  int64_t count = 0;
  for (size_t i = 0; i < fields.size(); ++i) count += fields[i]->size(record[i]);
  return count;
}

}  // namespace grader::input
