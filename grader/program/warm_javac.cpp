#include "grader/program/warm_javac.h"

#include "grader/base/text.h"

namespace grader::program {
namespace {

constexpr std::string_view kForTheJvm = "-J";
constexpr int kRejected = 1;

sandbox::Confinement as_server(sandbox::Confinement confinement, const fs::path& folder) {
  confinement.role = sandbox::Confinement::Role::kThreadServer;
  confinement.readable.push_back(folder);
  return confinement;
}

}  // namespace

bool WarmJavac::suits(const Installation& installation) {
  const fs::path java = installation.run.front();
  return java.filename() == "java" && installation.tool == java.parent_path() / "javac" &&
         contains(installation.compile, "-proc:none");
}

WarmJavac::WarmJavac(const Installation& installation, std::shared_ptr<const CacheEntry> server,
                     sandbox::Confinement confinement)
    : server_(std::move(server)),
      start_{installation.run.front()},
      sandbox_(as_server(std::move(confinement), server_->folder),
               sandbox::Sandbox::Reuse::kOnAnyCore) {
  for (const std::string& word : installation.compile) {
    if (word.starts_with(kForTheJvm)) start_.push_back(word.substr(kForTheJvm.size()));
  }
  // With less room than a fresh javac has, it leaves to one the sources that are hard to compile.
  start_.insert(start_.end(), {"-Xmx128m", "-Xss256k", server_->folder / kSource});
}

std::optional<sandbox::Run> WarmJavac::compile(const Words& command, sandbox::Invocation invocation,
                                               const fs::path& keep_in) {
  invocation.arguments.assign(command.begin() + 1, command.end());
  std::erase_if(invocation.arguments,
                [](const std::string& word) { return word.starts_with(kForTheJvm); });
  if (!starts_ || !invocation.fits_warm_request()) return std::nullopt;
  std::optional<sandbox::Run> run = sandbox_.run({start_, keep_in}, invocation);
  if (!run) starts_ = false;
  const bool decided =
      run && run->ending == sandbox::Run::Ending::kExited && run->code <= kRejected;
  return decided ? run : std::nullopt;
}

}  // namespace grader::program
