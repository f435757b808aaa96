#pragma once

#include "grader/oracle/wording/answer_study.h"

namespace grader::oracle {

// How far the phrases of an output are from its answer's.
enum class Respelling {
  kSame,
  kSlip,        // Capitals, marks or a letter.
  kOtherWords,  // Each is still plainly nearer to its answer's than to any other.
  kWrong,
};

// The numbers are not compared. Text that a case's answer makes up or copies from its input has no
// other spelling.
Respelling respelling_of(const AnswerStudy& study, const Case& test, Stretch answer,
                         Stretch output);

}  // namespace grader::oracle
