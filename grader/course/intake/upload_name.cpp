#include "grader/course/intake/upload_name.h"

#include <algorithm>
#include <regex>

#include "grader/course/intake/file_kinds.h"
#include "grader/course/intake/names.h"

namespace grader::course {
namespace {

std::optional<UploadName> moodle_upload(const std::string& name) {
  // The team of those who are in no group has no number.
  static const std::regex pattern(R"((.*?)(?:_(\d+))?_assignsubmission_[a-z]+(?:_(.*))?)");
  std::smatch parts;
  if (!std::regex_match(name, parts, pattern)) return std::nullopt;
  std::string person = parts[1];
  std::ranges::replace(person, '_', ' ');
  return UploadName{{.name = clean_name(person), .moodle_id = parts[2]}, parts[3]};
}

std::optional<UploadName> blackboard_upload(const std::string& name) {
  static const std::regex pattern(R"(.+_([^_]+)_attempt_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt))");
  std::smatch parts;
  if (!std::regex_match(name, parts, pattern)) return std::nullopt;
  const std::string stamp = parts[2];
  const std::string time = fmt::format("{} {}:{}:{}", stamp.substr(0, 10), stamp.substr(11, 2),
                                       stamp.substr(14, 2), stamp.substr(17));
  return UploadName{{.name = parts[1], .login = parts[1]}, parts[3], stamp, false, time};
}

std::optional<UploadName> canvas_upload(const std::string& name) {
  static const std::regex anonymous(R"((LATE_)?anon_([A-Za-z0-9]+)_(\d+)_(.+))");
  static const std::regex named(R"(([^A-Z .]*?)_(LATE_|late_)?(\d+)_(\d+|text|link)[_.](.+))");
  std::smatch parts;
  const auto upload = [&](size_t part) { return fmt::format("{:0>20}", parts.str(part)); };
  if (std::regex_match(name, parts, anonymous)) {
    return UploadName{{.name = "anon " + parts.str(2)}, parts[4], upload(3), parts[1].matched};
  }
  // In hw_3_20231234_kim.py and kim_2024_1.py, the numbers are the student's own.
  if (!std::regex_match(name, parts, named) || is_impersonal(parts[1])) return std::nullopt;
  const bool typed_in = parts[4] == "text" || parts[4] == "link";
  if (!typed_in && name[parts.position(5) - 1] == '.') return std::nullopt;
  return UploadName{{.name = parts[1], .canvas_id = parts[3]},
                    typed_in ? parts.str(4) + "." + parts.str(5) : parts.str(5),
                    upload(4),
                    parts[2].matched};
}

}  // namespace

std::optional<UploadName> parse_upload_name(const std::string& name) {
  // std::regex recurses on each character, and no platform writes a longer name.
  constexpr size_t kLongestUploadName = 1000;
  if (name.size() > kLongestUploadName || name.find('_') == std::string::npos) return std::nullopt;
  for (const auto parse : {moodle_upload, blackboard_upload, canvas_upload}) {
    if (auto upload = parse(name)) return upload;
  }
  return std::nullopt;
}

}  // namespace grader::course
