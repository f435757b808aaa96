#include "grader/program/installation.h"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/program/tool_fault.h"
#include "grader/sandbox/sandbox.h"

namespace grader::program {
namespace {

constexpr sandbox::Limits kToolQuestionLimits{.cpu_seconds = 30, .memory_mb = 2048};

[[noreturn]] void refuse_language(const Language& language, const std::string& cause) {
  throw HarnessError(fmt::format(
      "cannot run {} programs: {}{}", language.name, cause,
      language.install.empty() ? ""
                               : "; on Debian or Ubuntu: sudo apt install " + language.install));
}

bool is_executable_file(const fs::path& file) {
  std::error_code ignored;
  return fs::is_regular_file(file, ignored) && ::access(file.c_str(), X_OK) == 0;
}

fs::path find_on_path(const Language& language, const std::string& tool) {
  if (tool.find('/') != std::string::npos) {
    if (!is_executable_file(tool)) refuse_language(language, tool + " is not a program");
    return fs::absolute(tool);
  }
  const std::string path = environment_value("PATH");
  for (const std::string& folder :
       listed_folders(path.empty() ? "/usr/local/bin:/usr/bin:/bin" : path)) {
    fs::path file = fs::path(folder) / tool;
    if (file.is_absolute() && is_executable_file(file)) return file;
  }
  refuse_language(language, tool + " is not installed");
}

// Runs one of the user's own tools as the user would, but from an empty folder.
sandbox::Run ask_tool(const Words& command) {
  sandbox::Confinement open{.role = sandbox::Confinement::Role::kCompiler};
  for (char** variable = environ; *variable != nullptr; ++variable) {
    open.environment.emplace_back(*variable);
  }
  sandbox::Sandbox sandbox(std::move(open));
  const auto ask = [&] {
    return sandbox.run({command}, {.limits = kToolQuestionLimits}).value_or(sandbox::Run());
  };
  sandbox::Run run = ask();
  if (tool_fault(run)) run = ask();
  if (const auto fault = tool_fault(run)) throw HarnessError(command[0] + " " + *fault);
  return run;
}

// Everything by which the usual version managers choose a version.
std::string version_choices(const fs::path& tool) {
  std::string choices = environment_value("PATH");
  for (char** variable = environ; *variable != nullptr; ++variable) {
    const std::string_view text = *variable;
    const std::string_view name = text.substr(0, text.find('='));
    if (name.ends_with("_VERSION") || name.starts_with("RUSTUP_") || name == "JAVA_HOME") {
      choices += text;
    }
  }
  const fs::path home = environment_value("HOME");
  for (const fs::path& file : {tool, tool.parent_path() / "../version", home / ".tool-versions",
                               home / ".rustup/settings.toml", home / ".config/mise/config.toml"}) {
    choices += file_stamp(file);
  }
  return choices;
}

// The answer to a question, asked only if the cache does not have it.
std::string remembered(const Cache& cache, const std::string& key,
                       const std::function<std::string()>& ask) {
  const auto entry = cache.find_or_make(key, [&ask](const fs::path& folder) {
    write_file(folder / "answer", ask());
    return true;
  });
  return entry ? read_file(entry->folder / "answer") : "";
}

// The lines of `locate`'s output that are absolute paths, and Java's "java.home = PATH".
std::vector<fs::path> located_paths(const Language& language, const Cache& cache) {
  if (language.locate.empty()) return {};
  Words command = language.locate;
  command[0] = find_on_path(language, command[0]);
  const auto ask = [&] {
    const sandbox::Run run = ask_tool(command);
    if (!run.succeeded()) {
      refuse_language(language, command[0] + " fails: " + clip(trim(run.errors), 300));
    }
    return run.output + "\n" + run.errors;
  };
  const auto paths_in = [](const std::string& answer) {
    constexpr std::string_view kJavaHome = "java.home = ";
    std::vector<fs::path> paths;
    for (std::string_view line : split_lines(answer)) {
      line = trim(line);
      if (line.starts_with(kJavaHome)) {
        paths = {line.substr(kJavaHome.size())};
        break;
      }
      if (line.starts_with('/')) paths.emplace_back(line);
    }
    return paths;
  };
  const std::string key = "locate " + join(command, " ") + version_choices(command[0]);
  const auto paths = paths_in(remembered(cache, key, ask));
  const auto exists = [](const fs::path& path) { return ::access(path.c_str(), F_OK) == 0; };
  return std::all_of(paths.begin(), paths.end(), exists) ? paths : paths_in(ask());
}

fs::path real_tool(const Language& language, const std::string& name,
                   const std::vector<fs::path>& located) {
  for (const fs::path& path : located) {
    if (name == language.locate[0] && is_executable_file(path)) return path;
    if (is_executable_file(path / "bin" / name)) return path / "bin" / name;
  }
  const fs::path tool = find_on_path(language, name);
  // Compiler caches and the like stand in by a link, and need the user's home.
  const std::string target = fs::canonical(tool).filename();
  const bool wrapped = target == "ccache" || target == "sccache" || target == "distcc";
  return wrapped && is_executable_file("/usr/bin" / tool.filename()) ? "/usr/bin" / tool.filename()
                                                                     : tool;
}

// Not the whole prefix, which may be the user's home or project.
void add_prefix(const fs::path& prefix, Words& readable) {
  for (const char* part : {"bin", "lib", "lib64", "libexec", "include", "conf", "lib_pypy",
                           "lib-python", "pyvenv.cfg", "ssl/openssl.cnf"}) {
    readable.push_back(prefix / part);
  }
  // GCC keeps its linker and its system's root in a folder such as x86_64-conda-linux-gnu.
  if (::access(prefix.c_str(), R_OK) != 0) return;
  for (const fs::path& target : visible_entries(prefix)) {
    if (target.filename().string().find("-linux-") == std::string::npos) continue;
    for (const char* part : {"bin", "lib", "lib64", "include", "sysroot"})
      readable.push_back(target / part);
  }
}

void add_tool(const fs::path& tool, Words& readable) {
  for (const fs::path& file : {tool, fs::canonical(tool)}) {
    readable.push_back(file);
    if (file.parent_path().filename() == "bin") {
      add_prefix(file.parent_path().parent_path(), readable);
    }
  }
}

std::string tool_version(const std::string& tool, const std::string& argument, const Cache& cache) {
  return remembered(cache, "version " + argument + file_stamp(tool), [&] {
    const sandbox::Run run = ask_tool({tool, argument});
    // Kotlin answers on standard error, after the JVM's warnings.
    const bool quiet = trim(run.output).empty();
    const auto lines = split_lines(trim(quiet ? run.errors : run.output));
    if (!run.succeeded() || lines.empty()) return std::string("unknown version");
    return std::string(quiet ? lines.back() : lines.front());
  });
}

}  // namespace

Installation find_installation(const Language& language, const Cache& cache) {
  Installation found{.compile = language.compile, .run = language.run};
  const std::vector<fs::path> located = located_paths(language, cache);
  found.readable =
      expand(language.readable, {{"located", {located.empty() ? "/dev/null" : located.front()}}});
  for (const fs::path& path : located) add_prefix(path, found.readable);
  for (Words* command : {&found.run, &found.compile}) {
    if (command->empty() || command->front().starts_with('{')) continue;
    found.tool = command->front() = real_tool(language, command->front(), located);
    add_tool(found.tool, found.readable);
    found.identity += file_stamp(found.tool);
  }
  std::sort(found.readable.begin(), found.readable.end());
  found.readable.erase(std::unique(found.readable.begin(), found.readable.end()),
                       found.readable.end());
  if (!found.tool.empty()) found.version = tool_version(found.tool, language.version, cache);
  return found;
}

}  // namespace grader::program
