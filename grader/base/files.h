#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace grader {

namespace fs = std::filesystem;

inline constexpr size_t kLargestFile = size_t{256} << 20;

// The file's bytes. Throws UsageError if it is unreadable, a folder, or larger than `most`.
std::string read_file(const fs::path& path, size_t most = kLargestFile);
std::string read_standard_input();

// Replaces the file in one step, creating its folders, so that no reader sees half of it.
// Throws UsageError if the place is not writable.
void write_file(const fs::path& path, std::string_view content);

// The folder's entries, sorted by name. Throws UsageError if it cannot be listed.
std::vector<fs::path> list_folder(const fs::path& folder);

// A new private folder under $TMPDIR, removed with its content on destruction.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

}  // namespace grader
