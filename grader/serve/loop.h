#pragma once

#include <functional>
#include <memory>

namespace boost::asio {
class io_context;
}

namespace grader::serve {

// The one thread on which all of this module's callbacks run. It must outlive what uses it.
class Loop {
 public:
  Loop();
  ~Loop();

  // `done` is asked after every callback, and ten times a second.
  void run_until(const std::function<bool()>& done);

  boost::asio::io_context& context() { return *context_; }

 private:
  std::unique_ptr<boost::asio::io_context> context_;
};

}  // namespace grader::serve
