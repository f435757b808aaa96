#include "grader/sandbox/supervisor/process_table.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <ctime>

#include "grader/base/descriptor.h"

namespace grader::sandbox {
namespace {

std::string read_proc_file(const std::string& path) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::array<char, 4096> text{};
  const ssize_t size = ::read(file.get(), text.data(), text.size());
  return {text.data(), static_cast<size_t>(std::max<ssize_t>(size, 0))};
}

std::vector<int> numbered_entries(const std::string& folder) {
  std::vector<int> numbers;
  DIR* listing = ::opendir(folder.c_str());
  if (listing == nullptr) return numbers;
  while (const dirent* entry = ::readdir(listing)) {
    if (const int number = std::atoi(entry->d_name); number > 0) numbers.push_back(number);
  }
  ::closedir(listing);
  return numbers;
}

std::string thread_file(pid_t pid, pid_t thread, const char* name) {
  return process_file(pid, "task/") + std::to_string(thread) + "/" + name;
}

ProcessStatus parse_status(const std::string& text) {
  // The name before this parenthesis is the program's to choose.
  const size_t name_end = text.rfind(')');
  ProcessStatus status;
  if (name_end == std::string::npos) return status;
  char state = 0;
  long pages = 0;
  std::sscanf(text.c_str() + name_end,
              ") %c %*s %d %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %d %*s %*s %*s "
              "%ld",
              &state, &status.group, &status.threads, &pages);
  status.busy = state == 'R' || state == 'D';
  status.resident_kb = pages * (::getpagesize() / 1024);
  return status;
}

void add_children(pid_t parent, std::vector<pid_t>& family) {
  for (const pid_t thread : numbered_entries(process_file(parent, "task"))) {
    const std::string children = read_proc_file(thread_file(parent, thread, "children"));
    char* rest = const_cast<char*>(children.c_str());
    while (const long child = std::strtol(rest, &rest, 10)) family.push_back(child);
  }
}

bool is_epoll_wait(long call) {
#ifdef SYS_epoll_wait  // 64-bit Arm has only the other.
  if (call == SYS_epoll_wait) return true;
#endif
  return call == SYS_epoll_pwait;
}

}  // namespace

std::string process_file(pid_t pid, const char* name) {
  return "/proc/" + std::to_string(pid) + "/" + name;
}

ProcessStatus process_status(pid_t pid) {
  return parse_status(read_proc_file(thread_file(pid, pid, "stat")));
}

ProcessStatus status_of_all_threads(pid_t pid) {
  ProcessStatus whole = process_status(pid);
  if (whole.busy || whole.threads <= 1) return whole;
  for (const pid_t thread : numbered_entries(process_file(pid, "task"))) {
    const ProcessStatus part = process_status(thread);
    whole.resident_kb = std::max(whole.resident_kb, part.resident_kb);
    whole.busy = part.busy;
    if (whole.busy) break;
  }
  return whole;
}

bool waits_for_input(pid_t pid) {
  return std::ranges::any_of(numbered_entries(process_file(pid, "task")), [pid](pid_t thread) {
    long call = -1;
    unsigned long timeout = 0;
    std::sscanf(read_proc_file(thread_file(pid, thread, "syscall")).c_str(), "%ld %*x %*x %*x %lx",
                &call, &timeout);
    // Node's main thread waits in this way. So do its helpers, whatever the program does.
    const bool polls = is_epoll_wait(call) && thread == pid && static_cast<int>(timeout) < 0;
    return call == SYS_read || call == SYS_readv || polls;
  });
}

double process_cpu_seconds(pid_t pid) {
  clockid_t clock = 0;
  timespec time{};
  if (::clock_getcpuclockid(pid, &clock) != 0 || ::clock_gettime(clock, &time) != 0) return 0;
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

int64_t unnamed_file_bytes(pid_t pid) {
  const std::string folder = process_file(pid, "fd/");
  struct stat input {};
  ::stat((folder + "0").c_str(), &input);
  int64_t bytes = 0;
  for (const int fd : numbered_entries(folder)) {
    struct stat file {};
    if (::stat((folder + std::to_string(fd)).c_str(), &file) != 0) continue;
    const bool is_input = file.st_dev == input.st_dev && file.st_ino == input.st_ino;
    if (S_ISREG(file.st_mode) && file.st_nlink == 0 && !is_input) bytes += file.st_size;
  }
  return bytes;
}

std::vector<pid_t> group_members(pid_t leader) {
  static const bool lists_children = ::access("/proc/thread-self/children", F_OK) == 0;
  std::vector<pid_t> members;
  if (lists_children) {
    // Orphans become our children, so our descendants are the whole group.
    add_children(::getpid(), members);
    for (size_t i = 0; i < members.size(); ++i) add_children(members[i], members);
  } else {
    members = numbered_entries("/proc");
    std::erase_if(members, [leader](pid_t pid) { return ::getpgid(pid) != leader; });
  }
  return members;
}

}  // namespace grader::sandbox
