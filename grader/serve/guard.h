#pragma once

#include <string>
#include <vector>

#include "grader/serve/http.h"

namespace grader::serve {

// 128 random bits, as hexadecimal digits.
std::string new_secret();

// Of a Host field or a URL, in lower case and without the port.
std::string host_name(std::string_view authority);

inline const std::vector<std::string> kLoopbackNames{"localhost", "127.0.0.1", "[::1]"};

// Throws a Refusal unless the request is a POST of JSON, which no form on another page can send.
void require_json_post(const Request& request);

// Lets through only requests that have the link's secret and come from the page itself.
struct Guard {
  std::string secret;
  // A page whose domain has been pointed at this machine still shows that domain as the Host. The
  // port is free, since it may be forwarded.
  std::vector<std::string> names = kLoopbackNames;
  bool allows_any_address = false;
  // That of a proxy in front, such as https://example.org, or empty.
  std::string proxy_origin;

  // The path after the secret, such as "/run". Throws a Refusal.
  std::string admit(const Request& request) const;
};

}  // namespace grader::serve
