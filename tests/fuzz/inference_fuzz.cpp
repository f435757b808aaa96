#include "grader/base/encoding.h"
#include "grader/input/generate.h"
#include "grader/input/infer/infer.h"
#include "grader/input/record.h"
#include "tests/fuzz/fuzz_target.h"

namespace grader {
namespace {

void require_to_fit(const std::string& yaml, const std::vector<std::string>& samples) {
  const auto description = input::Description::parse(Yaml::parse(yaml, "input.yaml"));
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
    for (const input::Inferred& inferred : input::infer_descriptions(samples)) {
      require_to_fit(inferred.within_samples, samples);
      require_to_fit(inferred.beyond_samples, samples);
    }
  });
}

}  // namespace grader
