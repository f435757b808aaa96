#include "grader/course/store/class_folder.h"

#include <fcntl.h>
#include <sys/file.h>

#include <set>

#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/course/intake/download.h"
#include "grader/course/intake/names.h"

namespace grader::course {

Descriptor lock_results(const fs::path& folder) {
  const fs::path marker = folder / kResultsMarker;
  std::error_code error;
  fs::create_directories(folder, error);
  Descriptor lock(::open(marker.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  if (!lock) {
    throw UsageError(fmt::format("{}: cannot write there: {}", folder.string(),
                                 error ? error.message() : std::generic_category().message(errno)));
  }
  // Some network file systems have no locks; only a lock that is held stops us.
  if (::flock(lock.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw UsageError(folder.string() +
                     ": another grader is writing there; wait for it, or give each its own --out");
  }
  return lock;
}

std::map<std::string, const ShownSource*> exported_sources(const ClassResults& results) {
  std::map<std::string, const ShownSource*> files;
  std::set<std::string> teams_work;
  for (const StudentResult& student : results.students) {
    for (size_t i = 0; i < results.problems.size(); ++i) {
      const ProblemResult& result = student.problems[i];
      const std::string problem = safe_file_name(results.problems[i].id);
      const std::string& team = student.student.team;
      if (!team.empty() &&
          !teams_work.insert(join({team, problem, result.program_hash}, "/")).second)
        continue;
      for (const ShownSource& source : result.sources)
        files.emplace(fs::path("sources") / problem / fs::path(student.page).stem() /
                          safe_file_name(source.name),
                      &source);
    }
  }
  return files;
}

namespace {

// The files to remove once they no longer apply. Those in found/ stay, for --add-case to name.
std::vector<std::string> varying_files(const ClassResults& results) {
  std::vector<std::string> files;
  for (const StudentResult& student : results.students) files.push_back(student.page);
  for (const auto& [file, source] : exported_sources(results)) files.push_back(file);
  if (!results.worksheet.empty()) files.emplace_back(kMoodleFile);
  if (results.takes_feedback_archive()) files.emplace_back(kMoodleFeedbackFile);
  return files;
}

}  // namespace

ClassFolder::ClassFolder(fs::path path) : path_(std::move(path)), lock_(lock_results(path_)) {
  if (fs::exists(path_ / kResultsFile)) {
    try {
      earlier_ = read_results(path_);
    } catch (const UsageError& error) {
      throw UsageError(std::string(error.what()) + "; remove that file or choose another --out");
    }
  }
  fs::remove_all(work());
}

ClassFolder::~ClassFolder() {
  std::error_code ignored;
  fs::remove_all(work(), ignored);
}

ClassResults ClassFolder::read_results(const fs::path& folder) {
  const fs::path file = folder / kResultsFile;
  if (!fs::exists(file)) {
    throw UsageError(
        fmt::format("{}: no {}; grading there has not finished", folder.string(), kResultsFile));
  }
  return class_from_json(read_file(file), file);
}

fs::path ClassFolder::suite_file(const std::string& problem) const {
  return path_ / "suite" / (safe_file_name(problem) + ".json");
}

fs::path ClassFolder::added_folder(const std::string& problem) const {
  return path_ / kAddedFolder / safe_file_name(problem);
}

fs::path ClassFolder::cache_file(const std::string& key) const {
  return path_ / "records" / (key + ".json");
}

CachedResult ClassFolder::load(const std::string& key) const {
  const fs::path file = cache_file(key);
  try {
    return fs::exists(file) ? cached_result_from_json(read_file(file), file) : CachedResult{};
  } catch (const UsageError&) {
    return {};  // Running the program again replaces a damaged file.
  }
}

void ClassFolder::save(const std::string& key, const CachedResult& cached) const {
  write_file(cache_file(key), cached_result_as_json(cached));
}

void ClassFolder::copy_from_shard(const fs::path& shard) const {
  for (const char* part : {"suite", kAddedFolder, "records"}) {
    if (fs::is_directory(shard / part))
      fs::copy(shard / part, path_ / part,
               fs::copy_options::recursive | fs::copy_options::overwrite_existing);
  }
}

void ClassFolder::save_results(const ClassResults& results) const {
  const std::vector<std::string> files = varying_files(results);
  const std::set<std::string> current(files.begin(), files.end());
  for (const std::string& file : earlier_ ? varying_files(*earlier_) : files) {
    if (current.contains(file)) continue;
    fs::remove(path_ / file);
    if (file.starts_with("sources/")) ::rmdir((path_ / file).parent_path().c_str());
  }
  write_file(path_ / kResultsFile, class_as_json(results));
}

}  // namespace grader::course
