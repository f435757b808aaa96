#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "grader/course/intake/student.h"

namespace grader::course {

// Recognises the students of a roster, which must outlive it, by their ids and names.
class RollCall {
 public:
  // From the surest way of recognising someone to the least sure.
  enum class Evidence { kPlatformId, kWholeId, kIdInName, kWholeName, kNameInName };
  using Clue = std::pair<Evidence, std::string>;

  struct Claim {
    // The rows that the surest evidence points to.
    Evidence evidence = Evidence::kNameInName;
    std::set<size_t> rows;
    // Set only if no guess is needed.
    std::optional<size_t> row;
  };

  explicit RollCall(const std::vector<Student>& roster);

  // A claim for each of some different people. No two get the same row.
  std::vector<Claim> match(const std::vector<Student>& people) const;

  // The row with this person's id on the platform, whatever its name.
  std::optional<size_t> row_by_platform_id(const Student& person) const;

  // Whether the text is someone's whole name, or holds someone's id.
  bool knows(const std::string& name) const;

 private:
  Claim claim_of(const Student& person) const;

  const std::vector<Student>& roster_;
  std::map<Clue, std::set<size_t>> rows_;
};

}  // namespace grader::course
