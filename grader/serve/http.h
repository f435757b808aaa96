#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "grader/base/phrase.h"
#include "grader/serve/loop.h"

// HTTP, with one request to a connection.
namespace grader::serve {

using Fields = std::map<std::string, std::string>;

struct Request {
  std::string method;
  std::string path;
  Fields fields;  // By their names in lower case.
  std::string address;
  std::string body;

  std::optional<std::string> field(const std::string& name) const;
};

struct Reply {
  int status = 200;
  std::string type;
  std::string body;
  Fields fields;
  // In place of `body`: bytes that last as long as the process does.
  std::string_view lasting_body;
};

// Thrown to answer with an error. The reply is text: the cause in English, and then in Korean.
struct Refusal {
  int status = 400;
  Phrase cause;
};

// A request that has been read, and its connection. Nothing happens once that has closed.
class Exchange {
 public:
  virtual ~Exchange() = default;

  virtual Request& request() = 0;
  virtual void reply(Reply reply) = 0;
  virtual void refuse(const Refusal& refusal) = 0;

  // In place of those: a reply whose body is sent piece by piece, until finish().
  virtual void open_stream(const std::string& type) = 0;
  // `sent` is called when the connection has taken the bytes, or has closed.
  virtual void send(std::string bytes, std::function<void()> sent = nullptr) = 0;
  virtual void finish() = 0;
  // Called if it closes before that.
  virtual void on_departure(std::function<void()> callback) = 0;
};

// Its functions may throw a Refusal, or a UsageError for status 400.
struct Service {
  size_t largest_body = 0;
  // Sees a request before its body is read.
  std::function<void(const Request&)> screen;
  std::function<void(const std::shared_ptr<Exchange>&)> handle;
  std::function<void(const Refusal&)> on_refusal;
};

class Listener {
 public:
  // `host` is a name or an address of this machine, and port 0 is any free one. Throws UsageError.
  Listener(Loop& loop, const std::string& host, uint16_t port, Service service);
  ~Listener();

  uint16_t port() const;
  // Whether any bytes are still to be sent.
  bool is_replying() const;
  // Takes no more requests.
  void close();

 private:
  struct State;
  class Connection;
  std::shared_ptr<State> state_;
};

}  // namespace grader::serve
