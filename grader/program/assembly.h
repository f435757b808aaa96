#pragma once

#include <string>
#include <string_view>

namespace grader::program {

struct InstrumentedAssembly {
  std::string text;
  // The content of kSitesFile. Empty if the assembly is not of the expected kind.
  std::string sites;
};

// Takes GCC's x86-64 assembly, made with line tables and -fsanitize-coverage=trace-pc,trace-cmp.
// Each hook that comes from `file`, whose text is `source`, gets a site's number and goes to
// assets/trace_runtime.c. Those from headers only count steps. So no address is ever an id.
// A jump gets a site too if it comes from a condition that is written in the source.
InstrumentedAssembly instrument_assembly(std::string_view assembly, const std::string& file,
                                         std::string_view source);

}  // namespace grader::program
