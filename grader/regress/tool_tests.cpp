#include "grader/regress/tool_tests.h"

#include "grader/base/error.h"
#include "grader/inputs/validation.h"
#include "grader/oracle/checker.h"

namespace grader::regress {

std::vector<std::string> failed_tool_tests(packages::ProblemSpec spec,
                                           const program::Toolchain& toolchain) {
  using enum packages::ToolTest::Kind;
  spec.stored.clear();
  spec.description.reset();
  for (const packages::ToolTest& each : spec.tool_tests) spec.stored.push_back(each.stored);
  const inputs::Validation validation(spec, toolchain);
  const oracle::Checking checking(spec, toolchain);
  const auto fault_in = [&](const packages::ToolTest& each) -> std::string {
    const Case test = each.stored.read();
    const std::string input = each.stored.input;
    try {
      validation.stored(test, input);
    } catch (const UsageError& error) {
      return each.kind == kInvalidInput ? "" : error.what();
    }
    // A validator that cannot be run, which has its own warning, may be the one to reject it.
    if (each.kind == kInvalidInput)
      return spec.unrun_validators.empty() ? input + ": no input validator rejects it" : "";
    if (spec.is_interactive()) return input + ": an interactive problem's outputs cannot be tested";
    if (!fs::exists(each.output) || each.output == each.stored.answer)
      return input + ": it needs an .ans and an .out file";
    const bool accepted =
        checking.check(test, test.answer.value(), read_file(each.output)).accepted;
    if (accepted == (each.kind == kValidOutput)) return "";
    return fmt::format("{}: the output validator {} it", each.output.string(),
                       accepted ? "accepts" : "rejects");
  };
  std::vector<std::string> faults;
  for (const packages::ToolTest& each : spec.tool_tests) {
    if (std::string fault = fault_in(each); !fault.empty()) faults.push_back(std::move(fault));
  }
  return faults;
}

}  // namespace grader::regress
