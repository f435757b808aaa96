#include "grader/check/findings_json.h"

#include <nlohmann/json.hpp>

#include "grader/base/encoding.h"
#include "grader/base/error.h"
#include "grader/base/format_version.h"
#include "grader/base/text.h"
#include "grader/check/json_fields.h"

namespace grader::check {

using nlohmann::json;

static const EnumNames kLookNames{"empty", "solid", "target", "hero", "other"};

static void fields(auto& io, Is<Glyph> auto& glyph) {
  io("symbol", glyph.symbol);
  io("name", glyph.name);
  io.named("look", glyph.look, kLookNames);
}

static void fields(auto& io, Is<Frame> auto& frame) {
  io("caption", frame.caption);
  io("rows", frame.rows);
}

static void fields(auto& io, Is<Replay> auto& replay) {
  io("title", replay.title);
  io("frames", replay.frames);
  io("legend", replay.legend);
}

static void fields(auto& io, Is<judge::Judgement> auto& judgement) {
  io("verdict", judgement.verdict);
  io("expected", judgement.expected);
  io.printed("actual", judgement.output);
  io.printed("stderr", judgement.errors);
  io("kind", judgement.kind);
  io("reason", judgement.reason);
  io.optional("judges_message", judgement.judges_message);
  io.optional("conversation", judgement.conversation);
  io("credit", judgement.credit);
  io("cpu_seconds", judgement.cpu_seconds);
  io("peak_memory_kb", judgement.peak_memory_kb);
  io("fresh", judgement.fresh);
  io("flaky", judgement.flaky);
  io("notes", judgement.notes);
}

static void fields(auto& io, Is<judge::Trial> auto& trial) {
  io("name", trial.test.name);
  io("group", trial.test.group);
  io("input", trial.test.input);
  io("stored_answer", trial.test.answer);
  io("unanswerable", trial.test.unanswerable);
  fields(io, trial.judgement);
}

static void fields(auto& io, Is<explain::Counterexample> auto& found) {
  io("input", found.input);
  fields(io, found.judgement);
  io("size", found.size);
  io.named("minimal", found.minimal, {"proven", "local", "budget"});
  io("first_seen_in", found.first_seen_in);
  io.named("vouched_by", found.vouched_by,
           {"validator", "stored", "user", "generator", "description", "statement", "guess",
            "guess-beyond-samples"});
  io.optional("broken_rules", found.broken_rules);
  io.optional("named_sizes", found.named_sizes);
  io.optional("hidden", found.hidden);
  io("mistakes", found.mistakes);
  io.optional("causes", found.causes);
  io("shared_traits", found.shared_traits);
  io("replays", found.replays);
  io.printed("sanitizer_report", found.sanitizer_report);
}

static void fields(auto& io, Is<explain::Diagnosis> auto& diagnosis) {
  io("id", diagnosis.mistake.id);
  io("explanation", diagnosis.mistake.explanation);
  io("hint", diagnosis.mistake.hint);
  io("inputs_predicted", diagnosis.inputs_predicted);
  io("failures_explained", diagnosis.failures_explained);
}

static void fields(auto& io, Is<explain::Growth::Factor> auto& factor) {
  io("variable", factor.variable);
  io("exponent", factor.exponent);
}

static void fields(auto& io, Is<explain::Growth::Point> auto& point) {
  io("value", point.value);
  io("seconds", point.seconds);
}

static void fields(auto& io, Is<explain::Growth> auto& growth) {
  io.named("kind", growth.kind, {"unknown", "algorithm", "input-output", "endless-loop"});
  io("variable", growth.variable);
  io("exponent", growth.exponent);
  io("ratio", growth.ratio);
  io("factors", growth.factors);
  io("points", growth.points);
  io("seconds_at_limit", growth.seconds_at_limit);
  io("limit", growth.limit);
  io("lines", growth.lines);
  io("share", growth.share);
}

static void fields(auto& io, Is<source::LineChange> auto& change) {
  io("line", change.line);
  io("removed", change.removed);
  io("added", change.added);
}

static void fields(auto& io, Is<repair::Fix> auto& fix) {
  io.exact("patch", fix.patch);
  io("lines", fix.lines);
  io("changes", fix.changes);
  io("kinds", fix.kinds);
  io("cases_passed", fix.cases_passed);
  io("searched", fix.searched);
  io.optional("still_slow", fix.still_slow);
}

static void fields(auto& io, Is<repair::SuspectLine> auto& suspect) {
  io("line", suspect.line);
  io.named("reason", suspect.reason, {"edit-mends-most", "only-failures-run"});
  io("failures", suspect.failures);
  io("of", suspect.of);
  io.optional("changes", suspect.changes);
}

static void fields(auto& io, Is<judge::Tally> auto& tally) {
  io("passed", tally.passed);
  io("run", tally.run);
  io("total", tally.total);
  io("unchecked", tally.unchecked);
}

static void fields(auto& io, Is<sandbox::Limits> auto& limits) {
  io("cpu_seconds", limits.cpu_seconds);
  io("memory_mb", limits.memory_mb);
  io("output_mb", limits.output_mb);
}

static void fields(auto& io, Is<GroupScoring> auto& group) {
  io("name", group.name);
  io("weight", group.weight);
  io.named("rule", group.rule, {"all-or-nothing", "proportional", "lowest"});
  io("requires", group.requires_groups);
  io("stops_at_failure", group.stops_at_failure);
}

static void fields(auto& io, Is<ProblemInfo> auto& problem) {
  io("title", problem.title);
  io("input_noun", problem.input_noun);
  io("size_noun", problem.size_noun);
  io("time_limit", problem.time_limit);
  io("memory_limit_mb", problem.memory_limit_mb);
  io("output_limit_mb", problem.output_limit_mb);
  io("language_allowances", problem.language_allowances);
  io("scoring", problem.scoring);
  io("fingerprint", problem.fingerprint);
}

static void fields(auto& io, Is<InputRules::Rule> auto& rule) {
  io("text", rule.text);
  io.optional("sentence", rule.sentence);
  io.named("source", rule.source, InputRules::kSourceNames);
}

static void fields(auto& io, Is<Findings> auto& findings) {
  io("problem", findings.problem.id);
  io("problem_details", findings.problem);
  io("submission", findings.submission);
  io("language", findings.language);
  io("limits", findings.limits);
  io("seed", findings.seed);
  io("verdict", findings.verdict);
  io.printed("message", findings.message.english);
  io.optional("message_ko", findings.message.korean);
  io("cases_run", findings.cases_run);
  io("inferred_description", findings.inferred_description);
  io.optional("rules", findings.rules);
  io.optional("unread", findings.unread);
  io.optional("limits_known", findings.limits_known);
  io.optional("distinct_inputs", findings.distinct_inputs);
  io.optional("difference", findings.difference);
  io("largest_size", findings.largest_size);
  io.optional("largest_named_sizes", findings.largest_named_sizes);
  io("largest_number", findings.largest_number);
  io("unreached_lines", findings.unreached_lines);
  io("other_runs", findings.other_runs);
  io("unchecked", findings.unchecked);
  io("first_failure_at", findings.first_failure_at);
  io("samples", findings.samples);
  io.optional("failed_samples", findings.failed_samples);
  io.optional("first_failed_sample", findings.first_failed_sample);
  io.optional("disclosed", findings.disclosed);
  io("suite", findings.suite);
  io("covered_size", findings.covered_size);
  io("seconds", findings.seconds);
  io("interrupted", findings.interrupted);
  io("slowest", findings.slowest);
  io("peak_memory_kb", findings.peak_memory_kb);
  io("replayed", findings.replayed);
  io("counterexamples", findings.counterexamples);
  io("diagnoses", findings.diagnoses);
  io("catalogue_consulted", findings.catalogue_consulted);
  io.optional("growth", findings.growth);
  io("notes", findings.notes);
  io.optional("fixes", findings.fixes);
  io.optional("unfinished_fix", findings.unfinished_fix);
  io.optional("suspect_line", findings.suspect);
  io.optional("edits_tried", findings.edits_tried);
  io.optional("fix_seconds", findings.fix_seconds);
  io.optional("source_text", findings.source_text);
  io.optional("source_file", findings.source_file);
}

static void require_format(const json& object, const std::string& origin, int newest) {
  if (!object.contains("format") || !object.at("format").is_number_integer()) {
    throw UsageError(origin + ": not a file that grader wrote: it has no format number");
  }
  refuse_newer_format(object.at("format"), newest, origin);
}

json findings_to_json(const Findings& findings) {
  json object = FieldWriter::write(findings);
  object["format"] = kReportFormat;
  return object;
}

json counterexample_to_json(const explain::Counterexample& found) {
  return FieldWriter::write(found);
}

Findings findings_from_json(const json& object, const std::string& origin) {
  require_format(object, origin, kReportFormat);
  for (const char* key : {"problem", "verdict"}) {
    if (!object.contains(key)) throw UsageError(fmt::format("{}: {} is missing", origin, key));
  }
  Findings findings;
  FieldReader(object, origin).read(findings);
  return findings;
}

std::string look_name(Glyph::Look look) { return kLookNames.at(static_cast<size_t>(look)); }

std::string json_text(const json& value) {
  return value.dump(2, ' ', false, json::error_handler_t::replace) + "\n";
}

std::string json_error_cause(const std::exception& error) {
  const std::string_view text = error.what();
  return clip(text.substr(text.find(' ') + 1), 200);
}

json parse_versioned_json(std::string_view bytes, const std::string& origin, int newest_format) {
  json object;
  try {
    object = json::parse(decode_text(bytes));
  } catch (const json::exception& error) {
    throw UsageError(origin + ": not JSON: " + json_error_cause(error));
  }
  require_format(object, origin, newest_format);
  return object;
}

}  // namespace grader::check
