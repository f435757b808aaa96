// Before a compile error is blamed on a program, its toolchain and its driver are shown to work.

#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/program/tool_fault.h"
#include "grader/program/toolchain_state.h"

namespace grader::program {
namespace {

constexpr size_t kLongestToolWords = 2000;
constexpr sandbox::Limits kProbeLimits{.cpu_seconds = 20, .memory_mb = 1024};

}  // namespace

void Toolchain::State::require_once(const std::string& key,
                                    const std::function<std::string()>& test) {
  std::unique_lock all(proofs_mutex);
  const Lazy<std::string>& proof = faults[key];
  all.unlock();
  if (const std::string& fault = proof.get(test); !fault.empty()) throw HarnessError(fault);
}

std::string Toolchain::State::probe_fault(const Language& language, const StagedSource& probe) {
  const auto tools = compiler(language);
  const std::string flagged =
      probe.flags.empty() ? "" : " with the problem's flags " + join(probe.flags, " ");
  const auto fault = [&](const char* verb, std::string_view words) {
    return fmt::format("cannot run {} programs: a correct one does not {}{}:\n{}", language.name,
                       verb, flagged, clip(trim(words), kLongestToolWords));
  };
  const Compiler::Product product = tools->compile_afresh(probe);
  if (!product.files) return fault("compile", product.complaint.english);
  const SandboxedProgram program(fresh_launcher(*tools, probe, product.files), nullptr, {}, false);
  const sandbox::Run run = program.run({.limits = kProbeLimits});
  if (run.succeeded() && mentions(run.output, {"ready"})) return "";
  return fault("run", run.errors.empty() ? tool_fault(run).value_or(run.output) : run.errors);
}

void Toolchain::State::require_working(const Source& source) {
  const Language& language = language_of(source);
  if (language.probe.empty()) return;
  const StagedSource probe =
      stage({.file = "/dev/null",
             .text = language.probe,
             .rules = {.flags = source.rules.flags, .standards = source.rules.standards}},
            language);
  require_once(fmt::format("{} {} {}", language.name, probe.standard, join(probe.flags, " ")),
               [&] { return probe_fault(language, probe); });
}

std::string Toolchain::State::driver_fault(const BuildRules& rules, const Language& language) {
  Source reference{.file = rules.reference,
                   .language = language.name,
                   .rules = rules,
                   .known_as = rules.reference_files};
  const auto fault = [&](const Phrase& message) {
    return fmt::format("the reference {} does not compile with its driver:\n{}", rules.reference,
                       clip(trim(message.english), kLongestToolWords));
  };
  if (language.family == Language::Family::kPython) {
    // Only a program's main file has its syntax checked.
    const Build alone = build({driver_for(rules, language), language.name}, Variant::kPlain);
    if (!alone.program) return fault(alone.message);
  }
  const Build flagged = build(reference, Variant::kPlain, {}, true);
  if (flagged.program) return "";
  // The flags are for students, so the reference's own lines may break them.
  reference.rules.flags.clear();
  const Build plain = build(reference, Variant::kPlain, {}, true);
  if (!plain.program) return fault(plain.message);
  Words own{driver_for(rules, language).filename(), "driver" + language.extensions.at(0)};
  for (const auto& [name, file] : rules.files_of_driver(language.name)) own.push_back(name);
  return has_error_in(flagged.message.english, own) ? fault(flagged.message) : "";
}

void Toolchain::require_working(const Source& source) const { state_->require_working(source); }

bool Toolchain::proves_driver(const BuildRules& rules, const std::string& language) const {
  const Language& entry = state_->language_of({.language = language});
  const fs::path driver = driver_for(rules, entry);
  if (driver.empty() || !entry.takes(rules.reference)) return false;
  const auto flags = rules.flags.find(entry.name);
  state_->require_once(fmt::format("{} {} {} {}", entry.name, driver.string(), rules.reference,
                                   flags == rules.flags.end() ? "" : join(flags->second, " ")),
                       [&] { return state_->driver_fault(rules, entry); });
  return true;
}

}  // namespace grader::program
