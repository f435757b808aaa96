#pragma once

#include <string>
#include <vector>

#include "grader/base/descriptor.h"
#include "grader/course/examiner.h"

namespace grader {

// The folder that a class's results go in, held against other graders while this object lives.
class ClassFolder : public RecordStore {
 public:
  // Throws UsageError if it cannot be written, is in use, or holds results of a newer format.
  explicit ClassFolder(fs::path path);
  ~ClassFolder() override;

  static ClassResults read_results(const fs::path& folder);

  // Empty at first, and removed at the end.
  fs::path work() const { return path_ / ".work"; }
  fs::path suite_file(const std::string& problem) const;

  ProgramRecord load(const std::string& key) const override;
  void save(const std::string& key, const ProgramRecord& record) const override;

  // Copies a shard's suites and records, so that a regrade here repeats none of its work.
  void absorb(const fs::path& shard) const;

  // Replaces each report in one step, results.json last. Returns the names worth announcing.
  std::vector<std::string> publish(const ClassResults& results) const;

 private:
  fs::path record_file(const std::string& key) const;

  fs::path path_;
  Descriptor lock_;
  std::vector<std::string> earlier_files_;  // What the results found here were published as.
};

}  // namespace grader
