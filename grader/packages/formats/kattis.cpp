#include "grader/packages/formats/kattis.h"

#include <algorithm>
#include <cmath>

#include "grader/base/encoding.h"
#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/packages/formats/format.h"

namespace grader::packages {
namespace {

constexpr const char* kDomjudgeFile = "domjudge-problem.ini";

Phrase title_in(const Yaml& name) {
  if (!name.is_map()) return {name.text()};
  Phrase title;
  for (const Yaml& entry : name.entries()) {
    if (title.english.empty() || entry.key() == "en") title.english = entry.text();
    if (entry.key() == "ko") title.korean = entry.text();
  }
  return title;
}

double number_or(const Yaml* map, std::string_view key, double otherwise) {
  const Yaml* entry = map == nullptr ? nullptr : map->find(key);
  return entry == nullptr ? otherwise : entry->number(0.001, 1 << 20);
}

// A value in DOMjudge's domjudge-problem.ini, or empty.
std::string domjudge_setting(const fs::path& file, std::string_view key) {
  const std::string text = fs::exists(file) ? decode_text(read_file(file)) : "";
  std::string_view found;
  for (const std::string_view line : split_lines(text)) {
    const size_t equals = line.find('=');
    if (equals == std::string_view::npos || lower_case(trim(line.substr(0, equals))) != key)
      continue;
    found = trim(line.substr(equals + 1));
    const bool quoted = found.starts_with('"') || found.starts_with('\'');
    found = quoted ? found.substr(1, found.find(found[0], 1) - 1)
                   : trim(found.substr(0, found.find(';')));
  }
  return std::string(found);
}

// Where problem.yaml has no place for the limit, DOMjudge's packages keep it in one of two files.
std::optional<double> stated_time_limit(const KattisPackage& package, const Yaml* limits) {
  if (const double seconds = number_or(limits, "time_limit", 0); seconds > 0) return seconds;
  const fs::path file = package.folder / ".timelimit";
  if (fs::exists(file)) return Yaml::load(file).number(0.001, 3600);
  const std::string seconds = domjudge_setting(package.folder / kDomjudgeFile, "timelimit");
  if (seconds.empty()) return std::nullopt;
  try {
    return number_value(seconds, 0.001, 3600);
  } catch (const UsageError& error) {
    throw UsageError(
        fmt::format("{}: timelimit: {}", (package.folder / kDomjudgeFile).string(), error.what()));
  }
}

// A limit that the jury's own answer breaks would fail every right program.
void make_room_for_answers(ProblemSpec& spec) {
  ProblemInfo& info = spec.info;
  const auto bytes = [](const StoredCase& stored) {
    return stored.answer.empty() ? 0 : static_cast<int64_t>(fs::file_size(stored.answer));
  };
  const StoredCase& longest = *std::ranges::max_element(spec.stored, {}, bytes);
  const int64_t limit = info.output_limit_mb.value();
  if (bytes(longest) <= limit << 20) return;
  info.output_limit_mb = 2 * (bytes(longest) >> 20) + 1;
  info.warnings.push_back(
      fmt::format("{} is longer than the output limit of {} MB, so the limit is raised to {} MB",
                  longest.answer.string(), limit, *info.output_limit_mb));
}

void set_limits(const KattisPackage& package, ProblemSpec& spec) {
  const Yaml* limits = package.settings.find("limits");
  ProblemInfo& info = spec.info;
  info.language_allowances = false;
  info.memory_limit_mb = std::ceil(number_or(limits, "memory", 2048));
  info.output_limit_mb = std::ceil(number_or(limits, "output", 8));
  make_room_for_answers(spec);
  info.time_limit = stated_time_limit(package, limits);
  const Yaml* multipliers = limits == nullptr ? nullptr : limits->find("time_multipliers");
  spec.time_limit_rule = {package.legacy ? number_or(limits, "time_multiplier", 5)
                                         : number_or(multipliers, "ac_to_time_limit", 2),
                          number_or(limits, "time_resolution", 1)};
  spec.reference_time_limit = std::max(5.0, 2 * info.time_limit.value_or(0));
}

bool is_package(const fs::path& folder) {
  std::error_code unreadable;
  if (fs::is_directory(folder / "data/secret", unreadable) ||
      fs::exists(folder / kDomjudgeFile, unreadable))
    return true;
  return kFolderFormat.recognises(folder) &&
         (fs::is_directory(folder / "data/sample") ||
          KattisPackage(folder).settings.find("problem_format_version") != nullptr);
}

std::vector<KnownSubmission> package_submissions(const fs::path& folder,
                                                 const program::Toolchain& toolchain) {
  const KattisPackage package(folder);
  return read_submissions(folder, package.load(folder / "submissions/submissions.yaml"),
                          package.legacy, toolchain);
}

void add_jury(const fs::path& folder, const program::Toolchain& toolchain, ProblemSpec& spec) {
  for (KnownSubmission& accepted :
       runnable_accepted(package_submissions(folder, toolchain), toolchain)) {
    accepted.source.rules = spec.info.build_rules;
    spec.jury.push_back({std::move(accepted.source), accepted.sets_time_limit});
  }
  if (!spec.jury.empty()) spec.reference = spec.jury.front().source;
}

// Since the legacy format, every program that may not run out of time bears on the limit.
void add_timed_programs(const fs::path& folder, const program::Toolchain& toolchain,
                        ProblemSpec& spec) {
  for (KnownSubmission& known : package_submissions(folder, toolchain)) {
    if (known.must_pass() || !known.sets_time_limit || !known.skipped.empty()) continue;
    TimedProgram timed{std::move(known.source)};
    timed.source.rules = spec.info.build_rules;
    for (const VerdictRule& rule : known.rules) {
      if (!rule.permitted.empty() && !contains(rule.permitted, "TLE"))
        timed.cases.push_back(rule.cases);
    }
    if (!timed.cases.empty() && !runnable_fastest_first({timed.source}, toolchain).empty())
      spec.also_timed.push_back(std::move(timed));
  }
}

// They name scripts that were installed on the judge. A package that has its own needs none.
void refuse_absent_scripts(const fs::path& folder, const ProblemSpec& spec) {
  for (const std::string key : {"special_compare", "special_run"}) {
    const std::string script = domjudge_setting(folder / kDomjudgeFile, key);
    if (contains({"", "compare", "run"}, script) || spec.interactor ||
        (key == "special_compare" && !spec.checkers.empty()))
      continue;
    throw UsageError(fmt::format(
        "{}: {} names the script '{}', which is not in the package; put it in output_validators/",
        (folder / kDomjudgeFile).string(), key, script));
  }
}

ProblemSpec read_kattis(const fs::path& folder, const program::Toolchain& toolchain) {
  KattisPackage package(folder);
  package.read_type();
  ProblemSpec spec{.info = {.jury_answers = true}, .finished_data = true};
  spec.info.title = {domjudge_setting(folder / kDomjudgeFile, "name")};
  if (const Yaml* name = package.settings.find("name")) spec.info.title = title_in(*name);
  read_kattis_programs(package, toolchain, spec);
  refuse_absent_scripts(folder, spec);
  read_kattis_data(package, spec);
  if (package.scored) read_kattis_scoring(package, toolchain, spec);
  add_jury(folder, toolchain, spec);
  if (!package.legacy) add_timed_programs(folder, toolchain, spec);
  set_limits(package, spec);
  if (const std::string flags = domjudge_setting(folder / kDomjudgeFile, "special_compare_args");
      !flags.empty()) {
    throw UsageError(fmt::format(
        "{}: special_compare_args is not read; put 'validator_flags: {}' in problem.yaml instead",
        (folder / kDomjudgeFile).string(), flags));
  }
  spec.load_description(description_in(folder));
  for (const std::string& remark : package.repeated_keys) {
    if (!contains(spec.info.warnings, remark)) spec.info.warnings.push_back(remark);
  }
  return spec;
}

}  // namespace

void refuse_unsupported(const Yaml& setting, const std::string& feature) {
  setting.fail(feature + " are not supported");
}

KattisPackage::KattisPackage(fs::path place) : folder(std::move(place)) {
  settings = load(folder / "problem.yaml");
  if (const Yaml* version = settings.find("problem_format_version"))
    legacy = version->text().starts_with("legacy");
}

void KattisPackage::read_type() {
  if (const Yaml* version = settings.find("problem_format_version"))
    version->one_of({"legacy", "legacy-icpc", "2023-07-draft", "2023-07", "2025-09"});
  checker_scores = !legacy;
  for (const char* key : {"type", "validation"}) {
    const Yaml* setting = settings.find(key);
    for (const std::string& word : setting == nullptr ? Arguments() : arguments_in(*setting)) {
      static const Arguments known = {"pass-fail", "scoring", "interactive", "multi-pass",
                                      "default",   "custom",  "score"};
      if (word == "submit-answer") refuse_unsupported(*setting, word + " problems");
      if (!contains(known, word))
        setting->fail(fmt::format("unknown value '{}'{}", word, suggestion(word, known)));
      scored |= word == "scoring";
      interactive |= word == "interactive";
      multi_pass |= word == "multi-pass";
      checker_scores |= word == "score";
    }
  }
}

Yaml KattisPackage::load(const fs::path& file) const {
  return fs::exists(file) ? Yaml::load(file, &repeated_keys) : Yaml::parse("", file);
}

const Yaml& KattisPackage::group_settings(const fs::path& group) const {
  if (!loaded_groups.contains(group)) {
    const fs::path newer = group / "test_group.yaml";
    loaded_groups[group] = load(fs::exists(newer) ? newer : group / "testdata.yaml");
  }
  return loaded_groups.at(group);
}

std::optional<Yaml> KattisPackage::inherited(fs::path place, std::string_view key) const {
  if (place.extension() == ".in") {
    const Yaml own = load(fs::path(place).replace_extension(".yaml"));
    if (const Yaml* setting = own.find(key)) return *setting;
    place = place.parent_path();
  }
  for (;; place = place.parent_path()) {
    if (const Yaml* setting = group_settings(place).find(key)) return *setting;
    if (place == folder / "data") return std::nullopt;
  }
}

const ProblemFormat kKattisFormat{is_package, read_kattis, package_submissions};

}  // namespace grader::packages
