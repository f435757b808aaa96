#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

// These functions throw UsageError where the path is at fault, and HarnessError where the machine
// is, as with a full disk. Both name the file and the cause.

namespace grader::inline base {

namespace fs = std::filesystem;

inline constexpr size_t kLargestFile = size_t{256} << 20;

// The file's bytes. Refuses a folder, or a file larger than `most`.
std::string read_file(const fs::path& path, size_t most = kLargestFile);
std::string read_standard_input(size_t most = kLargestFile);

// Hands over the file's bytes piece by piece, whatever its size.
using BlockReader = std::function<void(std::string_view)>;
void read_file_in_blocks(const fs::path& path, const BlockReader& take);

// Replaces a regular file in one step, creating its folders and keeping its permissions: no reader
// sees half of it, and a failure leaves the old one. A symbolic link is followed. A pipe, a device
// or an open descriptor (/dev/stdout, /dev/fd/N) is written to.
void write_file(const fs::path& path, std::string_view content);

// Returns once the file, and its name in its folder, would outlast a loss of power.
void flush_to_disk(const fs::path& path);

// Adds to the file's end, creating it if need be.
void append_file(const fs::path& path, std::string_view content);

// The folder's entries, sorted by name.
std::vector<fs::path> list_folder(const fs::path& folder);

// The same without what editors, interpreters and archivers leave; none if it is not a folder.
std::vector<fs::path> visible_entries(const fs::path& folder);

// The regular files among those, and within the folders among them.
std::vector<fs::path> visible_files_within(const fs::path& folder);

// Its own name, even if it is given as "." or with a final slash.
std::string folder_name(const fs::path& folder);

// Empty if the variable is not set.
std::string environment_value(const char* name);

// The entries of a list such as PATH's.
std::vector<std::string> listed_folders(const std::string& list);

// A new private folder, removed with its content on destruction unless it has been renamed.
class TemporaryFolder {
 public:
  // Under $TMPDIR.
  TemporaryFolder();
  TemporaryFolder(const fs::path& parent, std::string_view prefix);
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

}  // namespace grader::inline base
