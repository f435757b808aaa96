#include <algorithm>
#include <regex>

#include "grader/base/text.h"
#include "grader/course/intake/file_kinds.h"
#include "grader/course/intake/platforms/uploads.h"
#include "grader/course/intake/sender_name.h"

namespace grader::course {
namespace {

// NAME[_LATE]_USER_FILE_ORIGINAL, where NAME is a person's or a group's.
std::optional<Upload> in_canvas_form(const std::string& name) {
  static const std::regex anonymous(R"((LATE_)?anon_([A-Za-z0-9]+)_(\d+)_(.+))");
  static const std::regex named(R"(([^A-Z .]*?)_(LATE_|late_)?(\d+)_(\d+|text|link)[_.](.+))");
  std::smatch parts;
  const auto order = [&](size_t part) { return fmt::format("{:0>20}", parts.str(part)); };
  if (std::regex_match(name, parts, anonymous)) {
    return Upload{
        Platform::kCanvas, {.name = "anon " + parts.str(2)}, parts[4], order(3), parts[1].matched};
  }
  if (!std::regex_match(name, parts, named)) return std::nullopt;
  const bool typed_in = parts[4] == "text" || parts[4] == "link";
  if (!typed_in && name[parts.position(5) - 1] == '.') return std::nullopt;
  return Upload{Platform::kCanvas,
                {.name = parts[1], .canvas_id = parts[3]},
                typed_in ? parts.str(4) + "." + parts.str(5) : parts.str(5),
                typed_in ? "" : order(4),
                parts[2].matched};
}

}  // namespace

// In hw_3_20231234_kim.py the numbers are the student's own, while lab1_101_9001_a.py is from the
// group "Lab 1". Canvas gives each name one id, and each id one name.
Uploads canvas_uploads(const std::vector<std::string>& names, const std::vector<Student>& known) {
  std::set<std::string> canvas_ids;
  std::set<std::string> school_ids;
  for (const Student& student : known) {
    if (!student.canvas_id.empty()) canvas_ids.insert(student.canvas_id);
    if (!student.id.empty()) school_ids.insert(number_key(student.id));
  }
  Uploads uploads;
  std::map<std::string, std::set<std::string>> ids_of_name;
  std::map<std::string, std::set<std::string>> names_of_id;
  for (const std::string& name : names) {
    const std::optional<Upload> upload = in_canvas_form(name);
    if (!upload) continue;
    uploads[name] = *upload;
    ids_of_name[upload->student.name].insert(upload->student.canvas_id);
    names_of_id[upload->student.canvas_id].insert(upload->student.name);
  }
  std::erase_if(uploads, [&](const auto& entry) {
    const Upload& upload = entry.second;
    const Student& sender = upload.student;
    if (sender.canvas_id.empty() || upload.late || canvas_ids.contains(sender.canvas_id))
      return false;
    if (school_ids.contains(number_key(upload.order))) return true;
    const bool in_order = names_of_id.size() > 1 && ids_of_name[sender.name].size() == 1 &&
                          names_of_id[sender.canvas_id].size() == 1;
    return is_impersonal(sender.name) && !in_order;
  });
  return uploads;
}

// It adds a number before the extension, and from the eighth upload on a UUID.
fs::path name_before_canvas(const fs::path& name) {
  static const std::regex renamed(
      R"((.+?)(?:-\d{1,2}|-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})+((?:\.\w+)+))");
  const std::string own = name.filename();
  std::smatch parts;
  if (!std::regex_match(own, parts, renamed)) return {};
  return name.parent_path() / (parts.str(1) + parts.str(2));
}

}  // namespace grader::course
