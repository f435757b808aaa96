#include "grader/course/store/class_json.h"

#include <nlohmann/json.hpp>
#include <stdexcept>

#include "grader/base/error.h"
#include "grader/base/hash.h"
#include "grader/check/findings_json.h"
#include "grader/check/json_fields.h"

namespace grader::course {

using check::Is;

static void fields(auto& io, Is<GroupResult> auto& group) {
  io("name", group.name);
  io("score", group.score);
  io("max_score", group.max_score);
  io("passed", group.cases.passed);
  io("run", group.cases.run);
  io("total", group.cases.total);
}

static void fields(auto& io, Is<CaseCount> auto& count) {
  io("name", count.name);
  io("programs", count.programs);
  io("failures", count.failures);
  io.optional("group", count.group);
}

static void fields(auto& io, Is<GradedProblem> auto& problem) {
  io("id", problem.id);
  io("title", problem.title);
  io("max_score", problem.max_score);
  io("groups", problem.groups);
  io.optional("left_out", problem.left_out);
  io.optional("cases", problem.cases);
}

static void fields(auto& io, Is<ShownSource> auto& source) {
  io("name", source.name);
  io("text", source.text);
}

static void fields(auto& io, Is<ScaleStep> auto& step) {
  io("word", step.word);
  io("from", step.from);
}

static void fields(auto& io, Is<CanvasColumn> auto& column) {
  io("heading", column.heading);
  io("points", column.points);
  io("marks", column.marks);
  io("fresh", column.fresh);
}

static void fields(auto& io, Is<LateRule> auto& rule) {
  io("deadline", rule.deadline);
  io("penalty", rule.penalty);
  io("per", rule.per);
  io("grace", rule.grace);
  io("most", rule.most);
  io("cutoff", rule.cutoff);
}

static void fields(auto& io, Is<ProblemResult> auto& result) {
  io.named("status", result.status,
           {"graded", "no-code", "refused", "absent", "unmatched", "judge-error"});
  io("score", result.score);
  io("groups", result.groups);
  io.optional("program_hash", result.program_hash);
  io("remarks", result.remarks);
  io("failed_beyond_suite", result.failed_beyond_suite);
  io.optional("failed_cases", result.failed_cases);
  io.optional("case_verdicts", result.case_verdicts);
  io.optional("graded_files", result.sources);
  io.optional("handed_in", result.handed_in);
  io.optional("marked_late", result.marked_late);
  io.optional("adjusted", result.adjusted);
  io.optional("unadjusted_score", result.unadjusted_score);
}

static void fields(auto& io, Is<StudentResult> auto& result) {
  io("position", result.position);
  io("feedback", result.page);
  io("name", result.student.name);
  io("id", result.student.id);
  io("email", result.student.email);
  io("login", result.student.login);
  io("section", result.student.section);
  io("moodle_id", result.student.moodle_id);
  io("canvas_id", result.student.canvas_id);
  io.optional("team", result.student.team);
  io.optional("adjustments", result.adjustments);
  io.optional("adjusted_total", result.adjusted_total);
  io.optional("scored_by_hand", result.scored_by_hand);
}

// Each student's results on the problems stand apart, in `students`.
static void fields(auto& io, Is<ClassResults> auto& results) {
  io("title", results.title);
  io("problems", results.problems);
  io("totals", results.students);
  io.nested("run", [&](auto&& run) {
    run("shard", results.shard);
    run("shards", results.shards);
    run("class_size", results.class_size);
    run("fingerprints", results.fingerprints);
    run.named("reveal", results.reveal, kRevealLevels);
    run.named("lang", results.locale, {"en", "ko"});
    run("moodle_worksheet", results.worksheet);
    run.optional("moodle_scale", results.scale);
    run.optional("canvas_column", results.canvas);
    run.optional("late_rule", results.late_rule);
  });
}

namespace {

using nlohmann::json;

constexpr int kClassFormat = 1;
// Format 1 had no checksum, and may hold verdicts that were the machine's fault.
constexpr int kCacheFormat = 2;

void require_sound(bool condition, const std::string& what) {
  if (!condition) throw std::invalid_argument(what);
}

template <typename Read>
auto read_stored(std::string_view bytes, const std::string& origin, int format, Read read) {
  const json object = check::parse_versioned_json(bytes, origin, format);
  try {
    return read(object);
  } catch (const json::exception& error) {
    throw UsageError(origin + ": not results of grade: " + check::json_error_cause(error));
  } catch (const std::invalid_argument& error) {
    throw UsageError(origin + ": not results of grade: " + error.what());
  }
}

json result_json(const Student& student, const GradedProblem& problem,
                 const ProblemResult& result) {
  json object = result.findings ? check::findings_to_json(*result.findings)
                                : json{{"format", check::kReportFormat},
                                       {"problem", problem.id},
                                       {"submission", nullptr},
                                       {"verdict", nullptr},
                                       {"cases_run", 0},
                                       {"counterexamples", json::array()},
                                       {"fixes", json::array()}};
  object.update(check::FieldWriter::write(result));
  object["name"] = student.name;
  object["max_score"] = in_hundredths(problem.max_score);
  return object;
}

ClassResults class_in(const json& object, const std::string& origin) {
  const std::string place = origin + ": not results of grade";
  ClassResults results;
  check::FieldReader(object, place, true).read(results);
  require_sound(1 <= results.shard && results.shard <= results.shards, "no such shard");
  size_t next = 0;
  for (StudentResult& student : results.students) {
    // The page is written, and later removed, by this name.
    const fs::path page = student.page;
    require_sound(page.parent_path() == "feedback" && page.extension() == ".html",
                  "a page is outside feedback/");
    for (const GradedProblem& problem : results.problems) {
      const json& stored = object.at("students").at(next++);
      ProblemResult& result = student.problems.emplace_back();
      check::FieldReader(stored, place, true).read(result);
      require_sound(result.groups.size() == problem.groups.size(), "a student lacks a group");
      if (result.status == Status::kGraded)
        result.findings = check::findings_from_json(stored, origin);
    }
  }
  return results;
}

std::string compact_text(const json& object) {
  return object.dump(-1, ' ', false, json::error_handler_t::replace);
}

std::string checksum_of(json cached) {
  cached.erase("checksum");
  return content_name(compact_text(cached));
}

}  // namespace

std::string class_as_json(const ClassResults& results) {
  json object = check::FieldWriter::write(results);
  object["format"] = kClassFormat;
  json& students = object["students"] = json::array();
  size_t next = 0;
  for (const StudentResult& student : results.students) {
    object["totals"][next++].update(
        {{"score", check::FieldWriter::write(student.total())},
         {"unadjusted_score", check::FieldWriter::write(student.unadjusted_total())},
         {"max_score", results.max_score()}});
    for (size_t i = 0; i < results.problems.size(); ++i) {
      students.push_back(result_json(student.student, results.problems[i], student.problems[i]));
    }
  }
  return check::json_text(object);
}

ClassResults class_from_json(std::string_view bytes, const std::string& origin) {
  return read_stored(bytes, origin, kClassFormat,
                     [&](const json& object) { return class_in(object, origin); });
}

std::string cached_result_as_json(const CachedResult& cached) {
  json outcomes = json::object();
  for (const auto& [key, outcome] : cached.outcomes) {
    outcomes[key] = {judge::verdict_code(outcome.verdict), outcome.credit, outcome.faults,
                     outcome.signature};
  }
  json object{{"format", kCacheFormat}, {"outcomes", outcomes}, {"key", cached.findings_key}};
  if (cached.findings) object["findings"] = check::findings_to_json(*cached.findings);
  object["fix_edits"] = cached.fix_edits;
  object["survival_cases"] = cached.survival_cases;
  object["checksum"] = checksum_of(object);
  return compact_text(object);
}

CachedResult cached_result_from_json(std::string_view bytes, const std::string& origin) {
  return read_stored(bytes, origin, kCacheFormat, [&](const json& object) {
    require_sound(object.at("checksum") == checksum_of(object), "it is damaged");
    CachedResult cached{.findings_key = object.at("key")};
    cached.fix_edits = object.value("fix_edits", uint64_t{0});
    cached.survival_cases = object.value("survival_cases", uint64_t{0});
    for (const auto& [key, outcome] : object.at("outcomes").items()) {
      const auto verdict = judge::verdict_from_code(outcome.at(0).get<std::string>());
      if (!verdict) throw std::invalid_argument("unknown verdict");
      cached.outcomes[key] = {*verdict, outcome.at(1), outcome.at(2), outcome.at(3)};
    }
    if (object.contains("findings")) {
      cached.findings = check::findings_from_json(object.at("findings"), origin);
    }
    return cached;
  });
}

}  // namespace grader::course
