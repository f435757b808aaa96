#include "grader/base/encoding.h"
#include "grader/infer/infer.h"
#include "grader/input/generate.h"
#include "grader/input/record.h"
#include "tests/fuzz/fuzz_target.h"

namespace grader {
namespace {

void require_to_fit(const input::Description& description,
                    const std::vector<std::string>& samples) {
  for (const std::string& sample : samples) {
    const input::Record record = input::read_record(description, sample, "sample");
    require(input::write_if_valid(description, record).has_value());
  }
  input::read_record(description, input::generate_input(description, {.size = 3}, 1), "generated");
}

}  // namespace

// Form feeds separate the samples.
void fuzz(std::string_view bytes) {
  std::vector<std::string> samples;
  for (; !bytes.empty(); bytes = two_texts(bytes).second)
    samples.push_back(decode_text(two_texts(bytes).first));
  never_refused([&] {
    for (const infer::Hypothesis& hypothesis : infer::hypotheses_from({samples})) {
      require_to_fit(hypothesis.tightest.description, samples);
      if (const auto wider = hypothesis.describe(infer::beyond_samples, {}))
        require_to_fit(wider->description, samples);
    }
  });
}

}  // namespace grader
