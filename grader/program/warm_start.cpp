#include "grader/program/warm_start.h"

#include <algorithm>

namespace grader::program {
namespace {

using Family = Language::Family;

// Puts the server in front of the last word, which names the program to its runtime.
std::optional<Launcher> script_server(const Compiler& compiler, const std::string& server,
                                      Launcher launcher) {
  launcher.files = compiler.compile_asset(server, {}).files;
  if (!launcher.files) return std::nullopt;
  launcher.command.insert(launcher.command.end() - 1, launcher.files->folder / server);
  launcher.confinement.readable.push_back(launcher.files->folder);
  return launcher;
}

// The server takes the program's class path as an argument, and its own in that place.
std::optional<Launcher> java_server(const Compiler& compiler, Launcher launcher) {
  Words& command = launcher.command;
  const auto option = std::find(command.begin(), command.end() - 1, "-cp");
  if (option == command.end() - 1) return std::nullopt;
  const Words javac =
      expand(compiler.installation().compile,
             {{"source", {"WarmServer.java"}}, {"sources", {"WarmServer.java"}}, {"includes", {}}});
  launcher.files = compiler.compile_asset("WarmServer.java", javac).files;
  if (!launcher.files) return std::nullopt;
  const std::string class_path = std::exchange(option[1], launcher.files->folder);
  // Each case loads the program's classes anew, so the slower JIT compiler would work in vain.
  command.insert(command.end() - 1, {"-XX:TieredStopAtLevel=1", "grader.WarmServer", class_path});
  launcher.confinement.readable.push_back(launcher.files->folder);
  return launcher;
}

}  // namespace

SandboxedProgram::WarmLauncher warm_launcher(const std::shared_ptr<const Compiler>& compiler,
                                             const StagedSource& staged, Launcher fresh) {
  using Role = sandbox::Confinement::Role;
  const Language& language = compiler->language();
  const bool runs_source = language.run.back() == "{source}";
  fresh.confinement.role = Role::kForkServer;
  switch (language.family) {
    case Family::kRust:
      // Some versions take their arguments from the loader and not from main.
      fresh.takes_arguments = false;
      [[fallthrough]];
    case Family::kC:
    case Family::kCpp:
      // The server is linked into the program, and wakes when it finds its descriptors open.
      return [fresh] { return fresh; };
    case Family::kPython:
      if (!runs_source) return nullptr;
      return [compiler, fresh] { return script_server(*compiler, "fork_server.py", fresh); };
    case Family::kJavaScript:
      if (!runs_source || fresh.command.back().ends_with(".mjs")) return nullptr;
      fresh.confinement.role = Role::kThreadServer;
      return [compiler, fresh] { return script_server(*compiler, "warm_server.js", fresh); };
    case Family::kJava:
      if (fresh.command.back() != staged.main_class) return nullptr;
      fresh.confinement.role = Role::kThreadServer;
      return [compiler, fresh] { return java_server(*compiler, fresh); };
    default:
      return nullptr;
  }
}

}  // namespace grader::program
