#include "grader/course/store/review_log.h"

#include <fmt/chrono.h>

#include "grader/check/findings_json.h"
#include "grader/check/json_fields.h"

namespace grader::course {

static void fields(auto& io, check::Is<LoggedChange> auto& change) {
  io("time", change.time);
  io("student", change.place.student);
  io("problem", change.place.problem);
  io("column", change.place.column);
  io("at", change.place.at);
  io("before", change.before);
  io("after", change.after);
}

namespace {

constexpr int kLogFormat = 1;
constexpr const char* kLogFile = "review.jsonl";

}  // namespace

std::vector<LoggedChange> read_review_log(const fs::path& results) {
  const fs::path file = results / kLogFile;
  const std::string text = fs::exists(file) ? read_file(file) : "";
  std::vector<LoggedChange> changes;
  for (const std::string_view line : split_lines(text)) {
    if (!nlohmann::json::accept(line)) continue;
    const nlohmann::json object = check::parse_versioned_json(line, file, kLogFormat);
    check::FieldReader(object, file, true).read(changes.emplace_back());
  }
  return changes;
}

void add_to_review_log(const fs::path& results, const std::vector<LoggedChange>& changes) {
  const fs::path file = results / kLogFile;
  std::string text = fs::exists(file) ? read_file(file) : "";
  if (!text.empty() && !text.ends_with('\n')) text += '\n';
  for (LoggedChange change : changes) {
    change.time = fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr)));
    nlohmann::json object = check::FieldWriter::write(change);
    object["format"] = kLogFormat;
    text += object.dump() + "\n";
  }
  write_file(file, text);
  flush_to_disk(file);
}

}  // namespace grader::course
