#include "grader/packages/zipped.h"

#include <archive_entry.h>

#include <map>

#include "grader/base/error.h"
#include "grader/base/hash.h"
#include "grader/base/text.h"
#include "grader/packages/archive_reader.h"

namespace grader::packages {
namespace {

fs::path inside_package(const fs::path& name) {
  fs::path path = name.lexically_normal();
  if (path.empty() || path.is_absolute() || *path.begin() == "..")
    throw UnreadableArchive(fmt::format("'{}' leads out of the package", name.string()));
  return path;
}

// A link becomes a copy, so that nothing in the folder leads out of it.
void unzip(const fs::path& file, const fs::path& target) {
  constexpr uint64_t kMostBytes = uint64_t{8} << 30;
  constexpr uint64_t kMostFiles = 100'000;
  auto add = [&, files = uint64_t{0}, total = uint64_t{0}](const fs::path& path,
                                                           const std::string& bytes) mutable {
    if (++files > kMostFiles || (total += bytes.size()) > kMostBytes)
      throw UnreadableArchive("it is too large to unpack into the cache; unpack it yourself");
    write_file(target / path, bytes);
  };
  const std::string too_much = fmt::format("a file of more than {} MB", kLargestFile >> 20);
  ArchiveReader reader(file);
  std::map<fs::path, fs::path> links;
  while (archive_entry* entry = reader.next()) {
    if (!reader.is_zip()) throw UnreadableArchive("it is not a zip file");
    const char* name = archive_entry_pathname(entry);
    const fs::path path = inside_package(with_replaced(name == nullptr ? "" : name, "\\", "/"));
    if (const char* link = archive_entry_symlink(entry)) {
      links[path] = inside_package(path.parent_path() / link);
    } else if (archive_entry_filetype(entry) == AE_IFREG && path.has_filename()) {
      add(path, reader.content(kLargestFile, too_much));
    }
  }
  for (auto [path, source] : links) {
    for (size_t steps = 0; steps < links.size() && links.contains(source); ++steps)
      source = links.at(source);
    if (!fs::is_regular_file(target / source))
      throw UnreadableArchive(path.string() + " is a link to no file");
    add(path, read_file(target / source));
  }
}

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
    try {
      unzip(path, all);
    } catch (const UnreadableArchive& cause) {
      throw UsageError(path.string() + ": " + cause.what());
    }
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
