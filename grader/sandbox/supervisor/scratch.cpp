#include "grader/sandbox/supervisor/scratch.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <sys/syscall.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>

#include "grader/base/error.h"
#include "grader/sandbox/supervisor/streams.h"

namespace grader::sandbox {
namespace {

namespace fs = std::filesystem;

constexpr int kMostEntries = 2000;
constexpr int kDeepestFolder = 32;
constexpr uint64_t kNextToNoBytes = 64 << 10;

Descriptor open_folder(int parent, const std::string& name) {
  return Descriptor(::openat(parent, name.c_str(), O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
}

std::vector<std::string> names_in(int folder) {
  std::vector<std::string> names;
  alignas(dirent64) std::array<char, 4096> block;
  ::lseek(folder, 0, SEEK_SET);
  for (ssize_t size = 0;
       (size = syscall(SYS_getdents64, folder, block.data(), block.size())) > 0;) {
    for (ssize_t at = 0; at < size;) {
      const auto* entry = reinterpret_cast<const dirent64*>(block.data() + at);
      const std::string_view name = entry->d_name;
      if (name != "." && name != "..") names.emplace_back(name);
      at += entry->d_reclen;
    }
  }
  return names;
}

// Removes a file and returns true, or makes a folder accessible and returns false.
bool remove_unless_folder(int parent, const std::string& name) {
  if (::unlinkat(parent, name.c_str(), 0) == 0 || errno == ENOENT) return true;
  if (errno != EISDIR) throw_system_error("empty the scratch folder");
  ::fchmodat(parent, name.c_str(), S_IRWXU, 0);
  return false;
}

// Removes an entry of `top`. Folders inside it move up to `top`, so that no depth is too great.
void remove_or_hoist(int top, const std::string& name) {
  static uint64_t hoisted = 0;
  if (remove_unless_folder(top, name)) return;
  const Descriptor folder = open_folder(top, name);
  for (const std::string& inner : names_in(folder.get())) {
    if (remove_unless_folder(folder.get(), inner)) continue;
    std::string spare;
    do {
      spare = std::to_string(++hoisted);
    } while (::faccessat(top, spare.c_str(), F_OK, AT_SYMLINK_NOFOLLOW) == 0);
    ::renameat(folder.get(), inner.c_str(), top, spare.c_str());
  }
  if (::unlinkat(top, name.c_str(), AT_REMOVEDIR) != 0) {
    throw_system_error("empty the scratch folder");
  }
}

const std::string& inside(const std::string& name) {
  const fs::path path = fs::path(name).lexically_normal();
  if (path.empty() || path.is_absolute() || *path.begin() == "..") {
    throw HarnessError("'" + name + "' is not a path inside the scratch folder");
  }
  return name;
}

}  // namespace

Scratch::Scratch() {
  const char* chosen = std::getenv("TMPDIR");
  const fs::path parent = fs::absolute(chosen != nullptr && *chosen != 0 ? chosen : "/tmp");
  std::string name = parent / "grader-run-XXXXXX";
  if (::mkdtemp(name.data()) == nullptr) {
    throw_system_error("make a scratch folder in " + parent.string());
  }
  path_ = name;
  folder_ = open_folder(AT_FDCWD, name);
}

Scratch::~Scratch() {
  try {
    clear();
  } catch (const HarnessError&) {
    return;  // The run that left this behind has reported it.
  }
  ::rmdir(path_.c_str());
}

void Scratch::fill(const std::map<std::string, std::string>& files) {
  for (const auto& [name, content] : files) {
    const fs::path path = path_ / inside(name);
    if (name.find('/') != std::string::npos) fs::create_directories(path.parent_path());
    given_.entries += 1 + std::count(name.begin(), name.end(), '/');
    if (name.ends_with('/')) continue;
    const Descriptor file(::open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, S_IRWXU));
    if (!file || !overwrite(file.get(), content)) throw_system_error("write " + path.string());
    given_.bytes += static_cast<int64_t>(content.size());
  }
}

bool Scratch::fits(int folder, int depth, Room& room) {
  for (const std::string& name : names_in(folder)) {
    struct stat status {};
    if (::fstatat(folder, name.c_str(), &status, AT_SYMLINK_NOFOLLOW) != 0) {
      if (errno == ENOENT) continue;
      return false;
    }
    if (S_ISREG(status.st_mode)) room.bytes -= status.st_size;
    if (--room.entries < 0) return false;
    if (!S_ISDIR(status.st_mode)) continue;
    // A folder that cannot be looked into could hide anything.
    const Descriptor inner = open_folder(folder, name);
    if (!inner && errno == ENOENT) continue;
    if (!inner || depth == kDeepestFolder || !fits(inner.get(), depth + 1, room)) return false;
  }
  return room.bytes > 0;
}

bool Scratch::overfull(int64_t most_bytes, int64_t other_bytes) const {
  Room room{given_.bytes + most_bytes - other_bytes, given_.entries + kMostEntries};
  return !fits(folder_.get(), 0, room);
}

bool Scratch::grown() const {
  Room room{given_.bytes + 1, given_.entries};
  return !fits(folder_.get(), 0, room);
}

bool Scratch::disk_full() const {
  struct statfs disk {};
  // A file system that does not count blocks or inodes reports a total of none.
  return ::fstatfs(folder_.get(), &disk) == 0 &&
         ((disk.f_blocks > 0 && disk.f_bavail * disk.f_bsize < kNextToNoBytes) ||
          (disk.f_files > 0 && disk.f_ffree == 0));
}

bool Scratch::has_room(int64_t bytes) const {
  const Descriptor file(::openat(folder_.get(), ".", O_TMPFILE | O_WRONLY | O_CLOEXEC, S_IRWXU));
  const int error = file ? ::posix_fallocate(file.get(), 0, bytes) : errno;
  return error != ENOSPC && error != EDQUOT;
}

std::map<std::string, std::string> Scratch::collect(const std::vector<std::string>& names) const {
  std::map<std::string, std::string> files;
  for (const std::string& name : names) {
    if (name.ends_with('/')) {
      const Descriptor inner = open_folder(folder_.get(), inside(name).substr(0, name.size() - 1));
      for (const std::string& each : names_in(inner.get())) files.merge(collect({name + each}));
      continue;
    }
    const Descriptor file(::openat(folder_.get(), inside(name).c_str(),
                                   O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
    struct stat status {};
    if (!file || ::fstat(file.get(), &status) != 0 || !S_ISREG(status.st_mode)) continue;
    std::string& content = files[name];
    while (read_some(file.get(), content)) {
    }
  }
  return files;
}

void Scratch::copy_to(const fs::path& folder) const {
  std::error_code failed;
  fs::copy(path_, folder, fs::copy_options::recursive | fs::copy_options::skip_symlinks, failed);
  // The code says EIO for any failed write; errno has the cause.
  if (failed) throw_system_error("write in " + folder.string());
}

void Scratch::clear() {
  given_ = {};
  for (auto names = names_in(folder_.get()); !names.empty(); names = names_in(folder_.get())) {
    for (const std::string& name : names) remove_or_hoist(folder_.get(), name);
  }
}

}  // namespace grader::sandbox
