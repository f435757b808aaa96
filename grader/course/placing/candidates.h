#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "grader/course/examiner.h"
#include "grader/course/intake/file_kinds.h"
#include "grader/program/program_files.h"

namespace grader::course {

// What programs are placed against. Problems are known by their place in `examiners`.
struct Bench {
  std::vector<const Examiner*> examiners;
  const FileKinds& kinds;
  const program::Toolchain& toolchain;
};

// A program of a student's, with all its files.
struct OwnProgram {
  const HandIn* hand_in = nullptr;
  const HandedFile* file = nullptr;  // Where it starts.
  program::Source source;
  std::string hash;  // Of its files' content.
};

// The files of one hand-in in which a program could start, and how each does on each problem.
// Nothing is run until it is asked for, and nothing twice.
class Candidates {
 public:
  // A program may use a file of an `older` hand-in that this one lacks. All must outlive it.
  Candidates(const HandIn& hand_in, const std::vector<const HandIn*>& older, const Bench& bench);

  size_t size() const { return list_.size(); }
  const HandedFile& file(size_t candidate) const { return *list_[candidate].file; }
  // The sources that there were too many of to try.
  const std::vector<std::string>& untried() const { return untried_; }

  // The problem that its path names.
  std::optional<size_t> named(size_t candidate) const { return list_[candidate].named; }
  bool can_start(size_t candidate) const { return files_.can_start(list_[candidate].index); }
  // Whether it defines what the problem's driver calls.
  bool serves(size_t candidate, size_t problem) const;
  // With a driver, only those that serve it are, if any does. Otherwise no mere helper is.
  bool is_eligible(size_t candidate, size_t problem) const;

  // These are all 0 for one that is not eligible.
  double samples(size_t candidate, size_t problem);
  Showing showing(size_t candidate, size_t problem);

  const OwnProgram& program(size_t candidate, size_t problem);

 private:
  struct Candidate {
    size_t index = 0;  // In `files_`.
    const HandedFile* file = nullptr;
    std::optional<size_t> named;
    std::set<size_t> serves;
    bool is_helper = false;
  };
  struct Trial {
    std::optional<OwnProgram> program;
    std::optional<double> samples;
    std::optional<Showing> showing;
  };

  void find_helpers();

  const HandIn& hand_in_;
  const Bench& bench_;
  program::OwnFiles files_;
  std::vector<Candidate> list_;
  std::vector<std::string> untried_;
  std::map<std::pair<size_t, size_t>, Trial> trials_;
};

}  // namespace grader::course
