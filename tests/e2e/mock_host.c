// mock_host LACKS COMMAND...: runs the command as on a host that lacks what the words of LACKS
// name.

#include <errno.h>
#include <linux/capability.h>
#include <seccomp.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { kMockFailed = 99 };

int main(int count, char** words) {
  if (count < 3) return kMockFailed;
  const char* lacks = words[1];
  scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
  if (strstr(lacks, "landlock")) {
    seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(landlock_create_ruleset), 0);
  }
  if (strstr(lacks, "seccomp")) {
    seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(seccomp), 0);
  }
  // gVisor knows only the first flag.
  if (strstr(lacks, "flags")) {
    seccomp_rule_add(filter, SCMP_ACT_ERRNO(EINVAL), SCMP_SYS(seccomp), 1, SCMP_A1(SCMP_CMP_GT, 1));
  }
  // A process can have one listener, and WSL 2 takes it. This one lasts until the command ends.
  if (strstr(lacks, "notification")) seccomp_rule_add(filter, SCMP_ACT_NOTIFY, SCMP_SYS(acct), 0);
  if (strstr(lacks, "privileges") && geteuid() == 0) {
    if (prctl(PR_CAPBSET_DROP, CAP_SETUID) != 0) return kMockFailed;
    if (prctl(PR_CAPBSET_DROP, CAP_SYS_RESOURCE) != 0) return kMockFailed;
  }
  if (seccomp_load(filter) != 0) return kMockFailed;
  if (fork() == 0) {
    execvp(words[2], words + 2);
    _exit(kMockFailed);
  }
  int status = 0;
  return wait(&status) > 0 && WIFEXITED(status) ? WEXITSTATUS(status) : kMockFailed;
}
