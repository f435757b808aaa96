#include "grader/packages/zipped.h"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <array>
#include <map>

#include "grader/base/error.h"
#include "grader/base/hash.h"
#include "grader/base/interrupt.h"
#include "grader/base/text.h"

namespace grader::packages {
namespace {

class Unzipper {
 public:
  Unzipper(fs::path file, fs::path target) : file_(std::move(file)), target_(std::move(target)) {}

  // A link becomes a copy, so that nothing in the folder leads out of it.
  void run() {
    archive_read_support_format_zip_seekable(handle_.get());
    if (archive_read_open_filename(handle_.get(), file_.c_str(), kBlock) != ARCHIVE_OK)
      fail_to_read();
    std::map<fs::path, fs::path> links;
    while (archive_entry* entry = next()) {
      const char* name = archive_entry_pathname(entry);
      const fs::path path = inside(with_replaced(name == nullptr ? "" : name, "\\", "/"));
      if (const char* link = archive_entry_symlink(entry)) {
        links[path] = inside(path.parent_path() / link);
      } else if (archive_entry_filetype(entry) == AE_IFREG && path.has_filename()) {
        add(path, content());
      }
    }
    for (auto [path, source] : links) {
      for (size_t steps = 0; steps < links.size() && links.contains(source); ++steps)
        source = links.at(source);
      if (!fs::is_regular_file(target_ / source)) fail(path.string() + " is a link to no file");
      add(path, read_file(target_ / source));
    }
  }

 private:
  static constexpr size_t kBlock = 64 << 10;
  static constexpr uint64_t kMostBytes = uint64_t{8} << 30;
  static constexpr uint64_t kMostFiles = 100'000;

  [[noreturn]] void fail(const std::string& cause) const {
    throw UsageError(file_.string() + ": " + cause);
  }
  [[noreturn]] void fail_to_read() const {
    const char* cause = archive_error_string(handle_.get());
    fail(fmt::format("it is damaged, cut short or not a zip file ({})",
                     trim(cause == nullptr ? "" : cause)));
  }

  fs::path inside(const fs::path& name) const {
    fs::path path = name.lexically_normal();
    if (path.empty() || path.is_absolute() || *path.begin() == "..")
      fail(fmt::format("'{}' leads out of the package", name.string()));
    return path;
  }

  archive_entry* next() {
    throw_if_interrupted();
    archive_entry* entry = nullptr;
    const int status = archive_read_next_header(handle_.get(), &entry);
    if (status < ARCHIVE_WARN) fail_to_read();
    return status == ARCHIVE_EOF ? nullptr : entry;
  }

  std::string content() {
    std::string bytes;
    std::array<char, kBlock> block{};
    while (const la_ssize_t got = archive_read_data(handle_.get(), block.data(), block.size())) {
      if (got < 0) fail_to_read();
      if (bytes.append(block.data(), got).size() > kLargestFile)
        fail(fmt::format("it holds a file of more than {} MB", kLargestFile >> 20));
    }
    return bytes;
  }

  void add(const fs::path& path, const std::string& bytes) {
    if (++files_ > kMostFiles || (bytes_ += bytes.size()) > kMostBytes)
      fail("it is too large to unpack into the cache; unpack it yourself");
    write_file(target_ / path, bytes);
  }

  const fs::path file_;
  const fs::path target_;
  const std::unique_ptr<archive, int (*)(archive*)> handle_{archive_read_new(), archive_read_free};
  uint64_t files_ = 0;
  uint64_t bytes_ = 0;
};

}  // namespace

bool is_zipped(const fs::path& path) {
  std::error_code unreadable;
  return contains({".zip", ".kpp"}, lower_case(path.extension().string())) &&
         fs::is_regular_file(path, unreadable);
}

fs::path unzipped(const fs::path& path, const program::Toolchain& toolchain) {
  if (!is_zipped(path)) return path;
  const fs::path name = path.stem();
  const auto unpack = [&](const fs::path& folder) {
    const fs::path all = folder / ".unzipped";
    fs::create_directory(all);
    Unzipper(path, all).run();
    const std::vector<fs::path> top = visible_entries(all);
    const bool wrapped = top.size() == 1 && fs::is_directory(top[0]) && top[0].filename() != "data";
    fs::rename(wrapped ? top[0] : all, folder / name);
    return true;
  };
  return toolchain.kept_folder(fmt::format("zip {} {}", name.string(), sha256_of_file(path)),
                               unpack) /
         name;
}

}  // namespace grader::packages
