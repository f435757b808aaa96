#include "grader/sandbox/supervisor/warm_server.h"

#include <fcntl.h>
#include <sys/resource.h>

#include <algorithm>

#include "grader/sandbox/supervisor/process_table.h"
#include "grader/sandbox/supervisor/watch.h"

namespace grader::sandbox {
namespace {

constexpr double kStartUpSeconds = 5;

std::string request_for(const std::vector<std::string>& arguments) {
  std::string words;
  for (const std::string& argument : arguments) words.append(argument).push_back('\0');
  const auto length = static_cast<uint32_t>(words.size());
  return std::string(reinterpret_cast<const char*>(&length), sizeof length) + words;
}

}  // namespace

bool WarmServer::possible(const Confinement& confinement) {
  // A filter alone cannot tell the server's fork from the program's.
  const Isolation& isolation = confinement.isolation;
  if (confinement.role == Confinement::Role::kForkServer && isolation.seccomp &&
      !isolation.referrals) {
    return false;
  }
  // A server's time adds up over its runs.
  rlimit time{};
  return ::getrlimit(RLIMIT_CPU, &time) == 0 && time.rlim_max == RLIM_INFINITY;
}

WarmServer::WarmServer(Cell& cell, std::vector<std::string> command, const Limits& limits)
    : cell_(cell),
      command_(std::move(command)),
      limits_(limits),
      child_(cell, command_, limits, {requests_.read_end.get(), replies_.write_end.get()}) {
  ::fcntl(requests_.write_end.get(), F_SETFL, O_NONBLOCK);
  ::fcntl(replies_.read_end.get(), F_SETFL, O_NONBLOCK);
  Limits start_up = limits;
  start_up.cpu_seconds = kStartUpSeconds;
  Watch watch(cell_, child_, start_up);
  Exit ready;
  if (watch.wait(replies_.read_end.get()) != Watch::Event::kReplied || !read_reply(ready)) {
    child_.stop();
  }
  cell_.streams.drain();
}

bool WarmServer::suits(const std::vector<std::string>& command, const Limits& limits) const {
  return command == command_ && limits.memory_mb == limits_.memory_mb &&
         limits.scratch_mb() == limits_.scratch_mb();
}

bool WarmServer::read_reply(Exit& exit) const {
  return ::read(replies_.read_end.get(), &exit, sizeof exit) == sizeof exit;
}

Run WarmServer::run(const Invocation& invocation) {
  const double cpu_before = process_cpu_seconds(child_.pid());
  Watch watch(cell_, child_, invocation.limits, cpu_before);
  child_.referee().allow_forks(cell_.confinement.role == Confinement::Role::kForkServer ? 1 : 0);
  const std::string request = request_for(invocation.arguments);
  const bool sent = ::write(requests_.write_end.get(), request.data(), request.size()) > 0;

  Exit exit;
  const auto event = sent ? watch.wait(replies_.read_end.get()) : Watch::Event::kOverLimit;
  const bool replied = event == Watch::Event::kReplied && read_reply(exit);
  const double server_seconds = process_cpu_seconds(child_.pid()) - cpu_before;
  if (!replied) exit = {.wait_status = child_.stop().wait_status};
  exit.cpu_microseconds = std::clamp<int64_t>(exit.cpu_microseconds, 0, INT64_MAX / 2) +
                          static_cast<int64_t>(server_seconds * 1e6);
  Run run = watch.result(exit, !replied && event != Watch::Event::kEnded);
  run.warm = true;
  return run;
}

}  // namespace grader::sandbox
