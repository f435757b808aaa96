#include <cstdint>

#include "grader/base/error.h"
#include "tests/fuzz/fuzz_target.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  try {
    grader::fuzz({reinterpret_cast<const char*>(data), size});
  } catch (const grader::UsageError& error) {
    grader::require(*error.what() != 0);
  }
  return 0;
}
