#include "grader/packages/submissions.h"

#include <algorithm>

#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/base/yaml.h"
#include "grader/packages/outside_program.h"
#include "grader/program/causes.h"
#include "grader/program/program_files.h"

namespace grader::packages {
namespace {

// `entry` is the name of one of the program's files, or of its class.
void start_in(const std::string& entry, program::Source& source) {
  for (fs::path& file : source.companions) {
    if (file.filename() == entry || file.filename() == entry + ".java")
      std::swap(file, source.file);
  }
}

// Returns whether they set any rule.
bool apply_settings(const Yaml& settings, const std::string& category,
                    KnownSubmission& submission) {
  VerdictRule extra;
  const bool own_category = settings.key() == category;
  bool any = read_verdicts(settings, own_category ? submission.rules.front() : extra);
  if (any && !own_category) submission.rules.push_back(extra);
  const Yaml* timing = settings.find("use_for_time_limit");
  if (timing != nullptr && timing->text() == "lower") {
    submission.rules.push_back({.permitted = {"AC", "WA", "RE", "MLE", "OLE"}});
  } else if (timing != nullptr) {
    submission.sets_time_limit = timing->text() != "upper" && timing->boolean();
  }
  if (const Yaml* entry = settings.find("entrypoint")) start_in(entry->text(), submission.source);
  for (const Yaml& entry : settings.entries()) {
    VerdictRule partial{.cases = entry.key()};
    if (!entry.is_map() || entry.key() == "authors" || !read_verdicts(entry, partial)) continue;
    submission.rules.push_back(partial);
    any = true;
  }
  return any;
}

bool is_installed(const program::Source& source, const program::Toolchain& toolchain) {
  try {
    toolchain.fingerprint(source);
    return true;
  } catch (const HarnessError&) {
    return false;
  }
}

bool is_c_or_cpp(const program::Source& source) {
  return contains({".c", ".cc", ".cpp", ".cxx", ".c++", ".cp"},
                  lower_case(source.file.extension().string()));
}

KnownSubmission describe_submission(const fs::path& path, const Yaml& all_settings, bool legacy,
                                    const program::Toolchain& toolchain) {
  const std::string category = path.parent_path().filename();
  KnownSubmission submission =
      program_to_judge(category + "/" + path.filename().string(), path, toolchain);
  std::optional<VerdictRule> rule = category_rule(category, legacy);
  if (!rule) rule = domjudge_rule(category, submission.source.file);
  submission.rules = {rule.value_or(VerdictRule())};
  bool has_rules = rule.has_value();
  for (const Yaml& settings : all_settings.entries()) {
    if (glob_matches(settings.key(), submission.name))
      has_rules |= apply_settings(settings, category, submission);
  }
  if (!has_rules && submission.skipped.empty())
    submission.skipped = "no verdict is known for " + category + "/";
  return submission;
}

}  // namespace

KnownSubmission program_to_judge(std::string name, const fs::path& path,
                                 const program::Toolchain& toolchain) {
  const std::optional<program::Source> source = program_at(path, toolchain);
  KnownSubmission known{std::move(name), source.value_or(program::Source{path}), {VerdictRule()}};
  if (!source) known.skipped = "its language is not supported";
  // One that does not say so is Python 3 to the jury's tools too, and is judged as that.
  const fs::path& file = known.source.file;
  if (is_python2(file) && (file.extension() == ".py2" || program::names_python2(read_file(file))))
    known.skipped = "it is Python 2, which is not supported";
  return known;
}

bool holds_verdict_folders(const fs::path& folder) {
  return std::ranges::any_of(verdict_folder_names(), [&](const std::string& name) {
    return fs::is_directory(folder / name);
  });
}

std::vector<KnownSubmission> read_verdict_folders(const fs::path& folder,
                                                  const program::Toolchain& toolchain) {
  std::vector<KnownSubmission> submissions;
  for (const fs::path& category : visible_entries(folder)) {
    if (!fs::is_directory(category)) continue;
    std::optional<VerdictRule> rule = category_rule(category.filename(), /*legacy=*/false);
    if (!rule) {
      const std::vector<std::string> names = verdict_folder_names();
      throw UsageError(fmt::format("{}: the name of a verdict folder is one of {}{}",
                                   category.string(), join(names, ", "),
                                   suggestion(category.filename().string(), names)));
    }
    if (!rule->required.empty()) rule->permitted.clear();
    for (const fs::path& file : visible_entries(category)) {
      const bool runnable = !fs::is_directory(file) && toolchain.language_of(file);
      submissions.push_back({category.filename() / file.filename(),
                             program::program_on_disk(file, toolchain),
                             {*rule},
                             runnable ? "" : "not a file in a known language"});
    }
  }
  return submissions;
}

std::vector<KnownSubmission> read_submissions(const fs::path& folder, const Yaml& settings,
                                              bool legacy, const program::Toolchain& toolchain) {
  std::vector<KnownSubmission> submissions;
  for (const fs::path& category : visible_entries(folder / "submissions")) {
    for (const fs::path& path : visible_entries(category))
      submissions.push_back(describe_submission(path, settings, legacy, toolchain));
  }
  return submissions;
}

std::vector<KnownSubmission> runnable_accepted(std::vector<KnownSubmission> programs,
                                               const program::Toolchain& toolchain) {
  std::erase_if(programs, [&](const KnownSubmission& known) {
    return !known.must_pass() || !known.skipped.empty() || is_python2(known.source.file) ||
           !is_installed(known.source, toolchain);
  });
  std::stable_partition(programs.begin(), programs.end(),
                        [](const KnownSubmission& program) { return is_c_or_cpp(program.source); });
  return programs;
}

std::vector<program::Source> runnable_fastest_first(std::vector<program::Source> programs,
                                                    const program::Toolchain& toolchain) {
  std::erase_if(programs, [&](const program::Source& source) {
    return is_python2(source.file) || !is_installed(source, toolchain);
  });
  std::stable_partition(programs.begin(), programs.end(), is_c_or_cpp);
  return programs;
}

}  // namespace grader::packages
