#include "grader/sandbox/protocol.h"

#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <type_traits>

#include "grader/base/error.h"

namespace grader::sandbox {
namespace {

using Length = uint64_t;

template <typename Value>
concept Plain = std::is_trivially_copyable_v<Value> && !std::is_same_v<Value, std::string_view>;

// A message is its own length, then its fields.
class MessageWriter {
 public:
  template <typename... Fields>
  void operator()(const Fields&... fields) {
    (put(fields), ...);
  }

  std::string finish() {
    const Length length = bytes_.size();
    std::memcpy(bytes_.data(), &length, sizeof length);
    return std::move(bytes_);
  }

 private:
  void put(const Plain auto& value) {
    bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
  }
  void put(std::string_view text) {
    put(Length{text.size()});
    bytes_ += text;
  }
  void put(const std::vector<std::string>& texts) {
    put(Length{texts.size()});
    for (const std::string& text : texts) put(text);
  }
  void put(const std::map<std::string, std::string>& files) {
    put(Length{files.size()});
    for (const auto& [name, content] : files) (*this)(name, content);
  }

  std::string bytes_ = std::string(sizeof(Length), '\0');
};

class MessageReader {
 public:
  explicit MessageReader(std::string_view message) : rest_(message) { take(sizeof(Length)); }

  template <typename... Fields>
  void operator()(Fields&... fields) {
    (get(fields), ...);
  }

 private:
  std::string_view take(size_t size) {
    if (size > rest_.size()) throw HarnessError("the sandbox sent a malformed message");
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }
  Length length() {
    Length value = 0;
    get(value);
    return value;
  }
  void get(Plain auto& value) { std::memcpy(&value, take(sizeof value).data(), sizeof value); }
  void get(std::string_view& text) { text = take(length()); }
  void get(std::string& text) { text = take(length()); }
  void get(std::vector<std::string>& texts) {
    for (Length left = length(); left > 0; --left) get(texts.emplace_back());
  }
  void get(std::map<std::string, std::string>& files) {
    for (Length left = length(); left > 0; --left) get(files[std::string(take(length()))]);
  }

  std::string_view rest_;
};

// Each layout is written once, for both directions.
void confinement_fields(auto& transfer, auto& confinement) {
  transfer(confinement.role, confinement.isolation, confinement.readable, confinement.environment,
           confinement.sanitized);
}

void request_fields(auto& transfer, auto& job, auto& invocation) {
  transfer(job.command, job.keep_in, invocation.input, invocation.limits, invocation.arguments,
           invocation.files, invocation.collect, invocation.line_by_line, invocation.line);
}

void reply_fields(auto& transfer, auto& reply) {
  auto& run = reply.run;
  transfer(reply.failure, reply.ran, reply.server_lost, run.ending, run.code, run.output,
           run.errors, run.cpu_seconds, run.wall_seconds, run.peak_memory_kb, run.files,
           run.scratch_full, run.fork_refused, run.warm, run.unread_bytes);
}

bool receive_exactly(int socket, char* into, size_t size) {
  while (size > 0) {
    const ssize_t got = ::recv(socket, into, size, MSG_WAITALL);
    if (got < 0 && errno == EINTR) continue;
    if (got <= 0) return false;
    into += got;
    size -= got;
  }
  return true;
}

// One byte, with room for the descriptors of a Line.
struct LineMessage {
  char byte = 0;
  iovec data{&byte, 1};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(Line))> rights{};
  msghdr header{.msg_iov = &data,
                .msg_iovlen = 1,
                .msg_control = rights.data(),
                .msg_controllen = rights.size()};
};

}  // namespace

std::string encode(const Confinement& confinement) {
  MessageWriter writer;
  confinement_fields(writer, confinement);
  return writer.finish();
}

std::string encode(const Job& job, const Invocation& invocation) {
  MessageWriter writer;
  request_fields(writer, job, invocation);
  return writer.finish();
}

std::string encode(const Reply& reply) {
  MessageWriter writer;
  reply_fields(writer, reply);
  return writer.finish();
}

Confinement decode_confinement(std::string_view message) {
  MessageReader reader(message);
  Confinement confinement;
  confinement_fields(reader, confinement);
  return confinement;
}

Request decode_request(std::string_view message) {
  MessageReader reader(message);
  Request request;
  request_fields(reader, request.job, request.invocation);
  return request;
}

Reply decode_reply(std::string_view message) {
  MessageReader reader(message);
  Reply reply;
  reply_fields(reader, reply);
  return reply;
}

bool send_message(int socket, std::string_view message) {
  while (!message.empty()) {
    const ssize_t sent = ::send(socket, message.data(), message.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return false;
    if (sent > 0) message.remove_prefix(sent);
  }
  return true;
}

std::optional<std::string> receive_message(int socket) {
  Length length = 0;
  if (!receive_exactly(socket, reinterpret_cast<char*>(&length), sizeof length)) return {};
  if (length < sizeof length) return {};
  std::string message(length, '\0');
  if (!receive_exactly(socket, message.data() + sizeof length, length - sizeof length)) return {};
  return message;
}

bool send_line(int socket, const Line& line) {
  LineMessage message;
  cmsghdr* rights = CMSG_FIRSTHDR(&message.header);
  rights->cmsg_level = SOL_SOCKET;
  rights->cmsg_type = SCM_RIGHTS;
  rights->cmsg_len = CMSG_LEN(sizeof line);
  std::memcpy(CMSG_DATA(rights), &line, sizeof line);
  return TEMP_FAILURE_RETRY(::sendmsg(socket, &message.header, MSG_NOSIGNAL)) > 0;
}

std::optional<Line> receive_line(int socket) {
  LineMessage message;
  if (TEMP_FAILURE_RETRY(::recvmsg(socket, &message.header, MSG_CMSG_CLOEXEC)) <= 0) return {};
  const cmsghdr* rights = CMSG_FIRSTHDR(&message.header);
  Line line;
  if (rights == nullptr || rights->cmsg_len != CMSG_LEN(sizeof line)) return {};
  std::memcpy(&line, CMSG_DATA(rights), sizeof line);
  return line;
}

}  // namespace grader::sandbox
