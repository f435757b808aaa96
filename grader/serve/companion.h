#pragma once

#include "grader/packages/companion_post.h"
#include "grader/serve/http.h"

namespace grader::serve {

// One of the ports that the Competitive Companion extension posts to with no set-up.
inline constexpr uint16_t kCompanionPort = 10043;

// For a Listener on loopback. It takes what a browser extension or a local program posts, but
// nothing from a web page, and its replies tell nothing.
Service companion_service(std::function<void(std::string_view)> remark,
                          std::function<void(packages::CompanionPost)> take);

}  // namespace grader::serve
