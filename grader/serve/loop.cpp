#include "grader/serve/loop.h"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>

namespace grader::serve {

Loop::Loop() : context_(std::make_unique<boost::asio::io_context>(1)) {}

Loop::~Loop() = default;

void Loop::run_until(const std::function<bool()>& done) {
  context_->restart();
  const auto waiting = boost::asio::make_work_guard(*context_);
  while (!done()) context_->run_one_for(std::chrono::milliseconds(100));
}

}  // namespace grader::serve
