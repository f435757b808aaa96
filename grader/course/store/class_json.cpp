#include "grader/course/store/class_json.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "grader/base/error.h"
#include "grader/base/hash.h"
#include "grader/check/findings_json.h"

namespace grader {
namespace {

using nlohmann::json;

constexpr int kClassFormat = 1;
// Format 1 had no checksum, and may hold verdicts that were the machine's fault.
constexpr int kCacheFormat = 2;

const std::vector<std::string> kStatusNames{"graded", "no-code",   "refused",
                                            "absent", "unmatched", "judge-error"};
const std::vector<std::pair<const char*, std::string Student::*>> kStudentFields{
    {"name", &Student::name},          {"id", &Student::id},
    {"email", &Student::email},        {"login", &Student::login},
    {"section", &Student::section},    {"moodle_id", &Student::moodle_id},
    {"canvas_id", &Student::canvas_id}};

void require_sound(bool condition, const std::string& what) {
  if (!condition) throw std::invalid_argument(what);
}

size_t position_among(const std::vector<std::string>& names, const std::string& name) {
  const auto found = std::ranges::find(names, name);
  require_sound(found != names.end(), "unknown value '" + name + "'");
  return found - names.begin();
}

template <typename Read>
auto read_stored(std::string_view bytes, const std::string& origin, int format, Read read) {
  const json object = parse_versioned_json(bytes, origin, format);
  try {
    return read(object);
  } catch (const json::exception& error) {
    throw UsageError(origin + ": not results of grade: " + json_error_cause(error));
  } catch (const std::invalid_argument& error) {
    throw UsageError(origin + ": not results of grade: " + error.what());
  }
}

json score_json(std::optional<double> score) { return score ? json(*score) : json(); }
json phrase_json(const Phrase& text) { return {{"en", text.english}, {"ko", text.korean}}; }
Phrase phrase_in(const json& text) { return {text.at("en"), text.at("ko")}; }

json groups_json(const std::vector<GroupResult>& groups) {
  json list = json::array();
  for (const GroupResult& group : groups) {
    list.push_back({{"name", group.name},
                    {"score", group.score},
                    {"max_score", group.max_score},
                    {"passed", group.cases.passed},
                    {"run", group.cases.run},
                    {"total", group.cases.total}});
  }
  return list;
}

std::vector<GroupResult> groups_in(const json& list) {
  std::vector<GroupResult> groups;
  for (const json& group : list) {
    groups.push_back({group.at("name"), group.at("score"), group.at("max_score"),
                      Tally{group.at("passed"), group.at("run"), group.at("total")}});
  }
  return groups;
}

json result_json(const Student& student, const GradedProblem& problem,
                 const ProblemResult& result) {
  json object = result.findings
                    ? findings_to_json(*result.findings)
                    : json{{"format", kReportFormat}, {"problem", problem.id},
                           {"submission", nullptr},   {"verdict", nullptr},
                           {"cases_run", 0},          {"counterexamples", json::array()}};
  object["name"] = student.name;
  object["status"] = kStatusNames.at(static_cast<size_t>(result.status));
  object["score"] = score_json(result.score);
  object["max_score"] = in_hundredths(problem.max_score);
  object["groups"] = groups_json(result.groups);
  object["failed_beyond_suite"] = result.failed_beyond_suite;
  object["remarks"] = json::array();
  for (const Note& note : result.remarks) {
    object["remarks"].push_back({{"id", note.id}, {"text", phrase_json(note.text)}});
  }
  return object;
}

ProblemResult result_in(const json& object, const GradedProblem& problem,
                        const std::string& origin) {
  ProblemResult result{
      .status = static_cast<Status>(position_among(kStatusNames, object.at("status"))),
      .groups = groups_in(object.at("groups")),
      .failed_beyond_suite = object.at("failed_beyond_suite")};
  require_sound(result.groups.size() == problem.groups.size(), "a student lacks a group");
  if (!object.at("score").is_null()) result.score = object.at("score").get<double>();
  for (const json& note : object.at("remarks")) {
    result.remarks.push_back({note.at("id"), phrase_in(note.at("text"))});
  }
  if (result.status == Status::kGraded) result.findings = findings_from_json(object, origin);
  return result;
}

json total_json(const StudentResult& student, double max_score) {
  json object{{"score", score_json(student.total())},
              {"max_score", max_score},
              {"position", student.position},
              {"feedback", student.page}};
  for (const auto& [key, field] : kStudentFields) object[key] = student.student.*field;
  return object;
}

StudentResult student_result_in(const json& total) {
  StudentResult student{.position = total.at("position"), .page = total.at("feedback")};
  for (const auto& [key, field] : kStudentFields) student.student.*field = total.at(key);
  // The page is written, and later removed, by this name.
  const fs::path page = student.page;
  require_sound(page.parent_path() == "feedback" && page.extension() == ".html",
                "a page is outside feedback/");
  return student;
}

ClassResults class_in(const json& object, const std::string& origin) {
  const json& run = object.at("run");
  ClassResults results{.title = object.at("title"),
                       .reveal = run.at("reveal"),
                       .locale = run.at("lang") == "ko" ? Locale::kKorean : Locale::kEnglish,
                       .shard = run.at("shard"),
                       .shards = run.at("shards"),
                       .class_size = run.at("class_size")};
  position_among(kRevealLevels, results.reveal);
  require_sound(1 <= results.shard && results.shard <= results.shards, "no such shard");
  run.at("moodle_worksheet").get_to(results.worksheet);
  run.at("fingerprints").get_to(results.fingerprints);
  for (const json& problem : object.at("problems")) {
    results.problems.push_back({problem.at("id"), phrase_in(problem.at("title")),
                                problem.at("max_score"), groups_in(problem.at("groups")),
                                problem.value("left_out", std::vector<std::string>())});
    for (const json& count : problem.value("cases", json::array()))
      results.problems.back().cases.push_back(
          {count.at("name"), count.at("programs"), count.at("failures")});
  }
  size_t next = 0;
  for (const json& total : object.at("totals")) {
    StudentResult& student = results.students.emplace_back(student_result_in(total));
    for (const GradedProblem& problem : results.problems) {
      student.problems.push_back(result_in(object.at("students").at(next++), problem, origin));
    }
  }
  return results;
}

std::string compact_text(const json& object) {
  return object.dump(-1, ' ', false, json::error_handler_t::replace);
}

std::string checksum_of(json record) {
  record.erase("checksum");
  return content_name(compact_text(record));
}

}  // namespace

std::string class_as_json(const ClassResults& results) {
  json problems = json::array();
  for (const GradedProblem& problem : results.problems) {
    json cases = json::array();
    for (const CaseCount& count : problem.cases)
      cases.push_back(
          {{"name", count.name}, {"programs", count.programs}, {"failures", count.failures}});
    problems.push_back({{"id", problem.id},
                        {"title", phrase_json(problem.title)},
                        {"max_score", problem.max_score},
                        {"groups", groups_json(problem.groups)},
                        {"left_out", problem.left_out},
                        {"cases", cases}});
  }
  json students = json::array();
  json totals = json::array();
  for (const StudentResult& student : results.students) {
    totals.push_back(total_json(student, results.max_score()));
    for (size_t i = 0; i < results.problems.size(); ++i) {
      students.push_back(result_json(student.student, results.problems[i], student.problems[i]));
    }
  }
  return json_text({{"format", kClassFormat},
                    {"title", results.title},
                    {"problems", problems},
                    {"students", std::move(students)},
                    {"totals", std::move(totals)},
                    {"run",
                     {{"shard", results.shard},
                      {"shards", results.shards},
                      {"class_size", results.class_size},
                      {"fingerprints", results.fingerprints},
                      {"reveal", results.reveal},
                      {"lang", results.locale == Locale::kKorean ? "ko" : "en"},
                      {"moodle_worksheet", results.worksheet}}}});
}

ClassResults class_from_json(std::string_view bytes, const std::string& origin) {
  return read_stored(bytes, origin, kClassFormat,
                     [&](const json& object) { return class_in(object, origin); });
}

std::string cached_result_as_json(const CachedResult& record) {
  json outcomes = json::object();
  for (const auto& [key, outcome] : record.outcomes) {
    outcomes[key] = {verdict_code(outcome.verdict), outcome.credit, outcome.faults,
                     outcome.signature};
  }
  json object{{"format", kCacheFormat}, {"outcomes", outcomes}, {"key", record.findings_key}};
  if (record.findings) object["findings"] = findings_to_json(*record.findings);
  object["checksum"] = checksum_of(object);
  return compact_text(object);
}

CachedResult cached_result_from_json(std::string_view bytes, const std::string& origin) {
  return read_stored(bytes, origin, kCacheFormat, [&](const json& object) {
    require_sound(object.at("checksum") == checksum_of(object), "it is damaged");
    CachedResult record{.findings_key = object.at("key")};
    for (const auto& [key, outcome] : object.at("outcomes").items()) {
      const auto verdict = verdict_from_code(outcome.at(0).get<std::string>());
      if (!verdict) throw std::invalid_argument("unknown verdict");
      record.outcomes[key] = {*verdict, outcome.at(1), outcome.at(2), outcome.at(3)};
    }
    if (object.contains("findings")) {
      record.findings = findings_from_json(object.at("findings"), origin);
    }
    return record;
  });
}

}  // namespace grader
