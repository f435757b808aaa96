#include "grader/input/record.h"

namespace grader::input {

Record RecordReader::block(const Fields& fields) {
  Record record(fields.size());
  for (size_t i = 0; i < fields.size(); ++i) {
    const Field& field = *fields[i];
    const Interval lengths = field.possible_lengths(*this);
    if (lengths.empty())
      fail(field, next_place(), "the earlier values leave it no possible length");
    record[i].ceiling = field.bounds(*this).high;
    field.read(*this, lengths, record[i]);
    if (field.ends_line) end_line(field);
  }
  return record;
}

std::string_view RecordReader::take(const Field& field, std::string_view wanted) {
  if (at_line_end())
    fail(field, last_end(), "expected {}, but the {} ends", wanted, at_end() ? "input" : "line");
  line_started_ = true;
  return tokens_[next_++];
}

void RecordReader::end_line(const Field& field) {
  if (line_started_ && !at_line_end())
    fail(next_place(), "the line should end here, after " + field.name);
  line_started_ = false;
}

void RecordReader::fail(const char* place, const std::string& cause) const {
  const std::string_view before(text_.data(), place);
  throw UsageError(fmt::format("{}:{}:{}: {}", origin_, std::ranges::count(before, '\n') + 1,
                               before.size() - before.rfind('\n'), printable(cause)));
}

Record read_record(const Description& description, std::string_view text,
                   const std::string& origin) {
  RecordReader in(description.slots, text, origin);
  Record record = in.block(description.fields);
  if (!in.at_end()) in.fail(in.next_place(), "the input should have ended here");
  return record;
}

void write_block(const Fields& fields, const Record& record, std::string& text) {
  for (size_t i = 0; i < fields.size(); ++i) {
    fields[i]->write(record[i], text);
    if (fields[i]->ends_line && !fields[i]->takes_whole_lines()) text += '\n';
  }
}

std::string write_record(const Description& description, const Record& record) {
  std::string text;
  write_block(description.fields, record, text);
  return text;
}

std::optional<std::string> write_if_valid(const Description& description, const Record& record) {
  try {
    return write_record(description,
                        read_record(description, write_record(description, record), ""));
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
