#pragma once

#include <deque>
#include <functional>

#include "grader/oracle/wording/frame.h"

namespace grader::oracle {

// Tells a program's wording from its results, by what it prints on a problem's probes. Any thread
// may use it.
class ProgramWording {
 public:
  // What the program prints on a case, or nothing if it does not end by itself.
  using Run = std::function<std::optional<std::string>(const Case&)>;

  // The problem must have a study, and outlive it.
  ProgramWording(const Problem& problem, const Run& run);
  ProgramWording(const ProgramWording&) = delete;

  // Whether an output that the problem has rejected is worth the runs that this takes.
  static bool may_matter(const Problem& problem, std::string_view answer, std::string_view output);

  // That ruling once wording is set aside. A lenient comparison may now accept the output, and
  // otherwise a note says if only the wording is wrong.
  Ruling revised(Ruling ruling, const Case& test, const std::string& answer,
                 std::string_view output) const;

 private:
  bool has_right_numbers(const Case& test, const Atoms& answer, const Atoms& output) const;

  const Problem& problem_;
  const AnswerStudy& study_;
  std::deque<std::string> outputs_;
  Frame frame_;
  // The words of its own that come on every probe that it gets right.
  std::optional<Words> constant_words_;
  // It prints the same thing on probes whose answers differ.
  bool is_constant_ = false;
  // Every probe is right but for its phrases, of which there are several.
  bool rephrases_all_ = true;
};

}  // namespace grader::oracle
