#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "grader/base/descriptor.h"
#include "grader/base/files.h"

namespace grader::program {

// Changes when the file does. Empty if there is none.
std::string file_stamp(const fs::path& file);
using FileStamps = std::map<fs::path, std::string>;

// A finished folder in the cache. No grader evicts it while this exists.
struct CacheEntry {
  fs::path folder;
  Descriptor lock;
  // Set if the cache itself is temporary.
  std::shared_ptr<const TemporaryFolder> owner;
  // Each file's stamp from when its content was verified.
  FileStamps stamps;

  // Throws HarnessError if a file has been changed or removed since. Cheap enough for every run.
  void require_untouched() const;
};

// Folders of build products by key, shared by threads and by concurrent graders. An entry appears
// in one step, with a checksum; one that no longer matches it is dropped as if it had never been
// there. Beyond the size limit, the least recently used ones go.
class Cache {
 public:
  // Fills a new folder. Returns false, or throws, if the result is not to be kept.
  using Maker = std::function<bool(const fs::path&)>;

  // In $GRADER_CACHE_DIR, else the user's cache folder, else a temporary one.
  explicit Cache(int64_t most_bytes);

  // An empty one, which goes when it and its entries do.
  static Cache temporary();

  const fs::path& folder() const { return folder_; }

  std::optional<CacheEntry> find(const std::string& key) const;
  // Nothing only if `make` returns false. It waits for another thread that is making the entry.
  std::optional<CacheEntry> find_or_make(const std::string& key, const Maker& make) const;

 private:
  Cache(int64_t most_bytes, fs::path folder);

  fs::path entry_folder(const std::string& key) const;
  void discard(const CacheEntry& damaged) const;
  void evict() const;

  int64_t most_bytes_;
  std::shared_ptr<const TemporaryFolder> temporary_;
  fs::path folder_;
};

}  // namespace grader::program
