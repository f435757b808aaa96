#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/base/descriptor.h"
#include "grader/course/store/class_json.h"

namespace grader::course {

inline constexpr const char* kResultsFile = "results.json";
inline constexpr const char* kAddedFolder = "added";
inline constexpr const char* kMoodleFile = "moodle.csv";
inline constexpr const char* kMoodleFeedbackFile = "moodle-feedback.zip";

// Holds the folder against other graders while the result lives. Throws UsageError if it cannot be
// written, or is in use.
Descriptor lock_results(const fs::path& folder);

// The graded files, by their paths within the results: sources/PROBLEM/STUDENT/FILE. A team's are
// there once. They point into `results`.
std::map<std::string, const ShownSource*> exported_sources(const ClassResults& results);

// The folder that a class's results go in, held against other graders while this object lives.
class ClassFolder {
 public:
  // Throws UsageError if it cannot be written, is in use, or holds results of a newer format.
  explicit ClassFolder(fs::path path);
  ~ClassFolder();

  static ClassResults read_results(const fs::path& folder);

  // The results that were here when this object was made.
  const std::optional<ClassResults>& earlier() const { return earlier_; }

  const fs::path& path() const { return path_; }
  // Empty at first, and removed at the end.
  fs::path work() const { return path_ / ".work"; }
  fs::path suite_file(const std::string& problem) const;
  // Holds the inputs that the teacher has added to its suite.
  fs::path added_folder(const std::string& problem) const;

  // Any thread may call these two. A result that is missing or damaged loads as an empty one.
  CachedResult load(const std::string& key) const;
  void save(const std::string& key, const CachedResult& cached) const;

  // Copies a shard's suites, added cases and cached results, so that a regrade here repeats none of
  // its work.
  void copy_from_shard(const fs::path& shard) const;

  // The last step of a run: removes the earlier run's reports that no longer apply.
  void save_results(const ClassResults& results) const;

 private:
  fs::path cache_file(const std::string& key) const;

  fs::path path_;
  Descriptor lock_;
  std::optional<ClassResults> earlier_;
};

}  // namespace grader::course
