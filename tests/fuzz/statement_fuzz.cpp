#include "grader/base/encoding.h"
#include "grader/statement/statement.h"
#include "tests/fuzz/fuzz_target.h"

namespace grader {

// A statement and the user's limits, with a form feed between. binding_fuzz.cpp goes on from
// there, and is far slower.
void fuzz(std::string_view bytes) {
  const auto [text, rest] = two_texts(bytes);
  statement::read_statement(decode_text(text));
  const std::string_view limits = two_texts(rest).first;
  if (!limits.empty()) statement::read_limits(decode_text(limits));
}

}  // namespace grader
