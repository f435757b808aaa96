#include "grader/input/text_passes.h"
#include "grader/oracle/token_checker.h"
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
  require(!input::text_size(std::string(answer)).empty());
  input::text_passes(std::string(answer));
}
