#pragma once

#include "grader/serve/guard.h"
#include "grader/serve/serve.h"

namespace grader::serve {

// How the page is reached.
class Link {
 public:
  // Throws UsageError for a malformed URL or secret.
  explicit Link(const ServeRequest& request);

  const Guard& guard() const { return guard_; }
  // Up to the slash before the secret.
  std::string base(uint16_t port) const;

 private:
  Guard guard_;
  std::string name_ = "127.0.0.1";
  std::string proxy_;
};

}  // namespace grader::serve
