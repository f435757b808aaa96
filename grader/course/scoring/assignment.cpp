#include "grader/course/scoring/assignment.h"

#include <fmt/core.h>

#include "grader/base/format_version.h"
#include "grader/base/text.h"
#include "grader/course/intake/adjustments_file.h"
#include "grader/course/intake/names.h"

namespace grader::course {
namespace {

constexpr double kMostPoints = 1e9;

// "30%" means the same as 30.
double weight_in(const Yaml& value) {
  const std::string_view text = value.text();
  if (text.ends_with('%')) {
    const auto percent = parse_number(trim(text.substr(0, text.size() - 1)));
    if (percent && *percent >= 0 && *percent <= 100) return *percent;
  }
  return value.number(0, kMostPoints);
}

// `details` is a weight, a map of settings, or null. The weight goes in Part::points.
Assignment::Part part_with(const std::string& problem, const Yaml& details) {
  Assignment::Part part{.problem = problem};
  if (details.is_scalar()) {
    part.points = weight_in(details);
    return part;
  }
  details.allow_keys({"problem", "weight", "files"});
  if (const Yaml* weight = details.find("weight")) part.points = weight_in(*weight);
  if (const Yaml* files = details.find("files")) {
    part.files = files->is_scalar() ? std::vector{files->text()} : files->texts();
  }
  return part;
}

Assignment::Part listed_part(const Yaml& item) {
  if (item.is_scalar()) return {.problem = item.text()};
  if (item.entries().size() == 1 && item.find("problem") == nullptr &&
      suggestion(item.entries()[0].key(), {"problem"}).empty()) {
    return part_with(item.entries()[0].key(), item.entries()[0]);
  }
  item.allow_keys({"problem", "weight", "files"});
  return part_with(item.at("problem").text(), item);
}

std::vector<Assignment::Part> parts_in(const Yaml& problems) {
  std::vector<Assignment::Part> parts;
  if (problems.is_map()) {
    for (const Yaml& entry : problems.entries()) parts.push_back(part_with(entry.key(), entry));
  } else if (problems.is_scalar()) {
    parts.push_back(listed_part(problems));
  } else {
    for (const Yaml& item : problems.items()) parts.push_back(listed_part(item));
  }
  if (parts.empty()) problems.fail("list at least one problem");
  return parts;
}

void share_out(double max_score, std::vector<Assignment::Part>& parts, const Yaml& place) {
  double sum = 0;
  for (const Assignment::Part& part : parts) {
    if (part.points.has_value() != parts[0].points.has_value()) {
      place.fail(fmt::format("{} has no weight; give one to every problem or to none",
                             (part.points ? parts[0] : part).problem));
    }
    sum += part.points.value_or(1);
  }
  if (sum == 0) place.fail("every weight is 0");
  for (Assignment::Part& part : parts) part.points = max_score * part.points.value_or(1) / sum;
}

std::vector<ManualPart> manual_parts_in(const Yaml& manual) {
  std::vector<ManualPart> parts;
  std::vector<std::string> columns = kAdjustmentColumns;
  for (const Yaml& entry : manual.entries()) {
    const std::string name = clean_name(entry.key());
    if (name.empty() || contains(columns, lower_case(name)))
      entry.fail("the adjustments have such a column already; give the part another name");
    columns.push_back(lower_case(name));
    parts.push_back({name, entry.number(0.01, kMostPoints)});
  }
  return parts;
}

}  // namespace

Assignment read_assignment(const Yaml& file, const fs::path& folder, double max_score) {
  refuse_newer_format(file);
  file.allow_keys({"format", "title", "max_score", "problems", "deadline", "late", "scale",
                   "manual", "starter"});
  Assignment assignment{.parts = parts_in(file.at("problems"))};
  if (const Yaml* title = file.find("title")) assignment.title = clean_name(title->text());
  if (const Yaml* own = file.find("max_score")) max_score = own->number(0.01, kMostPoints);
  assignment.late_rule = read_late_rule(file);
  if (const Yaml* scale = file.find("scale")) {
    for (const Yaml& step : scale->entries())
      assignment.scale.push_back({step.key(), percentage_in(step)});
  }
  if (const Yaml* manual = file.find("manual")) assignment.manual_parts = manual_parts_in(*manual);
  if (const Yaml* starter = file.find("starter")) {
    for (const std::string& name :
         starter->is_scalar() ? std::vector{starter->text()} : starter->texts())
      assignment.starter_files.push_back(folder / name);
  }
  share_out(max_score, assignment.parts, file.at("problems"));
  for (Assignment::Part& part : assignment.parts) {
    // A bare number is a built-in problem, even beside a folder of that name.
    std::error_code ignored;
    if (!parse_integer(part.problem) && fs::is_directory(folder / part.problem, ignored)) {
      part.problem = folder / part.problem;
    }
  }
  return assignment;
}

}  // namespace grader::course
