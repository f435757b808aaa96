#include "grader/outside/formats/kattis.h"

#include <algorithm>
#include <cmath>

#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/outside/formats/format.h"
#include "grader/outside/outside_program.h"

namespace grader::outside {
namespace {

Yaml load_if_present(const fs::path& file) {
  return fs::exists(file) ? Yaml::load(file) : Yaml::parse("", file);
}

bool has_scripts(const fs::path& program) {
  return fs::is_regular_file(program / "build") || fs::is_regular_file(program / "run");
}

void refuse_constants_in_use(const Yaml& constants, const fs::path& place) {
  for (const fs::path& entry : visible_entries(place)) refuse_constants_in_use(constants, entry);
  if (!fs::is_regular_file(place)) return;
  const std::string text = read_file(place);
  for (const Yaml& constant : constants.entries()) {
    if (text.find("{{" + constant.key()) != std::string::npos)
      refuse_unsupported(constant, "constants in programs, as in " + place.string() + ",");
  }
}

void refuse_unsupported_folders(const KattisPackage& package) {
  for (const char* name : {"include", "static_validator"}) {
    if (!visible_entries(package.folder / name).empty()) {
      throw UsageError(
          fmt::format("{}: packages with {}/ are not supported", package.folder.string(), name));
    }
  }
  if (const Yaml* constants = package.settings.find("constants")) {
    for (const char* name : {"input_validators", "output_validator", "submissions"})
      refuse_constants_in_use(*constants, package.folder / name);
  }
}

Phrase title_in(const Yaml& name) {
  if (!name.is_map()) return {name.text()};
  Phrase title;
  for (const Yaml& entry : name.entries()) {
    if (title.english.empty() || entry.key() == "en") title.english = entry.text();
    if (entry.key() == "ko") title.korean = entry.text();
  }
  return title;
}

void add_validators(const KattisPackage& package, const program::Toolchain& toolchain,
                    ProblemSpec& spec) {
  for (const char* name : {"input_validators", "input_format_validators"}) {
    for (const fs::path& entry : visible_entries(package.folder / name)) {
      const auto source = has_scripts(entry) ? std::nullopt : program_at(entry, toolchain);
      const fs::path kind = entry.extension();
      if (source) {
        spec.validators.push_back({entry.stem(), *source});
      } else if (kind != ".h" && kind != ".hpp" && kind != ".md" && kind != ".txt") {
        spec.unrun_validators.push_back(entry.filename());
      }
    }
  }
}

std::vector<fs::path> checker_paths(const KattisPackage& package) {
  const fs::path single = package.folder / "output_validator";
  const Yaml* validation = package.settings.find("validation");
  const bool custom = validation != nullptr && validation->text().starts_with("custom");
  if (package.legacy && !custom) return {};
  std::vector<fs::path> paths = visible_entries(single);
  if (paths.size() > 1 || (paths.size() == 1 && !fs::is_directory(paths[0]))) return {single};
  if (paths.empty()) paths = visible_entries(package.folder / "output_validators");
  std::erase_if(paths, [](const fs::path& path) { return path.extension() == ".h"; });
  if (custom && paths.empty()) validation->fail("output_validators/ has no program");
  return paths;
}

double number_or(const Yaml* map, std::string_view key, double otherwise) {
  const Yaml* entry = map == nullptr ? nullptr : map->find(key);
  return entry == nullptr ? otherwise : entry->number(0.001, 1 << 20);
}

// The CPU time of the slowest accepted run. The first program is run on every case, and the
// others only on the few that took it longest.
double slowest_accepted(const std::vector<program::Source>& programs, const ProblemSpec& spec,
                        const program::Toolchain& toolchain) {
  constexpr size_t kHardestCases = 3;
  std::vector<std::pair<double, fs::path>> timings;
  for (const StoredCase& stored : spec.stored) timings.emplace_back(0, stored.input);
  double slowest = 0;
  for (const program::Source& source : programs) {
    const program::Build build = toolchain.build(source);
    if (build.program == nullptr) continue;
    for (auto& [seconds, file] : timings) {
      const sandbox::Run run =
          build.program->run({.input = read_file(file), .limits = kToolLimits});
      seconds = exited_with(run, 0) ? run.cpu_seconds : 0;
      slowest = std::max(slowest, seconds);
    }
    std::sort(timings.rbegin(), timings.rend());
    timings.resize(std::min(timings.size(), kHardestCases));
  }
  return slowest;
}

// Where problem.yaml has no place for the limit, DOMjudge's packages keep it in .timelimit.
std::optional<double> stated_time_limit(const KattisPackage& package, const Yaml* limits) {
  if (const double seconds = number_or(limits, "time_limit", 0); seconds > 0) return seconds;
  const fs::path file = package.folder / ".timelimit";
  if (fs::exists(file)) return Yaml::load(file).number(0.001, 3600);
  return std::nullopt;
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

void set_limits(const KattisPackage& package, const std::vector<program::Source>& accepted,
                const program::Toolchain& toolchain, ProblemSpec& spec) {
  const Yaml* limits = package.settings.find("limits");
  ProblemInfo& info = spec.info;
  info.language_allowances = false;
  info.memory_limit_mb = std::ceil(number_or(limits, "memory", 2048));
  info.output_limit_mb = std::ceil(number_or(limits, "output", 8));
  make_room_for_answers(spec);
  info.time_limit = stated_time_limit(package, limits);
  if (!info.time_limit && !accepted.empty()) {
    const Yaml* multipliers = limits == nullptr ? nullptr : limits->find("time_multipliers");
    const double margin = package.legacy ? number_or(limits, "time_multiplier", 5)
                                         : number_or(multipliers, "ac_to_time_limit", 2);
    const double step = number_or(limits, "time_resolution", 1);
    const double slowest = slowest_accepted(accepted, spec, toolchain);
    info.time_limit = std::max(1.0, std::ceil(slowest * margin / step)) * step;
    spec.notes.push_back(
        {"time-limit-measured",
         phrase("The package states no time limit. Its accepted programs give {} s here.",
                *info.time_limit)});
  }
  spec.reference_time_limit = std::max(5.0, 2 * info.time_limit.value_or(0));
}

bool is_package(const fs::path& folder) {
  std::error_code unreadable;
  if (fs::is_directory(folder / "data/secret", unreadable)) return true;
  return kFolderFormat.recognises(folder) &&
         (fs::is_directory(folder / "data/sample") ||
          Yaml::load(folder / "problem.yaml").find("problem_format_version") != nullptr);
}

ProblemSpec read_package(const fs::path& folder, const program::Toolchain& toolchain) {
  const KattisPackage package = KattisPackage::open(folder);
  ProblemSpec spec{.info = {.jury_answers = true}, .finished_data = true};
  if (const Yaml* name = package.settings.find("name")) spec.info.title = title_in(*name);
  add_validators(package, toolchain, spec);
  for (const fs::path& path : checker_paths(package)) {
    if (has_scripts(path))
      throw UsageError(path.string() + ": validators with build or run scripts are not supported");
    spec.checkers.push_back(required_program(path, toolchain));
  }
  read_kattis_data(package, spec);
  if (package.scored) read_kattis_scoring(package, spec);
  const std::vector<program::Source> accepted = accepted_programs(folder, toolchain);
  if (!accepted.empty()) spec.reference = accepted.front();
  set_limits(package, accepted, toolchain, spec);
  spec.load_description(description_in(folder));
  return spec;
}

auto package_submissions(const fs::path& folder, const program::Toolchain& toolchain) {
  return read_submissions(folder, KattisPackage::open(folder).legacy, toolchain);
}

}  // namespace

void refuse_unsupported(const Yaml& setting, const std::string& feature) {
  setting.fail(feature + " are not supported");
}

KattisPackage KattisPackage::open(const fs::path& folder) {
  KattisPackage package{folder, load_if_present(folder / "problem.yaml")};
  if (const Yaml* version = package.settings.find("problem_format_version")) {
    package.legacy =
        version->one_of({"legacy", "legacy-icpc", "2023-07-draft", "2023-07", "2025-09"})
            .starts_with("legacy");
  }
  package.checker_scores = !package.legacy && !checker_paths(package).empty();
  for (const char* key : {"type", "validation"}) {
    const Yaml* setting = package.settings.find(key);
    for (const std::string& word : setting == nullptr ? Arguments() : arguments_in(*setting)) {
      static const Arguments known = {"pass-fail", "scoring", "default", "custom", "score"};
      if (word == "interactive" || word == "multi-pass" || word == "submit-answer")
        refuse_unsupported(*setting, word + " problems");
      if (!contains(known, word))
        setting->fail(fmt::format("unknown value '{}'{}", word, suggestion(word, known)));
      package.scored |= word == "scoring";
      package.checker_scores |= word == "score";
    }
  }
  refuse_unsupported_folders(package);
  return package;
}

const Yaml& KattisPackage::group_settings(const fs::path& group) const {
  if (!loaded_groups.contains(group)) {
    const fs::path newer = group / "test_group.yaml";
    loaded_groups[group] = load_if_present(fs::exists(newer) ? newer : group / "testdata.yaml");
  }
  return loaded_groups.at(group);
}

std::optional<Yaml> KattisPackage::inherited(fs::path place, std::string_view key) const {
  if (place.extension() == ".in") {
    const Yaml own = load_if_present(fs::path(place).replace_extension(".yaml"));
    if (const Yaml* setting = own.find(key)) return *setting;
    place = place.parent_path();
  }
  for (;; place = place.parent_path()) {
    if (const Yaml* setting = group_settings(place).find(key)) return *setting;
    if (place == folder / "data") return std::nullopt;
  }
}

const ProblemFormat kKattisFormat{is_package, read_package, package_submissions};

}  // namespace grader::outside
