#pragma once

#include <exception>
#include <optional>
#include <string>

#include "grader/base/files.h"
#include "grader/base/stopwatch.h"
#include "grader/check/events.h"

namespace grader {

// Notices when a file is saved. It looks at the path, not at an open file or at inotify events,
// so it follows editors that save by renaming, symbolic links, and shared or network folders.
class FileWatch {
 public:
  explicit FileWatch(fs::path file);

  // Whether the file has been written or replaced since construction or the last wait.
  bool saved() const;

  // Returns once the file has been saved and left alone for a moment. Throws Interrupted.
  void wait_for_save();

 private:
  // Differs after every save. Nothing while the file is absent.
  std::optional<std::string> stamp() const;

  fs::path file_;
  std::optional<std::string> seen_;
};

// Ends a hunt whose program has been saved again.
class Superseded : public std::exception {};

// Passes events on to `inner`, and throws Superseded from them once the file has been saved.
class StopOnSave : public Listener {
 public:
  StopOnSave(const FileWatch& watch, Listener& inner) : watch_(watch), inner_(inner) {}

  void on_progress(const Progress& progress) override;
  void on_counterexample(const Counterexample& found) override { inner_.on_counterexample(found); }

 private:
  const FileWatch& watch_;
  Listener& inner_;
  Stopwatch since_look_;
};

}  // namespace grader
