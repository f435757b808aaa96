#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "grader/course/intake/sender_name.h"
#include "grader/course/intake/student.h"

namespace grader::course {

// Recognises the students of a roster, which must outlive it. Only an id, a login, an email or the
// whole name does that, and only if nothing else that the sender says contradicts it.
class RollCall {
 public:
  struct Claim {
    std::optional<size_t> row;
    bool by_id = false;
    // Without a row: those whom it resembles, or between whom it cannot tell.
    std::set<size_t> likely;
  };

  // `titles` are as for SenderName.
  explicit RollCall(const std::vector<Student>& roster, std::vector<std::string> titles = {});

  Claim claim_of(const Student& person) const;

  // The row with this person's id on the platform, whatever its name.
  std::optional<size_t> row_by_platform_id(const Student& person) const;

  // Whether the text is someone's whole name, or holds someone's id.
  bool knows(const std::string& name) const;

 private:
  using Rows = std::set<size_t>;
  using Index = std::map<std::string, Rows>;

  Rows rows_by_id(const Student& person, const SenderName& name) const;
  Rows rows_by_name(const SenderName& name) const;
  Rows rows_alike(const SenderName& name) const;

  const std::vector<Student>& roster_;
  std::vector<std::string> titles_;
  Index platform_ids_;
  Index ids_;
  Index names_;
};

}  // namespace grader::course
