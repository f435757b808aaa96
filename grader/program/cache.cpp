#include "grader/program/cache.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <algorithm>
#include <chrono>
#include <limits>
#include <mutex>

#include "grader/base/error.h"
#include "grader/base/hash.h"

namespace grader::program {
namespace {

constexpr const char* kCacheLayout = "builds-1";
// Part of every key, so that entries of another format are never read, and leave by eviction.
constexpr const char* kEntryFormat = "format 3\n";
constexpr const char* kChecksumFile = ".grader-checksum";
constexpr std::string_view kDraftPrefix = "draft-";
// An older draft that nobody has locked was left by a grader that was killed.
constexpr auto kOldestDraft = std::chrono::minutes(2);

fs::path folder_from(const char* variable, const char* below) {
  const std::string value = environment_value(variable);
  return value.empty() ? fs::path() : fs::absolute(value) / below;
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

FileStamps stamps_under(const fs::path& folder) {
  FileStamps stamps;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file() && entry.path() != folder / kChecksumFile) {
      stamps[entry.path()] = file_stamp(entry.path());
    }
  }
  return stamps;
}

// It guards against damage alone, so it may be quick enough for a precompiled header.
size_t digest_of(const fs::path& file) {
  constexpr size_t kOddFactor = 0x9e3779b97f4a7c15;
  size_t digest = 0;
  read_file_in_blocks(file, [&digest](std::string_view block) {
    digest = digest * kOddFactor + std::hash<std::string_view>()(block);
  });
  return digest;
}

// The threads of this process take turns at making one entry, so that all but the first find it.
std::shared_ptr<std::mutex> turn_to_make(const fs::path& folder) {
  static std::mutex mutex;
  static std::map<fs::path, std::weak_ptr<std::mutex>> turns;
  const std::lock_guard lock(mutex);
  std::erase_if(turns, [](const auto& turn) { return turn.second.expired(); });
  std::shared_ptr<std::mutex> turn = turns[folder].lock();
  if (!turn) turns[folder] = turn = std::make_shared<std::mutex>();
  return turn;
}

// Covers the key, and each file's name, content and whether it can be run.
std::string checksum(const std::string& key, const fs::path& folder, const FileStamps& files) {
  std::string listing = sha256(key);
  for (const auto& [file, stamp] : files) {
    const bool runs = (fs::status(file).permissions() & fs::perms::owner_exec) != fs::perms::none;
    listing +=
        fmt::format("\n{} {} {}", digest_of(file), runs, file.lexically_relative(folder).string());
  }
  return sha256(listing);
}

// Fills in the entry's stamps. An entry that cannot be read counts as damaged.
bool verify(const std::string& key, CacheEntry& entry) {
  try {
    entry.stamps = stamps_under(entry.folder);
    return read_file(entry.folder / kChecksumFile) == checksum(key, entry.folder, entry.stamps);
  } catch (const UsageError&) {
    return false;
  } catch (const fs::filesystem_error& error) {
    if (error.code() != std::errc::permission_denied &&
        error.code() != std::errc::no_such_file_or_directory) {
      throw HarnessError(error.what());
    }
    return false;
  }
}

}  // namespace

std::string file_stamp(const fs::path& file) {
  struct stat status {};
  if (::stat(file.c_str(), &status) != 0) return "";
  return fmt::format("{} {} {}.{}\n", file.string(), status.st_size, status.st_mtim.tv_sec,
                     status.st_mtim.tv_nsec);
}

void CacheEntry::require_untouched() const {
  for (const auto& [file, stamp] : stamps) {
    if (file_stamp(file) == stamp) continue;
    throw HarnessError(fmt::format(
        "{} in the compile cache was changed or removed while in use; run the command again",
        file.string()));
  }
}

Cache::Cache(int64_t most_bytes) : Cache(most_bytes, usable_cache_folder()) {}

Cache Cache::temporary() { return {std::numeric_limits<int64_t>::max(), ""}; }

Cache::Cache(int64_t most_bytes, fs::path folder)
    : most_bytes_(most_bytes), folder_(std::move(folder)) {
  if (!folder_.empty()) return;
  temporary_ = std::make_shared<TemporaryFolder>();
  folder_ = fs::canonical(temporary_->path());
}

fs::path Cache::entry_folder(const std::string& key) const {
  return folder_ / sha256(kEntryFormat + key);
}

std::optional<CacheEntry> Cache::find(const std::string& key) const {
  const fs::path folder = entry_folder(key);
  Descriptor lock = lock_folder(folder, LOCK_SH);
  // Eviction goes by the time of the last use.
  if (!lock || ::utimensat(AT_FDCWD, folder.c_str(), nullptr, 0) != 0) return std::nullopt;
  CacheEntry entry{folder, std::move(lock), temporary_};
  if (verify(key, entry)) return entry;
  discard(entry);
  return std::nullopt;
}

void Cache::discard(const CacheEntry& damaged) const {
  // One at a time, or the slower of two graders would discard the other's replacement.
  const Descriptor turn = lock_folder(folder_, LOCK_EX);
  const TemporaryFolder grave(folder_, kDraftPrefix);
  if (is_at(damaged.lock, damaged.folder)) ::rename(damaged.folder.c_str(), grave.path().c_str());
}

std::optional<CacheEntry> Cache::find_or_make(const std::string& key, const Maker& make) const {
  const fs::path folder = entry_folder(key);
  const std::shared_ptr<std::mutex> turn = turn_to_make(folder);
  const std::lock_guard in_turn(*turn);
  if (auto entry = find(key)) return entry;
  const TemporaryFolder draft(folder_, kDraftPrefix);
  const fs::path& made = draft.path();
  const Descriptor lock = lock_folder(made, LOCK_SH);
  if (!make(made)) return std::nullopt;
  write_file(made / kChecksumFile, checksum(key, made, stamps_under(made)));
  ::unlink(folder.c_str());  // Anything there but a folder is damage.
  // If another grader got there first its entry is as good, but may be evicted before we lock it.
  constexpr int kAttempts = 100;
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    ::rename(made.c_str(), folder.c_str());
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
    } else if (used < fs::file_time_type::clock::now() - kOldestDraft &&
               lock_folder(folder, LOCK_EX | LOCK_NB)) {
      fs::remove_all(folder, gone);
    }
  }
  std::sort(stored.begin(), stored.end(),
            [](const Stored& a, const Stored& b) { return a.used < b.used; });
  for (const Stored& oldest : stored) {
    if (total <= most_bytes_) break;
    const Descriptor lock = lock_folder(oldest.folder, LOCK_EX | LOCK_NB);
    if (!lock) continue;
    const TemporaryFolder grave(folder_, kDraftPrefix);
    if (::rename(oldest.folder.c_str(), grave.path().c_str()) == 0) total -= oldest.bytes;
  }
}

}  // namespace grader::program
