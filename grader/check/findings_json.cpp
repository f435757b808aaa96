#include "grader/check/findings_json.h"

#include <concepts>
#include <nlohmann/json.hpp>

#include "grader/base/encoding.h"
#include "grader/base/error.h"
#include "grader/base/format_version.h"
#include "grader/base/text.h"

namespace grader {
namespace {

using nlohmann::json;

constexpr size_t kLongestPrintedText = 16 << 10;

// The names of an enumeration's values, in their order.
std::vector<std::string> names_of(Minimality /*value*/) { return {"proven", "local", "budget"}; }
std::vector<std::string> names_of(Glyph::Look /*value*/) {
  return {"empty", "solid", "target", "hero", "other"};
}
std::vector<std::string> names_of(GroupScoring::Rule /*value*/) {
  return {"all-or-nothing", "proportional", "lowest"};
}

// Each type's fields are listed once, for both FieldWriter and FieldReader.
template <typename Value, typename Type>
concept Is = std::same_as<std::remove_const_t<Value>, Type>;

void fields(auto& io, Is<Phrase> auto& words) {
  io("en", words.english);
  io("ko", words.korean);
}

void fields(auto& io, Is<Note> auto& note) {
  io("id", note.id);
  io("text", note.text);
}

void fields(auto& io, Is<Glyph> auto& glyph) {
  io("symbol", glyph.symbol);
  io("name", glyph.name);
  io("look", glyph.look);
}

void fields(auto& io, Is<Frame> auto& frame) {
  io("caption", frame.caption);
  io("rows", frame.rows);
}

void fields(auto& io, Is<Replay> auto& replay) {
  io("title", replay.title);
  io("frames", replay.frames);
  io("legend", replay.legend);
}

void fields(auto& io, Is<Judgement> auto& judgement) {
  io("verdict", judgement.verdict);
  io("expected", judgement.expected);
  io.printed("actual", judgement.output);
  io.printed("stderr", judgement.errors);
  io("kind", judgement.kind);
  io("reason", judgement.reason);
  io("credit", judgement.credit);
  io("cpu_seconds", judgement.cpu_seconds);
  io("peak_memory_kb", judgement.peak_memory_kb);
  io("fresh", judgement.fresh);
  io("flaky", judgement.flaky);
  io("notes", judgement.notes);
}

void fields(auto& io, Is<Trial> auto& trial) {
  io("name", trial.test.name);
  io("group", trial.test.group);
  io("input", trial.test.input);
  io("stored_answer", trial.test.answer);
  io("unanswerable", trial.test.unanswerable);
  fields(io, trial.judgement);
}

void fields(auto& io, Is<Counterexample> auto& found) {
  io("input", found.input);
  fields(io, found.judgement);
  io("size", found.size);
  io("minimal", found.minimal);
  io("first_seen_in", found.first_seen_in);
  io("mistakes", found.mistakes);
  io("shared_traits", found.shared_traits);
  io("replays", found.replays);
  io.printed("sanitizer_report", found.sanitizer_report);
}

void fields(auto& io, Is<Diagnosis> auto& diagnosis) {
  io("id", diagnosis.mistake.id);
  io("explanation", diagnosis.mistake.explanation);
  io("hint", diagnosis.mistake.hint);
  io("inputs_predicted", diagnosis.inputs_predicted);
  io("failures_explained", diagnosis.failures_explained);
}

void fields(auto& io, Is<Tally> auto& tally) {
  io("passed", tally.passed);
  io("run", tally.run);
  io("total", tally.total);
  io("unchecked", tally.unchecked);
}

void fields(auto& io, Is<Limits> auto& limits) {
  io("cpu_seconds", limits.cpu_seconds);
  io("memory_mb", limits.memory_mb);
  io("output_mb", limits.output_mb);
}

void fields(auto& io, Is<GroupScoring> auto& group) {
  io("name", group.name);
  io("weight", group.weight);
  io("rule", group.rule);
  io("requires", group.requires_groups);
  io("stops_at_failure", group.stops_at_failure);
}

void fields(auto& io, Is<ProblemInfo> auto& problem) {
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

void fields(auto& io, Is<Findings> auto& findings) {
  io("problem", findings.problem.id);
  io("problem_details", findings.problem);
  io("submission", findings.submission);
  io("language", findings.language);
  io("limits", findings.limits);
  io("seed", findings.seed);
  io("verdict", findings.verdict);
  io.printed("message", findings.message);
  io("cases_run", findings.cases_run);
  io("other_runs", findings.other_runs);
  io("unchecked", findings.unchecked);
  io("first_failure_at", findings.first_failure_at);
  io("samples", findings.samples);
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
  io("notes", findings.notes);
}

class FieldWriter {
 public:
  void operator()(const char* key, const auto& value) { object_[key] = write(value); }
  void printed(const char* key, const std::string& text) {
    object_[key] = valid_utf8(clip(text, kLongestPrintedText));
  }

  static json write(const std::string& text) { return valid_utf8(text); }
  static json write(char symbol) { return write(std::string(1, symbol)); }
  static json write(Verdict verdict) { return verdict_code(verdict); }

  template <typename Value>
  static json write(const std::optional<Value>& value) {
    return value ? write(*value) : json();
  }

  template <typename Value>
  static json write(const std::vector<Value>& values) {
    json list = json::array();
    for (const Value& value : values) list.push_back(write(value));
    return list;
  }

  template <typename Value>
  static json write(const Value& value) {
    if constexpr (std::is_arithmetic_v<Value>) {
      return value;
    } else if constexpr (std::is_enum_v<Value>) {
      return names_of(value).at(static_cast<size_t>(value));
    } else {
      FieldWriter writer;
      fields(writer, value);
      return std::move(writer.object_);
    }
  }

 private:
  json object_ = json::object();
};

// Reads one JSON value, knowing its place for messages. An absent field keeps its default.
class FieldReader {
 public:
  FieldReader(const json& value, std::string place) : value_(value), place_(std::move(place)) {}

  void operator()(const char* key, auto& target) const {
    if (value_.contains(key)) FieldReader(value_.at(key), place_ + ": " + key).read(target);
  }
  void printed(const char* key, std::string& text) const { (*this)(key, text); }

  void read(std::string& target) const { target = text(); }
  void read(char& symbol) const { symbol = text()[0]; }
  void read(Verdict& target) const {
    const auto verdict = verdict_from_code(text());
    if (!verdict) refuse("a verdict");
    target = *verdict;
  }

  template <typename Value>
  void read(std::optional<Value>& target) const {
    if (!value_.is_null()) read(target.emplace());
  }

  template <typename Value>
  void read(std::vector<Value>& target) const {
    if (!value_.is_array()) refuse("a list");
    for (const json& item : value_) FieldReader(item, place_).read(target.emplace_back());
  }

  template <typename Value>
  void read(Value& target) const {
    if constexpr (std::is_same_v<Value, bool>) {
      if (!value_.is_boolean()) refuse("true or false");
      value_.get_to(target);
    } else if constexpr (std::is_arithmetic_v<Value>) {
      if (!value_.is_number()) refuse("a number");
      value_.get_to(target);
    } else if constexpr (std::is_enum_v<Value>) {
      const std::vector<std::string> names = names_of(target);
      const auto name = std::find(names.begin(), names.end(), text());
      if (name == names.end()) refuse("one of " + join(names, ", "));
      target = static_cast<Value>(name - names.begin());
    } else {
      if (!value_.is_object()) refuse("an object");
      fields(*this, target);
    }
  }

 private:
  const std::string& text() const {
    if (!value_.is_string()) refuse("a string");
    return value_.get_ref<const std::string&>();
  }

  [[noreturn]] void refuse(const std::string& wanted) const {
    throw UsageError(place_ + ": expected " + wanted);
  }

  const json& value_;
  std::string place_;
};

void require_format(const json& object, const std::string& origin, int newest) {
  if (!object.contains("format") || !object.at("format").is_number_integer()) {
    throw UsageError(origin + ": not a file that grader wrote: it has no format number");
  }
  refuse_newer_format(object.at("format"), newest, origin);
}

}  // namespace

json findings_to_json(const Findings& findings) {
  json object = FieldWriter::write(findings);
  object["format"] = kReportFormat;
  return object;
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

std::string look_name(Glyph::Look look) { return FieldWriter::write(look); }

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

}  // namespace grader
