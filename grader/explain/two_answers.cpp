#include "grader/explain/two_answers.h"

#include <cctype>

#include "grader/base/text.h"

namespace grader::explain {
namespace {

std::string without_blanks(std::string text) {
  std::erase_if(text, [](unsigned char symbol) { return std::isspace(symbol) != 0; });
  return text;
}

}  // namespace

std::optional<Note> two_answers(const CauseEvidence& evidence) {
  const std::string printed = without_blanks(evidence.own().output);
  const std::string right = without_blanks(evidence.own().answer);
  if (right.empty()) return std::nullopt;
  const std::string input = without_blanks(evidence.own().test.input);
  std::vector<std::string> others;
  others.reserve(evidence.wrong.size() + evidence.passes.size());
  for (const WrongAnswer& failure : evidence.wrong) others.push_back(failure.answer);
  for (const search::LoggedRun* pass : evidence.passes) others.push_back(pass->output);
  for (const std::string& answer : others) {
    const std::string other = without_blanks(answer);
    // A number may be anything that the program has worked out, though -1 is mostly a verdict.
    // So may a part of the input.
    const bool is_worded =
        other == "-1" ||
        (other.find_first_not_of("0123456789.-") != other.npos && input.find(other) == input.npos);
    if (!is_worded || other == right || (printed != right + other && printed != other + right))
      continue;
    return Note{
        "two-answers",
        phrase("The program prints two answers: the right one, and '{}', which is for other "
               "inputs. An else, a return or a break may be missing.",
               clip(with_replaced(trim(answer), "\n", " "), 60))};
  }
  return std::nullopt;
}

}  // namespace grader::explain
