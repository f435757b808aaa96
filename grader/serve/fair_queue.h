#pragma once

#include <deque>
#include <list>
#include <optional>
#include <string>
#include <vector>

namespace grader::serve {

// Network addresses take turns, and each one's jobs go in the order of their arrival. So a machine
// that poses as many browsers delays another machine by one job at most.
class FairQueue {
 public:
  explicit FairQueue(size_t capacity) : capacity_(capacity) {}

  // If it is full, the newest job of the address with the most has to leave, and is returned. That
  // may be this one.
  std::optional<std::string> push(const std::string& job, const std::string& address);
  void remove(const std::string& job);
  // It must not be empty.
  std::string pop();

  // The jobs as pop() would give them.
  std::vector<std::string> order() const;
  bool empty() const { return lanes_.empty(); }

 private:
  struct Lane {
    std::string address;
    std::deque<std::string> jobs;
  };

  size_t capacity_;
  std::list<Lane> lanes_;  // None is empty, and it is the first one's turn.
};

}  // namespace grader::serve
