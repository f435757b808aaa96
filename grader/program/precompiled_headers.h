#pragma once

#include <deque>
#include <map>
#include <mutex>

#include "grader/base/background.h"
#include "grader/program/cache.h"
#include "grader/program/language.h"
#include "grader/program/opening_header.h"

namespace grader::program {

// Opening headers, precompiled for each set of flags that is asked for often, or by a second
// command. Any thread may use it.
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

  // What a request does if the header is not there.
  enum class Need {
    kNone,
    kOnce,  // It counts towards starting to build it.
    kSoon,  // It starts that.
    kNow,   // It builds it, or waits for the thread that does.
  };

  // A folder for the include path of `command`, or null. GCC uses the header in it only where that
  // cannot change the program's meaning.
  Entry folder_for(const OpeningHeader& opening, const Words& command, Need need = Need::kOnce);
  // Hears of a request to come. If several are, the first starts the header and the others wait.
  void expect(const OpeningHeader& opening, const Words& command);

 private:
  struct Header {
    int requests = 0;
    int expected = 0;
    bool is_due = false;
    bool has_failed = false;
    std::weak_ptr<const CacheEntry> files;
  };

  Entry built(const Recipe& recipe);
  Entry kept(const Recipe& recipe, Entry files);
  void build_each();

  const Store store_;
  std::mutex mutex_;
  std::map<Recipe, Header> headers_;
  // Spares each program the verifying of so large an entry. The others may be evicted.
  std::deque<Entry> latest_;
  std::deque<Recipe> due_;
  bool is_building_ = false;
  std::optional<Background> builder_;
};

}  // namespace grader::program
