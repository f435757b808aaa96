#include "grader/course/store/kept_request.h"

#include "grader/check/findings_json.h"
#include "grader/check/json_fields.h"

namespace grader::course {

static void fields(auto& io, check::Is<KeptRequest> auto& request) {
  io("options", request.options);
  io("config_was_named", request.config_was_named);
  io("for_gradescope", request.for_gradescope);
  io("merged", request.merged);
}

namespace {

constexpr int kRequestFormat = 1;

fs::path request_file(const fs::path& results) { return results / "request/request.json"; }

}  // namespace

fs::path KeptRequest::config_copy(const fs::path& results) {
  return results / "request/config.yaml";
}

fs::path KeptRequest::assignment_copy(const fs::path& results) {
  return results / "request/assignment.yaml";
}

std::optional<KeptRequest> KeptRequest::load(const fs::path& results) {
  const fs::path file = request_file(results);
  std::error_code unreadable;
  if (!fs::exists(file, unreadable)) return std::nullopt;
  KeptRequest request;
  std::string assignment;
  std::string config;
  std::string folder;
  try {
    const nlohmann::json object =
        check::parse_versioned_json(read_file(file), file, kRequestFormat);
    const check::FieldReader reader(object, file, true);
    reader.read(request);
    reader("assignment", assignment);
    reader("config", config);
    reader("folder", folder);
    if (!assignment.empty()) request.assignment.text = read_file(assignment_copy(results));
    if (!config.empty()) request.config.text = read_file(config_copy(results));
  } catch (const UsageError& error) {
    throw UsageError(std::string(error.what()) +
                     "; remove that folder, and give all the options again");
  }
  const fs::path here = fs::weakly_canonical(fs::absolute(results));
  const auto moved = [&](const std::string& value) -> std::string {
    if (!value.starts_with('/')) return value;
    const fs::path beside = (here / fs::path(value).lexically_relative(folder)).lexically_normal();
    return fs::exists(beside, unreadable) ? beside.string() : value;
  };
  request.assignment.path = moved(assignment);
  request.config.path = moved(config);
  for (auto& [name, values] : request.options)
    std::ranges::transform(values, values.begin(), moved);
  return request;
}

void KeptRequest::save(const fs::path& results) const {
  nlohmann::json object = check::FieldWriter::write(*this);
  object.update({{"format", kRequestFormat},
                 {"folder", fs::weakly_canonical(fs::absolute(results)).string()},
                 {"assignment", assignment.path.string()},
                 {"config", config.path.string()}});
  if (!assignment.path.empty()) write_file(assignment_copy(results), assignment.text);
  if (!config.path.empty()) write_file(config_copy(results), config.text);
  write_file(request_file(results), check::json_text(object));
  if (assignment.path.empty()) fs::remove(assignment_copy(results));
  if (config.path.empty()) fs::remove(config_copy(results));
}

}  // namespace grader::course
