#include "grader/serve/link.h"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <unistd.h>

#include <climits>

#include "grader/base/encoding.h"
#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/statement/pattern.h"

namespace grader::serve {
namespace {

std::string machine_name() {
  std::array<char, HOST_NAME_MAX + 1> name{};
  ::gethostname(name.data(), HOST_NAME_MAX);
  return lower_case(name.data());
}

// The first that other machines could reach, since a class's laptops may not know this one's name.
std::string network_address() {
  ifaddrs* all = nullptr;
  if (::getifaddrs(&all) != 0) return machine_name();
  const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> owner(all, ::freeifaddrs);
  for (const ifaddrs* each = all; each != nullptr; each = each->ifa_next) {
    if (each->ifa_addr != nullptr && each->ifa_addr->sa_family == AF_INET &&
        (each->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING)
      return ::inet_ntoa(reinterpret_cast<const sockaddr_in*>(each->ifa_addr)->sin_addr);
  }
  return machine_name();
}

std::string chosen_secret() {
  std::string given = valid_utf8(environment_value("GRADER_SERVE_SECRET"));
  if (given.empty()) return new_secret();
  if (!statement::Pattern("[A-Za-z0-9_-]{20,100}").matches_whole(given))
    throw UsageError("GRADER_SERVE_SECRET must be 20 to 100 letters, digits, - and _");
  return given;
}

}  // namespace

Link::Link(const ServeRequest& request) : guard_{chosen_secret()} {
  if (!request.host.empty()) {
    const std::string host = lower_case(request.host);
    name_ = host.find(':') == std::string::npos ? host : "[" + host + "]";
    if (host == "0.0.0.0" || host == "::") name_ = network_address();
    guard_.names.insert(guard_.names.end(), {name_, machine_name(), machine_name() + ".local"});
    guard_.allows_any_address = true;
  }
  if (request.url.empty()) return;
  const std::string url = valid_utf8(request.url);
  const auto parts = statement::Pattern(R"((https?://([\w.:\[\]-]+))((?:/[\w.~-]+)*)/?$)").at(url);
  if (!parts) throw UsageError("--url: expected an address such as https://example.org/practice");
  guard_.proxy_origin = lower_case((*parts)[1]);
  guard_.names.push_back(host_name((*parts)[2]));
  proxy_ = fmt::format("{}{}/", guard_.proxy_origin, (*parts)[3]);
}

std::string Link::base(uint16_t port) const {
  return proxy_.empty() ? fmt::format("http://{}:{}/", name_, port) : proxy_;
}

}  // namespace grader::serve
