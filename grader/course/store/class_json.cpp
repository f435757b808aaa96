#include "grader/course/store/class_json.h"

#include <nlohmann/json.hpp>
#include <stdexcept>

#include "grader/base/error.h"
#include "grader/base/hash.h"
#include "grader/check/findings_json.h"
#include "grader/check/json_fields.h"
#include "grader/course/intake/platforms/worksheet.h"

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

static void fields(auto& io, Is<AnswerShare> auto& each) {
  io("answer", each.answer);
  io("share", each.share);
}

static void fields(auto& io, Is<ManualPart> auto& part) {
  io("name", part.name);
  io("max_score", part.max_score);
}

static void fields(auto& io, Is<SimilarGroup> auto& group) {
  io("problem", group.problem);
  io("students", group.students);
}

static void fields(auto& io, Is<LineComment> auto& comment) {
  io("file", comment.file);
  io("line", comment.line);
  io("text", comment.text);
}

static void fields(auto& io, Is<GradedProblem> auto& problem) {
  io("id", problem.id);
  io("title", problem.title);
  io("max_score", problem.max_score);
  io("groups", problem.groups);
  io.optional("left_out", problem.left_out);
  io.optional("cases", problem.cases);
  io.optional("trivial", problem.trivial);
  io.optional("light_outcomes", problem.light_outcomes);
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

static void fields(auto& io, Is<Timing> auto& timing) {
  io("handed_in", timing.handed_in);
  io("late_by", timing.late_by);
  io("marked_late", timing.marked_late);
  io("own_deadline", timing.own_deadline);
  io("due", timing.due);
  io("due_is_override", timing.due_is_override);
  io("has_unread_deadline", timing.has_unread_deadline);
}

static void fields(auto& io, Is<Choice> auto& choice) {
  io("text", choice.meaning);
  io("row", choice.row);
}

static void fields(auto& io, Is<Doubt> auto& doubt) {
  io("id", doubt.id);
  io("text", doubt.text);
  io("choices", doubt.choices);
}

static void fields(auto& io, Is<ProblemResult> auto& result) {
  io.named("provisional_status", result.status, kStatusNames);
  io("score", result.score);
  io.optional("provisional_score", result.provisional_score);
  io.optional("doubts", result.doubts);
  io.optional("settled_doubts", result.settled_doubts);
  io("groups", result.groups);
  io.optional("program_hash", result.program_hash);
  io("remarks", result.remarks);
  io("failed_beyond_suite", result.failed_beyond_suite);
  io.optional("failed_cases", result.failed_cases);
  io.optional("case_verdicts", result.case_verdicts);
  io.optional("graded_files", result.sources);
  io.optional("comments", result.comments);
  io.optional("near_misses", result.near_misses);
  io.optional("handed_in", result.handed_in);
  io.optional("marked_late", result.timing.marked_late);
  io.optional("work", result.work);
  io.optional("timing", result.timing);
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
  io.optional("provisional_score", result.provisional_total);
  io.optional("manual", result.manual);
  io.optional("awaited", result.awaited);
  io.optional("hand_ins", result.hand_ins);
}

// Each student's results on the problems stand apart, in `students`.
static void fields(auto& io, Is<ClassResults> auto& results) {
  io("title", results.title);
  io("problems", results.problems);
  io("totals", results.students);
  io.optional("manual", results.manual_parts);
  io.optional("similar", results.similar);
  io.nested("run", [&](auto&& run) {
    run("shard", results.shard);
    run("shards", results.shards);
    run("class_size", results.class_size);
    run("fingerprints", results.fingerprints);
    run.named("reveal", results.reveal, kRevealLevels);
    run.optional("shows_hidden_cases", results.shows_hidden_cases);
    run.named("lang", results.locale, {"en", "ko"});
    run("moodle_worksheet", results.worksheet);
    run.optional("moodle_scale", results.scale);
    run.optional("canvas_column", results.canvas);
    run.optional("late_rule", results.late_rule);
    run.optional("penalties", results.penalties);
    run.optional("starter_code", results.starter_code);
    run.optional("choices_graded", results.choices_graded);
  });
}

namespace {

using nlohmann::json;

constexpr int kClassFormat = 1;
constexpr int kCacheFormat = 4;
constexpr const char* kHeld = "held";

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
  object["status"] = result.is_held() ? json(kHeld) : object["provisional_status"];
  if (!result.is_held()) object.erase("provisional_status");
  object["name"] = student.name;
  object["max_score"] = in_hundredths(problem.max_score);
  return object;
}

// An object of `students` as this release writes it, but with a provisional status whether or not
// it is held. Earlier ones called a held mark "unmatched", and did not tell hidden cases apart.
json in_present_form(json stored) {
  if (stored.at("status") == "unmatched") {
    const Doubt doubt{"whose-work",
                      phrase("Work under a matching name may be this student's."),
                      {{phrase("There is none"), {{"score", "0"}}}}};
    stored.update({{"provisional_status", "absent"},
                   {"provisional_score", 0},
                   {"unadjusted_score", 0},
                   {"doubts", json::array({check::FieldWriter::write(doubt)})}});
  } else if (stored.at("status") != kHeld) {
    stored["provisional_status"] = stored.at("status");
  }
  for (json& found : stored["counterexamples"]) {
    const bool as_stored =
        found.value("minimal", "") == "budget" || found.value("vouched_by", "") == "stored";
    found.emplace("hidden", as_stored && !found.value("first_seen_in", "").starts_with("sample"));
  }
  return stored;
}

// Results without timings left them to be looked up.
Timing looked_up_timing(const Student& student, const ProblemResult& result,
                        const std::map<std::string, WorksheetEntry>& entries) {
  const bool latest = std::ranges::count(result.remarks, "earlier-hand-in", &Note::id) == 0;
  if (entries.contains(student.moodle_id) && latest) return entries.at(student.moodle_id).timing;
  return timing_of({.platform = student.canvas_id.empty() ? Platform::kNone : Platform::kCanvas,
                    .late = result.timing.marked_late,
                    .time = result.handed_in},
                   nullptr);
}

ClassResults class_in(const json& object, const std::string& origin) {
  const std::string place = origin + ": not results of grade";
  ClassResults results;
  check::FieldReader(object, place, true).read(results);
  require_sound(1 <= results.shard && results.shard <= results.shards, "no such shard");
  const auto entries = worksheet_entries(results.worksheet);
  size_t next = 0;
  for (StudentResult& student : results.students) {
    // The page is written, and later removed, by this name.
    const fs::path page = student.page;
    require_sound(page.parent_path() == "feedback" && page.extension() == ".html",
                  "a page is outside feedback/");
    for (const GradedProblem& problem : results.problems) {
      const json stored = in_present_form(object.at("students").at(next++));
      ProblemResult& result = student.problems.emplace_back();
      check::FieldReader(stored, place, true).read(result);
      if (!stored.contains("timing"))
        result.timing = looked_up_timing(student.student, result, entries);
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
        {{"status", student.is_held() ? kHeld
                    : student.total() ? "graded"
                                      : "judge-error"},
         {"score", check::FieldWriter::write(student.total())},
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
    require_sound(object.at("format") == kCacheFormat, "it is of an older format");
    require_sound(object.at("checksum") == checksum_of(object), "it is damaged");
    CachedResult cached{.findings_key = object.at("key")};
    cached.fix_edits = object.at("fix_edits");
    cached.survival_cases = object.at("survival_cases");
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
