#include "grader/program/cache.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>

#include "grader/base/error.h"
#include "grader/base/hash.h"

namespace grader {
namespace {

constexpr const char* kCacheLayout = "builds-1";
constexpr std::string_view kDraftPrefix = "draft-";
constexpr auto kOldestDraft = std::chrono::hours(1);

fs::path folder_from(const char* variable, const char* below) {
  const char* value = std::getenv(variable);
  return value == nullptr || *value == 0 ? fs::path() : fs::absolute(value) / below;
}

// It must be ours alone, because what it holds gets run.
fs::path usable_cache_folder() {
  fs::path parent = folder_from("GRADER_CACHE_DIR", "");
  if (parent.empty()) parent = folder_from("XDG_CACHE_HOME", "grader");
  if (parent.empty()) parent = folder_from("HOME", ".cache/grader");
  if (parent.empty()) return {};
  std::error_code ignored;
  fs::create_directories(parent, ignored);
  const fs::path folder = parent / kCacheLayout;
  ::mkdir(folder.c_str(), S_IRWXU);
  struct stat status {};
  const bool usable = ::stat(folder.c_str(), &status) == 0 && S_ISDIR(status.st_mode) &&
                      status.st_uid == ::geteuid() && ::access(folder.c_str(), W_OK) == 0;
  return usable ? fs::canonical(folder) : fs::path();
}

// A folder that is removed unless it has been renamed.
struct Draft {
  explicit Draft(const fs::path& parent) : path((parent / kDraftPrefix).string() + "XXXXXX") {
    if (::mkdtemp(path.data()) == nullptr) throw_system_error("write in " + parent.string());
  }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
  }

  std::string path;
};

bool is_at(const Descriptor& opened, const fs::path& path) {
  struct stat ours {};
  struct stat named {};
  return ::fstat(opened.get(), &ours) == 0 && ::stat(path.c_str(), &named) == 0 &&
         ours.st_ino == named.st_ino;
}

// Nothing if the folder was evicted, and perhaps replaced, before the lock was ours.
Descriptor lock_folder(const fs::path& folder, int how) {
  Descriptor lock(::open(folder.c_str(), O_DIRECTORY | O_CLOEXEC));
  // A file system without locks fails in other ways, and goes unprotected.
  if (lock && ::flock(lock.get(), how) != 0 && errno == EWOULDBLOCK) lock.reset();
  if (lock && !is_at(lock, folder)) lock.reset();
  return lock;
}

int64_t bytes_under(const fs::path& folder) {
  constexpr int64_t kBlock = 4096;
  int64_t bytes = kBlock;
  std::error_code gone;
  for (fs::recursive_directory_iterator entry(folder, gone), end; !gone && entry != end;
       entry.increment(gone)) {
    struct stat status {};
    if (::lstat(entry->path().c_str(), &status) == 0) bytes += std::max(status.st_size, kBlock);
  }
  return bytes;
}

}  // namespace

Cache::Cache(int64_t most_bytes) : most_bytes_(most_bytes), folder_(usable_cache_folder()) {
  if (!folder_.empty()) return;
  temporary_ = std::make_shared<TemporaryFolder>();
  folder_ = fs::canonical(temporary_->path());
}

std::optional<CacheEntry> Cache::find(const std::string& key) const {
  const fs::path folder = folder_ / sha256(key);
  Descriptor lock = lock_folder(folder, LOCK_SH);
  // Eviction goes by the time of the last use.
  if (!lock || ::utimensat(AT_FDCWD, folder.c_str(), nullptr, 0) != 0) return std::nullopt;
  return CacheEntry{folder, std::move(lock), temporary_};
}

std::optional<CacheEntry> Cache::find_or_make(const std::string& key, const Maker& make) const {
  if (auto entry = find(key)) return entry;
  const Draft draft(folder_);
  const Descriptor lock = lock_folder(draft.path, LOCK_SH);
  if (!make(draft.path)) return std::nullopt;
  // If another grader got there first its entry is as good, but may be evicted before we lock it.
  constexpr int kAttempts = 100;
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    ::rename(draft.path.c_str(), (folder_ / sha256(key)).c_str());
    if (auto entry = find(key)) {
      evict();
      return entry;
    }
  }
  throw_system_error("store a program in " + folder_.string());
}

void Cache::evict() const {
  struct Stored {
    fs::file_time_type used;
    fs::path folder;
    int64_t bytes;
  };
  std::vector<Stored> stored;
  int64_t total = 0;
  std::error_code gone;
  for (const fs::path& folder : list_folder(folder_)) {
    const auto used = fs::last_write_time(folder, gone);
    if (gone) continue;
    if (!folder.filename().string().starts_with(kDraftPrefix)) {
      total += stored.emplace_back(Stored{used, folder, bytes_under(folder)}).bytes;
    } else if (used < fs::file_time_type::clock::now() - kOldestDraft) {
      fs::remove_all(folder, gone);
    }
  }
  std::sort(stored.begin(), stored.end(),
            [](const Stored& a, const Stored& b) { return a.used < b.used; });
  for (const Stored& oldest : stored) {
    if (total <= most_bytes_) break;
    const Descriptor lock = lock_folder(oldest.folder, LOCK_EX | LOCK_NB);
    if (!lock) continue;
    const Draft grave(folder_);
    if (::rename(oldest.folder.c_str(), grave.path.c_str()) == 0) total -= oldest.bytes;
  }
}

}  // namespace grader
