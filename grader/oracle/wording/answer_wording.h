#pragma once

#include <set>

#include "grader/oracle/wording/atoms.h"
#include "grader/problem/problem.h"

namespace grader::oracle {

using Words = std::set<std::string, std::less<>>;

// A text's atoms, and which of them are results. The rest are wording.
struct Parted {
  std::string_view text;
  Atoms atoms;
  std::vector<size_t> results;

  // The wording before result `k`, or after the last if `k` is their number.
  size_t gap_start(size_t k) const { return k == 0 ? 0 : results[k - 1] + 1; }
  size_t gap_end(size_t k) const { return k == results.size() ? atoms.size() : results[k]; }
  Stretch gap(size_t k) const {
    return Stretch(atoms).subspan(gap_start(k), gap_end(k) - gap_start(k));
  }
  const Atom& result(size_t k) const { return atoms[results[k]]; }
  Atoms all_results() const;
  // Equal for texts with the same results.
  std::string key() const { return spelling_of(all_results()); }
};

// What one author's answers say whatever the input: an opening, labels between the results, and a
// closing. With fewer than two different answers, nothing is known to be wording.
class AnswerWording {
 public:
  // Each case has its answer.
  explicit AnswerWording(const std::vector<Case>& cases);

  // It points into `answer`.
  Parted parted(std::string_view answer) const;

  // The words and marks that vary from answer to answer.
  const Words& result_words() const { return result_words_; }

 private:
  void find_ends(const std::vector<Atoms>& answers);
  void find_labels(const std::vector<Atoms>& answers);
  void trim_ends(const Atoms& answer, const Words& stops);
  Stretch middle_of(const Atoms& answer) const;

  std::vector<std::string> opening_;
  std::vector<std::string> closing_;
  Words labels_;
  Words repeating_labels_;
  Words result_words_;
};

}  // namespace grader::oracle
