#include "grader/packages/archive_reader.h"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/core.h>

#include <array>

#include "grader/base/interrupt.h"
#include "grader/base/text.h"

namespace grader::packages {

constexpr size_t kBlock = 64 << 10;

ArchiveReader::ArchiveReader(const fs::path& file)
    : handle_(archive_read_new(), archive_read_free) {
  // A zip is read by its index alone, so that a download cut short cannot pass for a small one.
  for (const auto support : {archive_read_support_format_zip_seekable,
                             archive_read_support_format_tar, archive_read_support_format_7zip,
                             archive_read_support_format_rar, archive_read_support_format_rar5,
                             archive_read_support_filter_gzip, archive_read_support_filter_bzip2,
                             archive_read_support_filter_xz, archive_read_support_filter_zstd}) {
    support(handle_.get());
  }
  if (archive_read_open_filename(handle_.get(), file.c_str(), kBlock) != ARCHIVE_OK) fail();
}

archive_entry* ArchiveReader::next() {
  throw_if_interrupted();
  const int status = archive_read_next_header(handle_.get(), &entry_);
  if (status == ARCHIVE_EOF) return nullptr;
  if (status != ARCHIVE_OK && status != ARCHIVE_WARN) fail();
  return entry_;
}

std::string ArchiveReader::content(uint64_t most, const std::string& too_much) {
  if (archive_entry_is_encrypted(entry_) != 0) throw UnreadableArchive("it needs a password");
  std::string bytes;
  std::array<char, kBlock> block{};
  while (const la_ssize_t got = archive_read_data(handle_.get(), block.data(), block.size())) {
    if (got < 0) fail();
    if (bytes.append(block.data(), got).size() > most)
      throw UnreadableArchive("it holds " + too_much);
  }
  return bytes;
}

bool ArchiveReader::is_zip() const { return archive_format(handle_.get()) == ARCHIVE_FORMAT_ZIP; }

void ArchiveReader::fail() const {
  const char* cause = archive_error_string(handle_.get());
  throw UnreadableArchive(fmt::format("it is damaged, cut short or not an archive ({})",
                                      trim(cause == nullptr ? "no cause given" : cause)));
}

}  // namespace grader::packages
