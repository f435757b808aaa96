#include "grader/base/encoding.h"
#include "grader/input/record.h"
#include "tests/fuzz/fuzz_target.h"

void grader::fuzz(std::string_view bytes) {
  const auto [text, input] = two_texts(bytes);
  const input::Description description =
      input::Description::parse(Yaml::parse(text, "format.yaml"));
  const input::Record record = input::read_record(description, decode_text(input), "input");
  require(input::write_if_valid(description, record).has_value());
}
