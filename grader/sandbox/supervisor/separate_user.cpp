#include "grader/sandbox/supervisor/separate_user.h"

#include <fcntl.h>
#include <grp.h>
#include <pwd.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>

#include <cerrno>
#include <cstdlib>

#include "grader/base/error.h"
#include "grader/sandbox/isolation.h"

namespace grader::sandbox {
namespace {

// An abstract socket's name has one holder on the machine, and is free again when that one dies.
bool claim_id(int socket, uid_t id) {
  sockaddr_un address{.sun_family = AF_UNIX};
  ("grader-user-" + std::to_string(id)).copy(address.sun_path + 1, sizeof address.sun_path - 1);
  if (::bind(socket, reinterpret_cast<sockaddr*>(&address), sizeof address) == 0) return true;
  if (errno != EADDRINUSE) throw_system_error("reserve a user id");
  return false;
}

}  // namespace

SeparateUser::SeparateUser(bool wanted) {
  if (!wanted) return;
  if (::setgroups(0, nullptr) != 0) throw_system_error("leave root's groups");
  // Starting anywhere makes it unlikely that a program inherits what another has left in /tmp.
  constexpr uid_t kCount = kLastSeparateUser - kFirstSeparateUser + 1;
  for (uid_t tried = 0; tried < kCount; ++tried) {
    id_ = kFirstSeparateUser + (::getpid() + tried) % kCount;
    if (::getpwuid(id_) != nullptr || ::getgrgid(id_) != nullptr) continue;
    claim_ = Descriptor(::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
    if (claim_id(claim_.get(), id_)) return;
  }
  throw HarnessError("no user id is free to run a program as");
}

void SeparateUser::admit_to(const std::filesystem::path& folder, bool writable) const {
  if (id_ == 0) return;
  const mode_t mode = S_IRWXU | S_IRGRP | S_IXGRP | (writable ? S_IWGRP : 0);
  if (::chown(folder.c_str(), 0, id_) != 0 || ::chmod(folder.c_str(), mode) != 0) {
    throw_system_error("open " + folder.string() + " to an unprivileged user");
  }
  if (can_read(folder)) return;
  throw HarnessError("an unprivileged user cannot reach " + folder.parent_path().string() +
                     "; set TMPDIR to a folder like /tmp");
}

void SeparateUser::give_content(const std::filesystem::path& folder) const {
  if (id_ == 0) return;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (::lchown(entry.path().c_str(), id_, id_) != 0) {
      throw_system_error("give " + entry.path().string() + " to an unprivileged user");
    }
  }
}

void SeparateUser::give(int descriptor) const {
  if (id_ != 0 && ::fchown(descriptor, id_, id_) != 0) {
    throw_system_error("give a stream to an unprivileged user");
  }
}

bool SeparateUser::can_read(const std::filesystem::path& path) const {
  const Acting acting(*this);
  return static_cast<bool>(Descriptor(::open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC)));
}

bool SeparateUser::become() const {
  if (id_ == 0) return true;
  ::umask(S_IRWXG | S_IRWXO);
  // The C library's wrappers would act on the supervisor's threads, whose memory a child shares.
  return syscall(SYS_setresgid, id_, id_, id_) == 0 && syscall(SYS_setresuid, id_, id_, id_) == 0;
}

SeparateUser::Acting::Acting(const SeparateUser& user) : changed_(user.id_ != 0) {
  if (changed_ && (::setegid(user.id_) != 0 || ::seteuid(user.id_) != 0)) {
    throw_system_error("act as an unprivileged user");
  }
}

SeparateUser::Acting::~Acting() {
  if (changed_ && (::seteuid(::getuid()) != 0 || ::setegid(::getgid()) != 0)) std::abort();
}

}  // namespace grader::sandbox
