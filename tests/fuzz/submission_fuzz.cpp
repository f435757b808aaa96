#include "grader/base/encoding.h"
#include "grader/report/compile_errors.h"
#include "grader/serve/guard.h"
#include "grader/serve/submission.h"
#include "tests/fuzz/fuzz_target.h"

void grader::fuzz(std::string_view bytes) {
  const std::string text(bytes);
  for (const report::CompileError& error : report::compile_errors(printable(text), "a.c"))
    require(error.line >= 0 && is_utf8(error.text));
  try {
    serve::Guard{"secret"}.admit({"GET", text, {{"host", "localhost"}}});
    require(text.starts_with("/secret"));
    serve::Guard{.secret = "s", .allows_any_address = true}.admit({"GET", "/s", {{"host", text}}});
  } catch (const serve::Refusal& refusal) {
    require(refusal.status == 403);
  }
  const bool is_practice = text.size() % 2 == 0;
  const serve::Submission sent =
      serve::read_submission(text, {is_practice, {{"c", ".c"}}, {{"sum", "cases"}}});
  require(!sent.program || sent.program->language.extension == ".c");
  require(!sent.problem || sent.problem->name == "sum");
  require(!is_practice || (!sent.input && !sent.reference && sent.earlier.empty()));
}
