#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "grader/sandbox/sandbox.h"

// The messages between the grader and a supervisor: one Confinement, then a Reply for each Request.

namespace grader::sandbox {

// The supervisor's only argument, so that halves of different builds refuse each other.
inline constexpr std::string_view kProtocolVersion = "protocol-5";

struct Request {
  Job job;
  Invocation invocation;
};

struct Reply {
  // Not empty if the sandbox itself failed.
  std::string failure;
  bool ran = false;
  bool server_lost = false;
  Run run;
};

std::string encode(const Confinement& confinement);
std::string encode(const Job& job, const Invocation& invocation);
std::string encode(const Reply& reply);

// These throw HarnessError for a malformed message. A Request's input points into the message.
Confinement decode_confinement(std::string_view message);
Request decode_request(std::string_view message);
Reply decode_reply(std::string_view message);

// False or nothing if the other side has gone.
bool send_message(int socket, std::string_view message);
std::optional<std::string> receive_message(int socket);

// A Request that has a line is followed by its descriptors. The receiver must close them.
bool send_line(int socket, const Line& line);
std::optional<Line> receive_line(int socket);

}  // namespace grader::sandbox
