#include "grader/base/encoding.h"
#include "grader/base/yaml.h"
#include "grader/course/scoring/assignment.h"
#include "tests/fuzz/fuzz_target.h"

void grader::fuzz(std::string_view bytes) {
  require(is_utf8(decode_text(bytes)) && is_utf8(printable(bytes)));
  require(!course::read_assignment(Yaml::parse(bytes, "assignment.yaml"), "/nonexistent", 100)
               .parts.empty());
}
