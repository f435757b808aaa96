#pragma once

#include <deque>
#include <map>
#include <mutex>

#include "grader/base/background.h"
#include "grader/program/cache.h"
#include "grader/program/language.h"

namespace grader::program {

// The slow headers that C++ programs open with, precompiled for each set of flags that is asked for
// often, or by a second command. No compilation waits for one. Any thread may use it.
class PrecompiledHeaders {
 public:
  using Entry = std::shared_ptr<const CacheEntry>;
  struct Recipe {
    Words command;
    std::string text;  // To be saved as kSource.

    bool operator<(const Recipe& other) const {
      return std::tie(command, text) < std::tie(other.command, other.text);
    }
  };
  struct Store {
    // Both give null for no entry.
    std::function<Entry(const Recipe&)> find;
    std::function<Entry(const Recipe&)> make;
    // Records a wish for it, and says whether there was one before.
    std::function<bool(const Recipe&)> was_wanted;
  };
  static constexpr const char* kSource = "all.h";

  explicit PrecompiledHeaders(Store store) : store_(std::move(store)) {}

  // A folder for the include path of `command`, or null. GCC uses the header in it only where that
  // cannot change the program's meaning.
  Entry folder_for(std::string_view source, const Words& command);
  // Starts to build those that are due, one at a time. Call it after a compilation, which the
  // building would only have slowed.
  void build_due();

 private:
  struct Header {
    int requests = 0;
    bool is_due = false;
    // Kept, because verifying so large an entry for every program would cost much of the gain.
    Entry files;
  };

  void build_each();

  const Store store_;
  std::mutex mutex_;
  std::map<Recipe, Header> headers_;
  std::deque<Recipe> due_;
  bool is_building_ = false;
  std::optional<Background> builder_;
};

}  // namespace grader::program
