#include "grader/base/encoding.h"
#include "grader/base/text.h"
#include "grader/course/intake/platforms/uploads.h"
#include "grader/course/intake/sender_name.h"
#include "grader/program/java_source.h"
#include "tests/fuzz/fuzz_target.h"

void grader::fuzz(std::string_view bytes) {
  const std::string text = decode_text(bytes);
  require(program::java_layout(text).file_stem.find('/') == std::string::npos);
  const std::vector<std::string_view> lines = split_lines(text);
  for (const auto& [name, upload] :
       course::read_uploads({lines.begin(), lines.end()}, {{.login = "a_b"}})) {
    require(name.find(upload.original) != std::string::npos);
    require(course::name_before_canvas(name).string().size() < name.size());
  }
  require(text.find(course::SenderName(text, {"Two sum"}).stages.back()) != std::string::npos);
}
