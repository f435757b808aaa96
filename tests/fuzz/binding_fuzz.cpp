#include "grader/base/encoding.h"
#include "grader/infer/infer.h"
#include "grader/input/record.h"
#include "grader/inputs/reference_source.h"
#include "grader/statement/statement.h"
#include "tests/fuzz/fuzz_target.h"

namespace grader {

// A statement, the user's limits and a reference's source, with form feeds between.
void fuzz(std::string_view bytes) {
  const auto [text, rest] = two_texts(bytes);
  const auto [limits, reference] = two_texts(rest);
  infer::Evidence evidence;
  never_refused([&, code = std::string(reference)] {
    constexpr size_t kDialects = 4;
    evidence.reference =
        inputs::read_reference_source(code, static_cast<source::Dialect>(code.size() % kDialects));
  });
  const statement::Statement read = statement::read_statement(decode_text(text));
  evidence.statement = read.input;
  for (const statement::Example& example : read.examples) evidence.samples.push_back(example.input);
  if (!limits.empty()) evidence.limits = statement::read_limits(decode_text(limits));
  for (const infer::Hypothesis& hypothesis : infer::hypotheses_from(evidence)) {
    never_refused([&] {
      for (const std::string& sample : evidence.samples)
        input::read_record(hypothesis.tightest.description, sample, "sample");
    });
  }
}

}  // namespace grader
