#include "grader/base/encoding.h"
#include "grader/input/generate.h"
#include "grader/input/record.h"
#include "tests/fuzz/fuzz_target.h"

namespace grader {
namespace {

void require_round_trip(const input::Description& description, const std::string& clean) {
  never_refused([&] {
    const input::Record record = input::read_record(description, clean, "clean");
    require(input::write_record(description, record) == clean);
  });
}

}  // namespace

// A description, and after a form feed an input. Without that, one is generated.
void fuzz(std::string_view bytes) {
  const auto [text, given] = two_texts(bytes);
  const auto description = input::Description::parse(Yaml::parse(text, "input.yaml"));
  if (given.empty()) {
    const input::Recipe recipe{.size = 3, .most_steps = 100'000, .most_draws = 20'000};
    require_round_trip(description, input::generate_input(description, recipe, bytes.size()));
    return;
  }
  const input::Record record = input::read_record(description, decode_text(given), "input");
  const std::optional<std::string> clean = input::write_if_valid(description, record);
  require(clean.has_value());
  require_round_trip(description, *clean);
}

}  // namespace grader
