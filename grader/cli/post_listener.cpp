#include "grader/cli/post_listener.h"

#include <fmt/core.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <utility>

#include "grader/base/error.h"
#include "grader/base/interrupt.h"
#include "grader/base/text.h"
#include "grader/cli/terminal.h"

namespace grader::cli {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using boost::system::error_code;
using Request = http::request<http::string_body>;

constexpr uint64_t kLargestPostMb = 16;
constexpr int kMostConnections = 8;
constexpr std::chrono::seconds kPatience{10};

struct Refusal {
  http::status status;
  std::string cause;
};

// A page cannot leave out or forge its Origin, nor post JSON without first asking leave. One whose
// domain has been pointed at this machine still shows that domain as the Host.
std::optional<Refusal> refusal_of(const Request& request) {
  const auto field = [&](http::field name) { return lower_case(std::string(request[name])); };
  const std::string host = field(http::field::host);
  if (!contains({"localhost", "127.0.0.1"}, host.substr(0, host.find(':'))))
    return Refusal{http::status::forbidden, "it is addressed to another host"};
  const std::string origin = field(http::field::origin);
  if (request.count(http::field::origin) > 0 && !origin.starts_with("chrome-extension://") &&
      !origin.starts_with("moz-extension://")) {
    return Refusal{http::status::forbidden, "it comes from a web page"};
  }
  if (request.method() != http::verb::post)
    return Refusal{http::status::method_not_allowed, "it is not a POST"};
  const std::string type = field(http::field::content_type);
  if (trim(std::string_view(type).substr(0, type.find(';'))) != "application/json")
    return Refusal{http::status::unsupported_media_type, "its type is not application/json"};
  return std::nullopt;
}

// Reads several connections at once, since a browser opens some that it never uses.
class Listener {
 public:
  Listener(uint16_t port, std::function<bool(const std::string&)> take) : take_(std::move(take)) {
    try {
      acceptor_ = tcp::acceptor(events_, {asio::ip::address_v4::loopback(), port});
    } catch (const boost::system::system_error& error) {
      throw UsageError(fmt::format("cannot listen on port {}: {}; --port chooses another", port,
                                   error.code().message()));
    }
  }

  uint16_t port() const { return acceptor_.local_endpoint().port(); }

  void run() {
    for (int i = 0; i < kMostConnections; ++i) accept();
    while (!events_.stopped()) {
      events_.run_for(std::chrono::milliseconds(100));
      throw_if_interrupted();
    }
  }

 private:
  struct Connection {
    explicit Connection(asio::io_context& events) : socket(events), deadline(events) {
      parser.body_limit(kLargestPostMb << 20);
    }

    tcp::socket socket;
    asio::steady_timer deadline;
    boost::beast::flat_buffer buffer{1 << 16};
    http::request_parser<http::string_body> parser;
  };

  void accept() {
    const auto connection = std::make_shared<Connection>(events_);
    acceptor_.async_accept(connection->socket, [this, connection](error_code error) {
      if (error) return accept();
      connection->deadline.expires_after(kPatience);
      connection->deadline.async_wait([connection](error_code) { connection->socket.close(); });
      read(connection);
    });
  }

  // The header is read apart: Boost 1.74 overlooks the limit on a body that comes with it.
  void read(const std::shared_ptr<Connection>& connection) {
    auto& [socket, deadline, buffer, parser] = *connection;
    parser.eager(parser.is_header_done());
    http::async_read_some(socket, buffer, parser, [this, connection](error_code error, size_t) {
      if (!error && !connection->parser.is_done()) return read(connection);
      if (!error || (connection->parser.got_some() && connection->socket.is_open()))
        answer(*connection, error);
      connection->deadline.cancel();
      accept();
    });
  }

  std::optional<Refusal> deliver(const Request& request, error_code error) {
    if (error == http::error::body_limit)
      return Refusal{http::status::payload_too_large,
                     fmt::format("it is over {} MB", kLargestPostMb)};
    if (error) return Refusal{http::status::bad_request, error.message()};
    if (auto refusal = refusal_of(request)) return refusal;
    try {
      if (take_(request.body())) events_.stop();
      return std::nullopt;
    } catch (const UsageError& wrong) {
      return Refusal{http::status::bad_request, wrong.what()};
    }
  }

  void answer(Connection& connection, error_code error) {
    const std::optional<Refusal> refusal = deliver(connection.parser.get(), error);
    if (refusal) print_remark("Refused a request: " + refusal->cause);
    http::response<http::empty_body> response(refusal ? refusal->status : http::status::ok, 11);
    response.keep_alive(false);
    response.prepare_payload();
    http::write(connection.socket, response, error);
  }

  asio::io_context events_;
  tcp::acceptor acceptor_{events_};
  std::function<bool(const std::string&)> take_;
};

}  // namespace

void receive_posts(uint16_t port, const std::function<void(uint16_t)>& ready,
                   const std::function<bool(const std::string&)>& take) {
  Listener listener(port, take);
  ready(listener.port());
  listener.run();
}

}  // namespace grader::cli
