#include "grader/serve/fair_queue.h"

#include <algorithm>

namespace grader::serve {

std::optional<std::string> FairQueue::push(const std::string& job, const std::string& address) {
  auto own = std::ranges::find(lanes_, address, &Lane::address);
  if (own == lanes_.end()) own = lanes_.insert(own, {address});
  own->jobs.push_back(job);
  size_t size = 0;
  const Lane* longest = &*own;
  for (const Lane& lane : lanes_) {
    size += lane.jobs.size();
    if (lane.jobs.size() > longest->jobs.size()) longest = &lane;
  }
  if (size <= capacity_) return std::nullopt;
  std::string leaving = longest->jobs.back();
  remove(leaving);
  return leaving;
}

void FairQueue::remove(const std::string& job) {
  for (Lane& lane : lanes_) std::erase(lane.jobs, job);
  lanes_.remove_if([](const Lane& lane) { return lane.jobs.empty(); });
}

std::string FairQueue::pop() {
  std::string job = std::move(lanes_.front().jobs.front());
  lanes_.front().jobs.pop_front();
  if (lanes_.front().jobs.empty()) {
    lanes_.pop_front();
  } else {
    lanes_.splice(lanes_.end(), lanes_, lanes_.begin());
  }
  return job;
}

std::vector<std::string> FairQueue::order() const {
  std::vector<std::string> jobs;
  for (FairQueue rest = *this; !rest.empty();) jobs.push_back(rest.pop());
  return jobs;
}

}  // namespace grader::serve
