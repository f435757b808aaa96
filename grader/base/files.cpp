#include "grader/base/files.h"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>

#include "grader/base/descriptor.h"
#include "grader/base/error.h"
#include "grader/base/interrupt.h"

namespace grader {
namespace {

[[noreturn]] void refuse_file(const fs::path& path, std::string_view action, int cause) {
  throw UsageError(fmt::format("{}: cannot {}: {}", path.string(), action,
                               std::generic_category().message(cause)));
}

std::string read_to_end(int fd, const fs::path& name, size_t most) {
  std::string content;
  std::array<char, 16384> block{};
  while (true) {
    const ssize_t got = ::read(fd, block.data(), block.size());
    if (got == 0) return content;
    if (got < 0) {
      if (errno != EINTR) refuse_file(name, "read it", errno);
      throw_if_interrupted();
      continue;
    }
    content.append(block.data(), got);
    if (content.size() > most) {
      throw UsageError(fmt::format("{}: larger than the limit of {} bytes", name.string(), most));
    }
  }
}

bool write_whole(int fd, std::string_view content) {
  while (!content.empty()) {
    const ssize_t written = ::write(fd, content.data(), content.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) content.remove_prefix(written);
  }
  return true;
}

}  // namespace

std::string read_file(const fs::path& path, size_t most) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) refuse_file(path, "read it", errno);
  return read_to_end(file.get(), path, most);
}

std::string read_standard_input() { return read_to_end(STDIN_FILENO, "stdin", kLargestFile); }

void write_file(const fs::path& path, std::string_view content) {
  std::error_code error;
  if (path.has_parent_path()) fs::create_directories(path.parent_path(), error);
  if (error) refuse_file(path.parent_path(), "create the folder", error.value());
  const fs::path draft = path.parent_path() / fmt::format(".grader-{}.tmp", ::gettid());
  const Descriptor file(::open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  if (!file || !write_whole(file.get(), content) || ::rename(draft.c_str(), path.c_str()) != 0) {
    const int cause = errno;
    ::unlink(draft.c_str());
    refuse_file(path, "write it", cause);
  }
}

std::vector<fs::path> list_folder(const fs::path& folder) {
  std::error_code error;
  std::vector<fs::path> entries;
  for (const auto& entry : fs::directory_iterator(folder, error)) entries.push_back(entry.path());
  if (error) refuse_file(folder, "list it", error.value());
  std::sort(entries.begin(), entries.end());
  return entries;
}

TemporaryFolder::TemporaryFolder() {
  const char* chosen = std::getenv("TMPDIR");
  const fs::path parent = fs::absolute(chosen != nullptr && *chosen != 0 ? chosen : "/tmp");
  std::string name = parent / "grader-XXXXXX";
  if (::mkdtemp(name.data()) == nullptr) {
    throw_system_error("make a temporary folder in " + parent.string());
  }
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace grader
