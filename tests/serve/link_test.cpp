#include "grader/serve/link.h"

#include <gtest/gtest.h>

#include "grader/base/error.h"

namespace grader::serve {
namespace {

int status_of(const Link& link, const Fields& fields) {
  try {
    link.guard().admit({"GET", "/" + link.guard().secret + "/", fields});
    return 200;
  } catch (const Refusal& refusal) {
    return refusal.status;
  }
}

TEST(Link, ByDefaultOnlyLoopbackNamesPassOnAnyPort) {
  const Link link({});
  EXPECT_EQ(link.base(5), "http://127.0.0.1:5/");
  for (const char* host : {"localhost", "LOCALHOST:81", "127.0.0.1:9", "[::1]:9", "[::1]"})
    EXPECT_EQ(status_of(link, {{"host", host}}), 200) << host;
  for (const char* host :
       {"", "192.0.2.1", "localhost.example", "localhost:1@example", "a, localhost"})
    EXPECT_EQ(status_of(link, {{"host", host}}), 403) << host;
}

TEST(Link, AHostAddsAddressesAndItsOwnName) {
  const Link link({.host = "lab.example"});
  for (const char* host : {"lab.example:8642", "192.0.2.1:8642", "[2001:db8::1]:8642"})
    EXPECT_EQ(status_of(link, {{"host", host}}), 200) << host;
  EXPECT_EQ(status_of(link, {{"host", "192.0.2.1.example"}}), 403);
  EXPECT_EQ(Link({.host = "2001:db8::1"}).base(5), "http://[2001:db8::1]:5/");
}

TEST(Link, AProxyAddsItsOriginAndNoOther) {
  const Link link({.url = "https://Lab.example/week/5/"});
  EXPECT_EQ(link.base(5), "https://lab.example/week/5/");
  for (const char* host : {"lab.example", "127.0.0.1:5"}) {
    EXPECT_EQ(status_of(link, {{"host", host}, {"origin", "https://lab.example"}}), 200);
    EXPECT_EQ(status_of(link, {{"host", host}, {"origin", "https://other.example"}}), 403);
  }
  EXPECT_THROW(Link({.url = "lab.example"}), UsageError);
}

TEST(Link, EachHasASecretOfItsOwn) { EXPECT_NE(Link({}).guard().secret, Link({}).guard().secret); }

}  // namespace
}  // namespace grader::serve
