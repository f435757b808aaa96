#include "grader/sandbox/exposure.h"

#include <set>

#include "grader/base/error.h"
#include "grader/sandbox/sandbox.h"

namespace grader::sandbox {
namespace {

// Prints the first argument that it can use, or else a word that no absolute path equals.
constexpr const char* kReachScript = R"(
for path; do
  if [ -r "$path" ] || [ -w "$path" ] || [ -x "$path" ]; then printf %s "$path"; exit; fi
done
printf none)";

// A closed folder hides what is in it, but not what its links lead to.
void add_with_link_targets(const fs::path& path, std::set<std::string>& places) {
  std::error_code missing;
  const fs::path real = fs::canonical(path, missing);
  if (missing || !(fs::is_directory(real) || fs::is_regular_file(real))) return;
  if (!places.insert(real).second || !fs::is_directory(real)) return;
  for (const auto& entry : fs::recursive_directory_iterator(real)) {
    if (entry.is_symlink()) add_with_link_targets(entry.path(), places);
  }
}

}  // namespace

bool open_to_all(const fs::path& path) {
  std::error_code missing;
  fs::path walked;
  for (const fs::path& part : fs::canonical(path, missing)) {
    walked /= part;
    const fs::perms allowed = fs::status(walked, missing).permissions();
    if ((allowed & fs::perms::others_exec) == fs::perms::none) return false;
  }
  return !missing;
}

void require_hidden(const fs::path& path, const Isolation& isolation) {
  if (!isolation.separate_user) return;
  std::set<std::string> places;
  add_with_link_targets(path, places);
  if (places.empty()) return;
  const Run run = Sandbox({.isolation = isolation})
                      .run({{"/bin/sh", "-c", kReachScript, "sh"}},
                           {.arguments = {places.begin(), places.end()}})
                      .value_or(Run());
  if (!run.succeeded() || run.output.empty()) {
    throw HarnessError("cannot verify that programs are kept from " + path.string() + ": " +
                       run.errors);
  }
  if (run.output == "none") return;
  throw HarnessError("programs could read " + run.output +
                     ": without Landlock, only its permissions keep them out. Close it to other "
                     "users with 'chmod o-rwx', or give --no-sandbox to go without isolation");
}

}  // namespace grader::sandbox
