#pragma once

#include "grader/statement/specification.h"

namespace grader::statement {

// Reads sentences, in the order of the text, into a specification.
class SentenceReader {
 public:
  enum class Place {
    kConstraints,  // Every word must be accounted for.
    kInput,        // Prose that gives the layout too.
    kStory,        // It gives only hints, and promises that are not understood.
  };

  explicit SentenceReader(Specification& specification) : specification_(specification) {}

  void read(const Lexemes& sentence, Place place);

 private:
  Specification& specification_;
  // What "it" stands for.
  std::vector<Formula> last_subjects_;
  // That of a sentence which only heads those after it.
  std::string form_;
  std::vector<std::string> subscripts_;
  int unnamed_ = 0;
};

}  // namespace grader::statement
