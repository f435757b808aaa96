#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace grader::cli {

// Serves HTTP on 127.0.0.1 until `take` returns true. It is given the JSON that a browser extension
// or a local program posts, but none from a web page. A UsageError from it refuses that post.
// `ready` is told the port, which is any free one if `port` is 0. Refusals are told on stderr.
void receive_posts(uint16_t port, const std::function<void(uint16_t)>& ready,
                   const std::function<bool(const std::string&)>& take);

}  // namespace grader::cli
