#include "grader/serve/companion.h"

#include "grader/base/text.h"
#include "grader/serve/guard.h"

namespace grader::serve {
namespace {

// A page cannot leave out or forge its Origin.
void require_extension(const Request& request) {
  if (!contains(kLoopbackNames, host_name(request.field("host").value_or(""))))
    throw Refusal{403, {"It is addressed to another host."}};
  if (const auto origin = request.field("origin"); origin &&
                                                   !origin->starts_with("chrome-extension://") &&
                                                   !origin->starts_with("moz-extension://"))
    throw Refusal{403, {"It comes from a web page."}};
  require_json_post(request);
}

}  // namespace

Service companion_service(std::function<void(std::string_view)> remark,
                          std::function<void(packages::CompanionPost)> take) {
  return {.largest_body = 16 << 20,
          .screen = require_extension,
          .handle =
              [take = std::move(take)](const std::shared_ptr<Exchange>& exchange) {
                take(packages::read_post(exchange->request().body));
                exchange->reply({.type = "text/plain"});
              },
          .on_refusal =
              [remark = std::move(remark)](const Refusal& refusal) {
                remark("Refused a request: " + refusal.cause.english);
              }};
}

}  // namespace grader::serve
