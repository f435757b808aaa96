#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grader/base/files.h"
#include "grader/packages/problem_spec.h"

namespace grader::packages {

// Contents, by their path within a folder.
using FolderFiles = std::map<fs::path, std::string>;

// What is known of a problem that is to get a folder.
struct NewProblem {
  struct Sample {
    std::string input;
    std::optional<std::string> answer;
  };

  std::string title;
  double time_limit = 2;
  int64_t memory_limit_mb = 512;
  std::vector<Sample> samples;

  // Its problem.yaml, and its samples numbered from 1.
  FolderFiles files() const;
};

// Adds copies of the loose parts to a new folder's files, and their settings to its problem.yaml.
void add_parts(const ProblemParts& parts, const ProblemSpec& spec, FolderFiles& files);

// Whether a case's path calls it a sample or an example, and nothing in it calls it secret.
bool names_a_sample(const fs::path& path);

// For a new folder whose cases are all samples, which would otherwise count all or nothing.
void count_samples_singly(const ProblemSpec& spec, FolderFiles& files);

// A whole problem to start from: the sum of an array.
FolderFiles starter_files();

}  // namespace grader::packages
