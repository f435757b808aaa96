#include "grader/course/zip.h"

#include <archive.h>
#include <archive_entry.h>

#include <memory>

#include "grader/base/error.h"

namespace grader::course {

std::string zip_archive(const std::vector<std::string>& names,
                        const std::function<std::string(size_t)>& content_of) {
  std::string bytes;
  const std::unique_ptr<archive, decltype(&archive_write_free)> zip(archive_write_new(),
                                                                    archive_write_free);
  const auto require = [&](la_ssize_t status) {
    if (status >= ARCHIVE_OK) return;
    const char* cause = archive_error_string(zip.get());
    throw HarnessError(std::string("cannot make a zip archive: ") + (cause ? cause : "no cause"));
  };
  const auto append = [](archive*, void* target, const void* block, size_t size) {
    static_cast<std::string*>(target)->append(static_cast<const char*>(block), size);
    return static_cast<la_ssize_t>(size);
  };
  require(archive_write_set_format_zip(zip.get()));
  require(archive_write_set_bytes_in_last_block(zip.get(), 1));
  require(archive_write_open(zip.get(), &bytes, nullptr, append, nullptr));
  for (size_t i = 0; i < names.size(); ++i) {
    const std::string content = content_of(i);
    const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(),
                                                                              archive_entry_free);
    archive_entry_set_pathname(entry.get(), names[i].c_str());
    archive_entry_set_mode(entry.get(), AE_IFREG | 0644);
    archive_entry_set_size(entry.get(), std::ssize(content));
    require(archive_write_header(zip.get(), entry.get()));
    require(archive_write_data(zip.get(), content.data(), content.size()));
  }
  require(archive_write_close(zip.get()));
  return bytes;
}

}  // namespace grader::course
