#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "grader/base/files.h"
#include "grader/problem/problem.h"

namespace grader::course {

// The cases that everyone in a class runs, with their answers, as they are stored with the results.
// Their text waits in a scratch file, so that a suite of any size takes little memory.
class FrozenSuite {
 public:
  // A stretch of the scratch file.
  struct Text {
    uint64_t offset = 0;
    uint64_t bytes = 0;
  };

  struct Entry {
    std::string name;
    std::string group;
    Text input;
    std::optional<Text> answer;
    // The reference could not answer it, so it is left out of the marks.
    bool unanswerable = false;
    std::string input_hash;
    // Equal for cases that must get the same judgement.
    std::string key;
    std::string answer_hash;
  };

  explicit FrozenSuite(const fs::path& scratch_file);

  // Throws UsageError if the file is damaged or of a newer format.
  static FrozenSuite load(const fs::path& file, const fs::path& scratch_file);
  // Just its `sources`. Empty if the file has none or cannot be read.
  static std::map<std::string, std::string> sources_in(const fs::path& file);
  void save(const fs::path& file) const;

  // Any thread may call these two.
  Entry store(const Case& test) const;
  Case read(const Entry& entry) const;

  // The entries that count, in order. The suite outlives this object.
  std::vector<Entry> marked_entries() const;
  Suite marked_cases() const;

  uint64_t seed = kFixedSuiteSeed;
  std::vector<Entry> entries;
  // Problem::case_sources and the problem's fingerprint when the suite was frozen. The first
  // release stored neither.
  std::optional<std::map<std::string, std::string>> sources;
  std::string fingerprint;

 private:
  class Scratch;
  std::shared_ptr<Scratch> scratch_;
};

}  // namespace grader::course
