#include "grader/input/text_passes.h"
#include "grader/outside/token_checker.h"
#include "tests/fuzz/fuzz_target.h"

void grader::fuzz(std::string_view bytes) {
  const auto [answer, output] = two_texts(bytes);
  for (const outside::TokenChecker& checker :
       {outside::TokenChecker{}, outside::TokenChecker{true, true, 1e-6, 1e-6},
        outside::TokenChecker{.comparison = outside::Comparison::parse("numbers")},
        outside::TokenChecker{.comparison = outside::Comparison::parse("lines,ignore-prompts")}}) {
    const Ruling ruling = checker.check(answer, output);
    require(ruling.accepted || (answer != output && !ruling.reason.empty()));
  }
  require(!input::text_size(std::string(answer)).empty());
  input::text_passes(std::string(answer));
}
