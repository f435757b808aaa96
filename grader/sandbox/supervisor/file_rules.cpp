#include "grader/sandbox/supervisor/file_rules.h"

#include <fcntl.h>
#include <glob.h>
#include <linux/landlock.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <array>

namespace grader::sandbox {
namespace {

// Newer than the oldest kernel headers that we build with.
constexpr uint64_t kRefer = 1 << 13;     // ABI 2
constexpr uint64_t kTruncate = 1 << 14;  // ABI 3
constexpr uint64_t kTcp = 3;             // ABI 4
constexpr uint64_t kAllScopes = 3;       // ABI 6: signals and abstract sockets
struct RulesetAttributes {
  uint64_t files;
  uint64_t network;
  uint64_t scopes;
};

constexpr uint64_t kReadAccess =
    LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR;
constexpr uint64_t kWriteAccess = LANDLOCK_ACCESS_FS_WRITE_FILE | kTruncate;
constexpr uint64_t kFolderAccess = LANDLOCK_ACCESS_FS_READ_DIR | LANDLOCK_ACCESS_FS_REMOVE_DIR |
                                   LANDLOCK_ACCESS_FS_REMOVE_FILE | LANDLOCK_ACCESS_FS_MAKE_DIR |
                                   LANDLOCK_ACCESS_FS_MAKE_REG | kRefer;

// Not the whole of /usr or /etc: containers keep projects in /usr/src, and root owns /etc/shadow.
constexpr std::array kSystemPaths{
    "/{,usr/,usr/local/}{bin,lib,lib32,lib64,libexec,include}",
    "/usr/share",
    "/{nix,gnu}/store",
    "/etc/{ld.so.cache,ld.so.conf,ld.so.conf.d,localtime,timezone,ssl/openssl.cnf}",
    "/etc/{java,python,pypy}*",
    "/dev/{random,urandom}",
    "/proc/{cpuinfo,meminfo}",
    "/sys/devices/system/cpu"};

uint64_t handled_access(int abi) {
  return (kRefer - 1) | (abi >= 2 ? kRefer : 0) | (abi >= 3 ? kTruncate : 0);
}

bool add_rule(int ruleset, int place, uint64_t access) {
  const landlock_path_beneath_attr rule{access, place};
  return syscall(__NR_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) == 0;
}

}  // namespace

FileRules::FileRules(int abi, const std::vector<std::string>& readable, const std::string& scratch)
    : abi_(abi) {
  if (abi == 0) return;
  for (const char* pattern : kSystemPaths) {
    glob_t found{};
    ::glob(pattern, GLOB_BRACE | GLOB_NOSORT, nullptr, &found);
    for (size_t i = 0; i < found.gl_pathc; ++i) grant(found.gl_pathv[i], kReadAccess);
    ::globfree(&found);
  }
  for (const std::string& path : readable) grant(path, kReadAccess);
  grant("/dev/null", kReadAccess | kWriteAccess);
  grant(scratch, kReadAccess | kWriteAccess | kFolderAccess);
}

void FileRules::grant(const std::string& path, uint64_t access) {
  Descriptor place(::open(path.c_str(), O_PATH | O_CLOEXEC));
  struct stat status {};
  if (!place || ::fstat(place.get(), &status) != 0) return;
  if (!S_ISDIR(status.st_mode)) access &= ~kFolderAccess;
  grants_.push_back({std::move(place), access & handled_access(abi_)});
}

bool FileRules::enforce() const {
  if (abi_ == 0) return true;
  const RulesetAttributes handled{handled_access(abi_), abi_ >= 4 ? kTcp : 0,
                                  abi_ >= 6 ? kAllScopes : 0};
  const Descriptor ruleset(
      static_cast<int>(syscall(__NR_landlock_create_ruleset, &handled, sizeof handled, 0)));
  if (!ruleset) return false;
  for (const Grant& granted : grants_) {
    if (!add_rule(ruleset.get(), granted.place.get(), granted.access)) return false;
  }
  // Runtimes and sanitizers read their own memory map.
  const Descriptor self(::open("/proc/self", O_PATH | O_CLOEXEC));
  if (self && !add_rule(ruleset.get(), self.get(), kReadAccess)) return false;
  return syscall(__NR_landlock_restrict_self, ruleset.get(), 0) == 0;
}

}  // namespace grader::sandbox
