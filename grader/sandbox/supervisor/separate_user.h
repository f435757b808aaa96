#pragma once

#include <sys/types.h>

#include <filesystem>

#include "grader/base/descriptor.h"

namespace grader::sandbox {

// The user and group that one supervisor's programs run as. No account and no other supervisor has
// its id, so programs cannot reach one another through /proc or their scratch folders. If it is not
// `wanted`, programs run as the supervisor does and every method does nothing.
class SeparateUser {
 public:
  explicit SeparateUser(bool wanted);

  explicit operator bool() const { return id_ != 0; }

  // Lets the user use a folder of root's, which it cannot rename. Throws if it is out of reach.
  void admit_to(const std::filesystem::path& folder, bool writable) const;
  // Makes everything inside the folder the user's own.
  void give_content(const std::filesystem::path& folder) const;
  // So that the user can reopen it through /proc/self/fd.
  void give(int descriptor) const;
  // Whether the user may open it for reading.
  bool can_read(const std::filesystem::path& path) const;

  // Makes the calling process the user for good. Allocates nothing, and returns false with errno
  // set on failure.
  bool become() const;

  // While it lives, the supervisor has the user's access and no more.
  class Acting {
   public:
    explicit Acting(const SeparateUser& user);
    Acting(const Acting&) = delete;
    Acting& operator=(const Acting&) = delete;
    ~Acting();

   private:
    bool changed_;
  };

 private:
  uid_t id_ = 0;
  Descriptor claim_;
};

}  // namespace grader::sandbox
