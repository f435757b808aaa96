#include "grader/serve/http.h"

#include <fcntl.h>

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <deque>
#include <list>
#include <sstream>

#include "grader/base/error.h"
#include "grader/base/text.h"

namespace grader::serve {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using boost::system::error_code;

constexpr size_t kMostConnections = 500;
// For a request to arrive, and for each piece of a reply to be taken.
constexpr std::chrono::seconds kPatience{30};
// Closing with bytes unread would reset the connection, and the reply might be lost.
constexpr std::chrono::seconds kLinger{2};

std::string header_of(const Reply& reply, std::optional<size_t> length) {
  http::response<http::empty_body> head(static_cast<http::status>(reply.status), 11);
  head.set("Content-Type", reply.type);
  head.set("Content-Security-Policy",
           "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
           "font-src 'self'; img-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors "
           "'none'");
  head.set("Cross-Origin-Resource-Policy", "same-origin");
  head.set("Referrer-Policy", "same-origin");
  head.set("X-Content-Type-Options", "nosniff");
  head.set("Cache-Control", "no-store");
  for (const auto& [name, value] : reply.fields) head.set(name, value);
  if (length) head.content_length(*length);
  head.keep_alive(false);
  std::ostringstream text;
  text << head.base();
  return text.str();
}

Refusal too_large(size_t most) {
  const bool in_mb = most >= size_t{1} << 20;
  return {413, phrase("The request is over the limit of {} {}.", most >> (in_mb ? 20 : 10),
                      in_mb ? "MB" : "KB")};
}

}  // namespace

std::optional<std::string> Request::field(const std::string& name) const {
  const auto found = fields.find(name);
  return found == fields.end() ? std::nullopt : std::optional(found->second);
}

struct Listener::State : std::enable_shared_from_this<State> {
  State(Loop& loop, Service given)
      : service(std::move(given)), acceptor(loop.context()), pause(loop.context()) {}

  void accept();
  void admit(tcp::socket socket);

  Service service;
  tcp::acceptor acceptor;
  asio::steady_timer pause;
  std::list<std::shared_ptr<Connection>> connections;  // The oldest first.
};

class Listener::Connection : public Exchange, public std::enable_shared_from_this<Connection> {
 public:
  Connection(std::shared_ptr<State> owner, tcp::socket socket)
      : owner_(std::move(owner)), socket_(std::move(socket)), timer_(socket_.get_executor()) {}

  void start() {
    error_code error;
    request_.address = socket_.remote_endpoint(error).address().to_string();
    socket_.set_option(tcp::no_delay(true), error);
    parser_.body_limit(owner_->service.largest_body);
    close_after(kPatience);
    // The header is read apart: Boost 1.74 overlooks the limit on a body that comes with it.
    http::async_read_header(socket_, buffer_, parser_,
                            [self = shared_from_this()](error_code failure, size_t) {
                              self->after_reading(failure, &Connection::take_header);
                            });
  }

  bool is_answered() const { return answered_; }
  bool is_sending() const { return !pieces_.empty(); }

  void close() {
    if (!socket_.is_open()) return;
    const std::shared_ptr<Connection> self = shared_from_this();
    error_code ignored;
    socket_.close(ignored);
    timer_.cancel();
    owner_->connections.remove(self);
    if (const auto tell = std::exchange(on_departure_, nullptr)) tell();
  }

  Request& request() override { return request_; }

  void reply(Reply reply) override {
    answered_ = true;
    send(header_of(reply, reply.body.size() + reply.lasting_body.size()) + reply.body, nullptr);
    if (!reply.lasting_body.empty()) queue({.lasting = reply.lasting_body});
    finish();
  }

  void refuse(const Refusal& refusal) override {
    if (owner_->service.on_refusal) owner_->service.on_refusal(refusal);
    const Phrase& cause = refusal.cause;
    reply({refusal.status, "text/plain; charset=utf-8",
           cause.english + "\n" + (cause.korean.empty() ? "" : cause.korean + "\n")});
  }

  void open_stream(const std::string& type) override {
    answered_ = true;
    // The field keeps nginx from holding the pieces back.
    send(header_of({.type = type, .fields = {{"X-Accel-Buffering", "no"}}}, std::nullopt), nullptr);
  }

  void send(std::string bytes, std::function<void()> sent) override {
    queue({std::move(bytes), {}, std::move(sent)});
  }

  void finish() override {
    on_departure_ = nullptr;
    finished_ = true;
    if (pieces_.empty()) write_next();
  }

  void on_departure(std::function<void()> callback) override {
    on_departure_ = std::move(callback);
  }

 private:
  struct Piece {
    std::string own;
    std::string_view lasting;
    std::function<void()> sent;
  };

  void close_after(std::chrono::seconds wait) {
    if (!socket_.is_open()) return;
    timer_.expires_after(wait);
    timer_.async_wait([self = shared_from_this()](error_code cancelled) {
      if (!cancelled) self->close();
    });
  }

  void after_reading(error_code error, void (Connection::*next)()) {
    if (error && (!parser_.got_some() || !socket_.is_open())) return close();
    try {
      if (error == http::error::body_limit) throw too_large(owner_->service.largest_body);
      if (error) throw UsageError(error.message());
      return (this->*next)();
    } catch (const Refusal& refusal) {
      refuse(refusal);
    } catch (const UsageError& wrong) {
      refuse({400, {wrong.what()}});
    } catch (const std::exception& fault) {
      refuse({500, {fault.what()}});
    }
    watch();
  }

  void take_header() {
    const auto& head = parser_.get();
    request_.method = std::string(head.method_string());
    request_.path = std::string(head.target().substr(0, head.target().find('?')));
    for (const auto& field : head) {
      // A field that comes twice then equals no value that is allowed.
      std::string& value = request_.fields[lower_case(std::string(field.name_string()))];
      value += (value.empty() ? "" : ", ") + std::string(field.value());
    }
    owner_->service.screen(request_);
    http::async_read(socket_, buffer_, parser_,
                     [self = shared_from_this()](error_code error, size_t) {
                       self->after_reading(error, &Connection::take_body);
                     });
  }

  void take_body() {
    request_.body = std::move(parser_.get().body());
    buffer_.clear();
    buffer_.shrink_to_fit();
    timer_.cancel();
    owner_->service.handle(shared_from_this());
    answered_ = true;
    watch();
  }

  // Drops whatever else comes, until the other end closes.
  void watch() {
    static std::array<char, 16 << 10> dropped;
    socket_.async_read_some(asio::buffer(dropped),
                            [self = shared_from_this()](error_code error, size_t) {
                              error ? self->close() : self->watch();
                            });
  }

  void queue(Piece piece) {
    pieces_.push_back(std::move(piece));
    if (pieces_.size() == 1) write_next();
  }

  void write_next() {
    if (pieces_.empty()) {
      timer_.cancel();
      if (!finished_) return;
      error_code ignored;
      socket_.shutdown(tcp::socket::shutdown_send, ignored);
      return close_after(kLinger);
    }
    const Piece& piece = pieces_.front();
    close_after(kPatience);
    asio::async_write(socket_, asio::buffer(piece.own.empty() ? piece.lasting : piece.own),
                      [self = shared_from_this()](error_code error, size_t) {
                        if (error) self->close();
                        const auto sent = std::move(self->pieces_.front().sent);
                        self->pieces_.pop_front();
                        self->write_next();
                        if (sent) sent();
                      });
  }

  const std::shared_ptr<State> owner_;
  tcp::socket socket_;
  asio::steady_timer timer_;
  boost::beast::flat_buffer buffer_{1 << 16};
  http::request_parser<http::string_body> parser_;
  Request request_;
  std::deque<Piece> pieces_;
  std::function<void()> on_departure_;
  bool answered_ = false;
  bool finished_ = false;
};

void Listener::State::accept() {
  acceptor.async_accept([self = shared_from_this()](error_code error, tcp::socket socket) {
    if (!self->acceptor.is_open()) return;
    if (!error) self->admit(std::move(socket));
    // With no descriptor to spare, trying again at once would spin.
    self->pause.expires_after(std::chrono::milliseconds(error ? 100 : 0));
    self->pause.async_wait([self](error_code) { self->accept(); });
  });
}

// Connections that never finish asking must not keep others out.
void Listener::State::admit(tcp::socket socket) {
  ::fcntl(socket.native_handle(), F_SETFD, FD_CLOEXEC);
  if (connections.size() >= kMostConnections) {
    const auto idle = std::ranges::find(connections, false, &Connection::is_answered);
    if (idle == connections.end()) return;
    (*idle)->close();
  }
  connections.emplace_back(std::make_shared<Connection>(shared_from_this(), std::move(socket)))
      ->start();
}

Listener::Listener(Loop& loop, const std::string& host, uint16_t port, Service service)
    : state_(std::make_shared<State>(loop, std::move(service))) {
  try {
    const tcp::endpoint place = *tcp::resolver(loop.context())
                                     .resolve(host, std::to_string(port), tcp::resolver::passive)
                                     .begin();
    state_->acceptor = tcp::acceptor(loop.context(), place);
  } catch (const boost::system::system_error& error) {
    throw UsageError(
        fmt::format("cannot listen on port {} of {}: {}", port, host, error.code().message()));
  }
  ::fcntl(state_->acceptor.native_handle(), F_SETFD, FD_CLOEXEC);
  state_->accept();
}

Listener::~Listener() {
  try {
    close();
    while (!state_->connections.empty()) state_->connections.front()->close();
  } catch (...) {
    // The server is ending, and has nobody left to tell.
  }
}

uint16_t Listener::port() const { return state_->acceptor.local_endpoint().port(); }

bool Listener::is_replying() const {
  return std::ranges::any_of(state_->connections, &Connection::is_sending);
}

void Listener::close() {
  error_code ignored;
  state_->acceptor.close(ignored);
  for (const auto& connection : std::list(state_->connections)) {
    if (!connection->is_answered()) connection->close();
  }
}

}  // namespace grader::serve
