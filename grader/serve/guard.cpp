#include "grader/serve/guard.h"

#include <arpa/inet.h>
#include <unistd.h>

#include <array>

#include "grader/base/error.h"
#include "grader/base/hash.h"
#include "grader/base/text.h"

namespace grader::serve {
namespace {

bool is_address(const std::string& name) {
  in6_addr parsed{};
  return name.starts_with('[')
             ? ::inet_pton(AF_INET6, name.substr(1, name.size() - 2).c_str(), &parsed) == 1
             : ::inet_pton(AF_INET, name.c_str(), &parsed) == 1;
}

}  // namespace

std::string new_secret() {
  std::array<char, 32> bytes{};
  if (::getentropy(bytes.data(), bytes.size()) != 0) throw_system_error("draw a secret");
  return sha256({bytes.data(), bytes.size()}).substr(0, 32);
}

std::string host_name(std::string_view authority) {
  const size_t colon = authority.rfind(':');
  if (colon != std::string_view::npos && parse_integer(authority.substr(colon + 1)))
    authority = authority.substr(0, colon);
  return lower_case(authority);
}

void require_json_post(const Request& request) {
  if (request.method != "POST") throw Refusal{405, {"It is not a POST."}};
  const std::string type = lower_case(request.field("content-type").value_or(""));
  if (trim(std::string_view(type).substr(0, type.find(';'))) != "application/json")
    throw Refusal{415, {"Its type is not application/json."}};
}

std::string Guard::admit(const Request& request) const {
  const std::string host = lower_case(request.field("host").value_or(""));
  if (const std::string name = host_name(host);
      !contains(names, name) && !(allows_any_address && is_address(name)))
    throw Refusal{403,
                  phrase("This server does not go by that name. Use the link that it printed.")};
  if (const auto origin = request.field("origin");
      origin && *origin != "http://" + host && (proxy_origin.empty() || *origin != proxy_origin))
    throw Refusal{403, phrase("The request comes from another page.")};
  const size_t end = std::min(request.path.find('/', 1), request.path.size());
  // Hashed, so that the time of the comparison tells nothing.
  if (sha256(request.path.substr(0, end)) != sha256("/" + secret)) {
    throw Refusal{403, phrase("This link is incomplete or out of date. The server prints a new one "
                              "each time it starts.")};
  }
  if (request.method != "GET") require_json_post(request);
  return request.path.substr(end);
}

}  // namespace grader::serve
