#pragma once

#include <functional>
#include <map>

#include "grader/oracle/wording/answer_wording.h"

namespace grader::oracle {

// What a problem's small answers show of its wording, and the cases on which to watch a program's.
class AnswerStudy {
 public:
  // All cases have answers. `reworded` has the reference's own, if it words them otherwise than the
  // stored ones are. Numbers may be `tolerance` apart, absolutely or relatively.
  AnswerStudy(std::vector<Case> cases, const std::vector<Case>& reworded, double tolerance);

  Parted parted(std::string_view answer) const;

  // A few with answers as different as can be.
  const std::vector<Case>& probes() const { return probes_; }
  bool answers_vary() const { return answers_vary_; }
  bool is_result_word(std::string_view word) const;

  // Whether an atom of an output could be meant as this one of an answer.
  bool resembles(const Atom& printed, const Atom& wanted) const;

  // Each phrase among the results, and how many cases have it.
  const std::map<std::string, size_t>& phrases() const { return phrases_; }
  // The answers choose among a few phrases, and do not make up their own.
  bool has_few_phrases() const { return has_few_phrases_; }

 private:
  std::vector<AnswerWording> wordings_;
  double tolerance_;
  std::vector<Case> probes_;
  std::map<std::string, size_t> phrases_;
  bool answers_vary_ = false;
  bool has_few_phrases_ = false;
};

// The words and marks before each number and after the last. With `by_line`, a line's end parts
// them too, and empty ones are left out.
std::vector<Atoms> phrases_in(Stretch atoms, bool by_line);

}  // namespace grader::oracle
