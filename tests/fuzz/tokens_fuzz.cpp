#include "grader/base/text.h"
#include "grader/input/text_passes.h"
#include "grader/oracle/token_checker.h"
#include "grader/oracle/wording/frame.h"
#include "grader/oracle/wording/respelling.h"
#include "tests/fuzz/fuzz_target.h"

void grader::fuzz(std::string_view bytes) {
  const auto [answer, output] = two_texts(bytes);
  for (const packages::TokenRules& rules :
       {packages::TokenRules{}, packages::TokenRules{true, true, 1e-6, 1e-6},
        packages::TokenRules{.comparison = packages::Comparison::parse("numbers")},
        packages::TokenRules{.comparison = packages::Comparison::parse("lines,ignore-prompts")}}) {
    const Ruling ruling = oracle::compare_tokens(rules, answer, output);
    require(ruling.accepted || (answer != output && !ruling.reason.empty()));
  }
  // A case for each line of the two, in which | stands for a line's end.
  const auto answers = split_lines(answer);
  const auto lines = split_lines(output);
  std::vector<Case> cases;
  std::vector<std::string> outputs;
  for (size_t i = 0; i < std::min({answers.size(), lines.size(), size_t{6}}); ++i) {
    cases.push_back({.input = std::to_string(i), .answer = with_replaced(answers[i], "|", "\n")});
    outputs.push_back(with_replaced(lines[i], "|", "\n"));
  }
  const oracle::AnswerStudy study(cases, {}, 0);
  std::vector<oracle::Sighting> seen;
  for (size_t i = 0; i < cases.size(); ++i)
    seen.push_back({study.parted(*cases[i].answer), outputs[i]});
  const oracle::Frame frame = oracle::Frame::learn(study, seen);
  for (size_t i = 0; i < cases.size(); ++i) {
    const oracle::Unworded bare = frame.unworded(study, seen[i]);
    require(bare.printed.size() <= oracle::atoms_of(outputs[i]).size());
    oracle::respelling_of(study, cases[i], seen[i].answer.all_results(), bare.printed);
  }
  require(!input::text_size(std::string(answer)).empty());
  input::text_passes(std::string(answer));
}
