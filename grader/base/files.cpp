#include "grader/base/files.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <sstream>

#include "grader/base/descriptor.h"
#include "grader/base/error.h"
#include "grader/base/interrupt.h"

namespace grader::inline base {
namespace {

constexpr std::array kMachineFaults{ENOSPC, EDQUOT, EFBIG, EIO, ENOMEM, EMFILE, ENFILE};
constexpr const char* kOwnDescriptors = "/proc/self/fd";

[[noreturn]] void refuse_file(const fs::path& path, std::string_view action, int cause) {
  const std::string message = fmt::format("{}: cannot {}: {}", path.string(), action,
                                          std::generic_category().message(cause));
  if (std::ranges::count(kMachineFaults, cause) > 0) throw HarnessError(message);
  throw UsageError(message);
}

// Opening a named pipe waits for its other end.
Descriptor open_file(const fs::path& path, int flags, std::string_view action) {
  while (true) {
    Descriptor file(::open(path.c_str(), flags | O_CLOEXEC | O_NOCTTY, 0666));
    if (file) return file;
    if (errno != EINTR) refuse_file(path, action, errno);
    throw_if_interrupted();
  }
}

void read_blocks(int fd, const fs::path& name, const BlockReader& take) {
  std::array<char, 16384> block{};
  while (const ssize_t got = ::read(fd, block.data(), block.size())) {
    if (got > 0) {
      take({block.data(), static_cast<size_t>(got)});
    } else {
      if (errno != EINTR) refuse_file(name, "read it", errno);
      throw_if_interrupted();
    }
  }
}

std::string read_to_end(int fd, const fs::path& name, size_t most) {
  std::string content;
  read_blocks(fd, name, [&](std::string_view block) {
    content.append(block);
    if (content.size() > most) {
      throw UsageError(fmt::format("{}: larger than the limit of {} bytes", name.string(), most));
    }
  });
  return content;
}

void write_whole(int fd, const fs::path& name, std::string_view content) {
  while (!content.empty()) {
    const ssize_t written = ::write(fd, content.data(), content.size());
    if (written < 0 && errno != EINTR) refuse_file(name, "write it", errno);
    if (written > 0) content.remove_prefix(written);
    if (!content.empty()) throw_if_interrupted();
  }
  // A network file system reports a full disk only when a descriptor is closed.
  if (::close(::fcntl(fd, F_DUPFD_CLOEXEC, 0)) != 0) refuse_file(name, "write it", errno);
}

bool names_own_descriptor(const fs::path& path) {
  std::error_code absent;
  return fs::is_symlink(path, absent) &&
         fs::equivalent(path.parent_path(), kOwnDescriptors, absent);
}

// Where symbolic links lead, whether or not a file is there. Stops at one of our descriptors.
fs::path link_target(const fs::path& path) {
  constexpr int kMostLinks = 40;
  fs::path target = path;
  for (int links = 0; links < kMostLinks; ++links) {
    std::error_code not_a_link;
    const fs::path next = fs::read_symlink(target, not_a_link);
    if (not_a_link || names_own_descriptor(target)) return target;
    target = target.parent_path() / next;
  }
  refuse_file(path, "write it", ELOOP);
}

void replace_file(const fs::path& target, const fs::path& name, std::string_view content) {
  std::error_code error;
  if (target.has_parent_path()) fs::create_directories(target.parent_path(), error);
  if (error) refuse_file(target.parent_path(), "create the folder", error.value());
  // Graders on several machines may share the folder, so no process id is unique.
  thread_local const auto writer = std::random_device()();
  const fs::path draft =
      target.parent_path() / fmt::format(".grader-{}-{:x}.tmp", syscall(SYS_gettid), writer);
  const Descriptor file(::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (!file) refuse_file(name, "write it", errno);
  try {
    struct stat old {};
    if (::stat(target.c_str(), &old) == 0) ::fchmod(file.get(), old.st_mode & ACCESSPERMS);
    write_whole(file.get(), name, content);
    if (::rename(draft.c_str(), target.c_str()) != 0) refuse_file(name, "write it", errno);
  } catch (...) {
    ::unlink(draft.c_str());
    throw;
  }
}

fs::path temporary_root() {
  const std::string chosen = environment_value("TMPDIR");
  return fs::absolute(chosen.empty() ? "/tmp" : chosen);
}

}  // namespace

std::string read_file(const fs::path& path, size_t most) {
  return read_to_end(open_file(path, O_RDONLY, "read it").get(), path, most);
}

void read_file_in_blocks(const fs::path& path, const BlockReader& take) {
  read_blocks(open_file(path, O_RDONLY, "read it").get(), path, take);
}

std::string read_standard_input(size_t most) { return read_to_end(STDIN_FILENO, "stdin", most); }

void write_file(const fs::path& path, std::string_view content) {
  const fs::path target = link_target(path);
  std::error_code absent;
  if (names_own_descriptor(target)) {
    // Opening it anew would lose the place in a file that the shell has redirected it to.
    std::fflush(stdout);
    write_whole(std::stoi(target.filename()), path, content);
  } else if (fs::is_other(fs::status(path, absent))) {
    write_whole(open_file(path, O_WRONLY, "write it").get(), path, content);
  } else {
    replace_file(target, path, content);
  }
}

void flush_to_disk(const fs::path& path) {
  for (const fs::path& each : {path, fs::absolute(path).parent_path()})
    ::fsync(open_file(each, O_RDONLY, "read it").get());
}

void append_file(const fs::path& path, std::string_view content) {
  write_whole(open_file(path, O_WRONLY | O_CREAT | O_APPEND, "write it").get(), path, content);
}

std::vector<fs::path> list_folder(const fs::path& folder) {
  std::error_code error;
  std::vector<fs::path> entries;
  for (const auto& entry : fs::directory_iterator(folder, error)) entries.push_back(entry.path());
  if (error) refuse_file(folder, "list it", error.value());
  std::sort(entries.begin(), entries.end());
  return entries;
}

std::vector<fs::path> visible_entries(const fs::path& folder) {
  if (!fs::is_directory(folder)) return {};
  std::vector<fs::path> entries = list_folder(folder);
  std::erase_if(entries, [](const fs::path& entry) {
    const std::string name = entry.filename();
    return name.starts_with('.') || name.ends_with('~') || name == "__pycache__" ||
           name == "__MACOSX";
  });
  return entries;
}

std::vector<fs::path> visible_files_within(const fs::path& folder) {
  std::vector<fs::path> files;
  for (const fs::path& entry : visible_entries(folder)) {
    if (fs::is_regular_file(entry)) files.push_back(entry);
    if (fs::is_symlink(entry)) continue;
    for (fs::path& inner : visible_files_within(entry)) files.push_back(std::move(inner));
  }
  return files;
}

std::string folder_name(const fs::path& folder) {
  return (fs::absolute(folder) / "").lexically_normal().parent_path().filename();
}

std::string environment_value(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

std::vector<std::string> listed_folders(const std::string& list) {
  std::istringstream entries(list);
  std::vector<std::string> folders;
  for (std::string folder; std::getline(entries, folder, ':');) folders.push_back(folder);
  return folders;
}

TemporaryFolder::TemporaryFolder() : TemporaryFolder(temporary_root(), "grader-") {}

TemporaryFolder::TemporaryFolder(const fs::path& parent, std::string_view prefix) {
  std::string name = (parent / prefix).string() + "XXXXXX";
  if (::mkdtemp(name.data()) == nullptr) {
    throw_system_error("make a temporary folder in " + parent.string());
  }
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace grader::inline base
