#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/course/placing/matching.h"
#include "grader/course/placing/placement.h"

namespace grader::course {

// The remark on a part of a hand-in that could not be looked into. Empty if there is none.
Phrase unopened_part(const HandIn& hand_in);

// The remarks and the doubts about the placing of one student's work. Problems go by their place.
class PlacedWords {
 public:
  PlacedWords(const StudentWork& work, const Bench& bench);

  const std::vector<std::string>& ids() const { return ids_; }

  Placed absent() const;
  Note no_code(size_t problem, const HandIn& hand_in) const;
  // Why this file was graded, and which others were not.
  void add_choice(size_t problem, const OwnProgram& program, const Match& match,
                  const Candidates& candidates, std::vector<Note>& remarks) const;
  // Which hand-in it is from, where there was a choice. `run` is the present one.
  void add_origin(size_t problem, Placed& placed, bool is_latest, uint64_t run) const;

  // `others` are programs, each with a problem that it may be for.
  Doubt which_file(size_t problem, const std::optional<OwnProgram>& placed,
                   const std::vector<std::pair<OwnProgram, size_t>>& others) const;
  Doubt which_hand_in(size_t problem, const Phrase& why, const Placed& one,
                      const Placed& other) const;
  static Phrase came_back(const HandIn& again, const HandIn& between);
  // `untried` is as in Candidates.
  Doubt unopened(size_t problem, const HandIn& hand_in, const std::vector<std::string>& untried,
                 const OwnProgram& placed) const;
  // For a problem with no program. Nothing if every file of the hand-in is accounted for.
  std::optional<Doubt> unexplained(size_t problem, const HandIn& hand_in,
                                   const std::vector<std::string>& untried) const;

 private:
  Choice choosing(const OwnProgram& program, size_t problem) const;
  Choice row_for(size_t problem, Phrase meaning, const std::string& column,
                 const std::string& cell) const;

  const StudentWork& work_;
  const FileKinds& kinds_;
  std::vector<std::string> ids_;
};

}  // namespace grader::course
