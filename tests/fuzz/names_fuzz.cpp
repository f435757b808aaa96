#include "grader/base/encoding.h"
#include "grader/course/intake/upload_name.h"
#include "grader/program/java_source.h"
#include "tests/fuzz/fuzz_target.h"

void grader::fuzz(std::string_view bytes) {
  const std::string text = decode_text(bytes);
  require(program::java_layout(text).file_stem.find('/') == std::string::npos);
  if (const auto upload = course::parse_upload_name(text))
    require(text.find(upload->original) != std::string::npos);
}
