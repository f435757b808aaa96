#include "grader/program/warm_start.h"

#include <algorithm>

namespace grader::program {
namespace {

// Puts the server in front of the last word, which names the program to its runtime.
std::optional<Launcher> python_server(const Compiler& compiler, Launcher launcher) {
  launcher.files = compiler.compile_asset("fork_server.py", {}).files;
  if (!launcher.files) return std::nullopt;
  launcher.command.insert(launcher.command.end() - 1, launcher.files->folder / "fork_server.py");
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
  command.insert(command.end() - 1, {"grader.WarmServer", class_path});
  launcher.confinement.role = sandbox::Confinement::Role::kThreadServer;
  launcher.confinement.readable.push_back(launcher.files->folder);
  return launcher;
}

}  // namespace

SandboxedProgram::WarmLauncher warm_launcher(const std::shared_ptr<const Compiler>& compiler,
                                             const StagedSource& staged, Launcher fresh) {
  fresh.confinement.role = sandbox::Confinement::Role::kForkServer;
  const Language& language = compiler->language();
  // The server is linked into the program, and wakes when it finds its descriptors open.
  if (language.is_c_or_cpp()) return [fresh] { return fresh; };
  if (language.family == Language::Family::kPython && language.run.back() == "{source}") {
    return [compiler, fresh] { return python_server(*compiler, fresh); };
  }
  if (language.family == Language::Family::kJava && fresh.command.back() == staged.main_class) {
    return [compiler, fresh] { return java_server(*compiler, fresh); };
  }
  return nullptr;
}

}  // namespace grader::program
