#include "grader/program/program_tracer.h"

#include <set>

#include "grader/base/encoding.h"
#include "grader/base/error.h"
#include "grader/program/constants.h"
#include "grader/program/staging.h"

namespace grader::program {
namespace {

// The runtimes count steps. The time is only for work that they cannot see.
constexpr sandbox::Limits kTraceLimits{.cpu_seconds = 2, .memory_mb = 1024};

}  // namespace

Hints ProgramTracer::constants() const {
  if (is_compiled_program(source_.file)) return {};
  try {
    const std::string language = source_.language.empty()
                                     ? toolchain_.language_of(source_.file).value_or("")
                                     : source_.language;
    return constants_in(source_.text ? *source_.text : decode_text(read_file(source_.file)),
                        mentions(language, {"py", "ruby"}) || is_script(source_.file));
  } catch (const UsageError&) {
    return {};  // The file has gone since it was built.
  }
}

const Build& ProgramTracer::instrumented() const {
  return build_.get([this] {
    // The last pass alone would make the others' lines look unreached.
    if (interactor_ != nullptr && interactor_->has_passes()) return Build();
    try {
      return toolchain_.build_instrumented(source_);
    } catch (const HarnessError&) {
      return Build();
    } catch (const UsageError&) {
      return Build();
    }
  });
}

std::optional<Trace> ProgramTracer::trace(const std::string& input) const {
  const Build& build = instrumented();
  if (!build.program) return std::nullopt;
  sandbox::Invocation invocation{
      .input = input, .limits = kTraceLimits, .collect = {kTraceFile}, .warm = true};
  for (const std::string& name : build.input_files) {
    if (interactor_ == nullptr) invocation.files[name] = input;
  }
  try {
    sandbox::Run run =
        interactor_ == nullptr
            ? build.program->run(invocation)
            : interactor_->conduct(*build.program, invocation, {.input = input}, {}).run;
    // Where a limit stops a run is a matter of chance.
    const bool ended = run.ending == sandbox::Run::Ending::kExited ||
                       run.ending == sandbox::Run::Ending::kSignalled;
    return ended ? read_trace(run.files[kTraceFile], build.sites) : std::nullopt;
  } catch (const HarnessError&) {
    return std::nullopt;  // If the fault lasts, an ordinary run reports it.
  }
}

std::vector<int> ProgramTracer::lines() const {
  std::set<int> lines;
  for (const TraceSite& site : instrumented().sites) {
    if (site.kind == TraceSite::Kind::kBlock) lines.insert(site.lines.begin(), site.lines.end());
  }
  return {lines.begin(), lines.end()};
}

}  // namespace grader::program
