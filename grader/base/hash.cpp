#include "grader/base/hash.h"

#include <fmt/ranges.h>
#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <openssl/sha.h>

#include <array>
#include <memory>

#include "grader/base/error.h"
#include "grader/base/files.h"

namespace grader::inline base {
namespace {

using Digest = std::array<unsigned char, SHA256_DIGEST_LENGTH>;

// A bundled OpenSSL would look for its configuration, which can load code, where it was built.
[[maybe_unused]] const int kUnconfigured =
    OPENSSL_init_crypto(OPENSSL_INIT_NO_LOAD_CONFIG, nullptr);

std::string hexadecimal(const Digest& digest) {
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

}  // namespace

std::string sha256(std::string_view bytes) {
  Digest digest{};
  SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), digest.data());
  return hexadecimal(digest);
}

std::string sha256_of_file(const fs::path& file) {
  const std::unique_ptr<EVP_MD_CTX, void (*)(EVP_MD_CTX*)> state(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  if (!state || EVP_DigestInit(state.get(), EVP_sha256()) != 1) {
    throw HarnessError("OpenSSL cannot compute SHA-256");
  }
  read_file_in_blocks(file, [&state](std::string_view block) {
    EVP_DigestUpdate(state.get(), block.data(), block.size());
  });
  Digest digest{};
  EVP_DigestFinal(state.get(), digest.data(), nullptr);
  return hexadecimal(digest);
}

}  // namespace grader::inline base
