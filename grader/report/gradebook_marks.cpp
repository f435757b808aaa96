#include "grader/report/gradebook_marks.h"

#include <algorithm>

#include "grader/base/text.h"

namespace grader::report {

std::optional<double> gradebook_number(std::string_view cell) {
  cell = trim(cell);
  const size_t point = cell.find_last_of(".,");
  std::string number(cell.substr(0, point));
  std::erase_if(number, [](char c) { return c == '.' || c == ','; });
  if (point != std::string_view::npos) number.append(".").append(cell.substr(point + 1));
  return parse_number(number);
}

bool has_real_score(const course::StudentResult& student) {
  const auto graded = [](const auto& result) { return result.status == course::Status::kGraded; };
  return student.total() &&
         (student.scored_by_hand || std::ranges::any_of(student.problems, graded));
}

std::string MarkKeeper::settle(const course::StudentResult& student, const std::string& there,
                               const std::string& ours) {
  if (trim(there).empty()) return ours;
  const std::optional<double> number = gradebook_number(there);
  if (there == ours || (number && number == gradebook_number(ours))) return ours;
  const bool excused = lower_case(there) == "ex" || lower_case(there) == "excused";
  if (!has_real_score(student) || (excused && !student.scored_by_hand)) {
    kept_.push_back(fmt::format("{} ({})", student.student.name, there));
    return there;
  }
  if (there != "N/A")
    replaced_.push_back(fmt::format("{} ({} → {})", student.student.name, there, ours));
  return ours;
}

std::vector<Phrase> MarkKeeper::warnings(const std::string& file) const {
  constexpr size_t kLongestList = 600;
  std::vector<Phrase> all;
  if (!kept_.empty()) {
    all.push_back(phrase("{0} keeps these marks of the gradebook: {1}.", file,
                         clip(join(kept_, ", "), kLongestList)));
  }
  if (!replaced_.empty()) {
    all.push_back(phrase("{0} replaces these marks of the gradebook: {1}.", file,
                         clip(join(replaced_, ", "), kLongestList)));
  }
  return all;
}

}  // namespace grader::report
