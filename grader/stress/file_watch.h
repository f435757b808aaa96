#pragma once

#include <optional>
#include <string>
#include <thread>

#include "grader/base/files.h"

namespace grader::stress {

// Notices when a file is saved. It looks at the path, not at an open file or at inotify events,
// so it follows editors that save by renaming, symbolic links, and shared or network folders.
class FileWatch {
 public:
  explicit FileWatch(fs::path file);

  // Whether the file has been written or replaced since construction or the last wait.
  bool saved() const;

  // While the thread lives, a save makes it request a stop of `work`.
  std::jthread stop_on_save(std::stop_source work) const;

  // Returns once the file has been saved and left alone for a moment. Throws Interrupted.
  void wait_for_save();

 private:
  // Differs after every save. Nothing while the file is absent.
  std::optional<std::string> stamp() const;

  fs::path file_;
  std::optional<std::string> seen_;
};

}  // namespace grader::stress
