#pragma once

#include <atomic>
#include <memory>
#include <optional>

#include "grader/program/cache.h"
#include "grader/program/installation.h"
#include "grader/sandbox/sandbox.h"

namespace grader::program {

// Keeps javac running between compilations, since starting it takes most of their time. Any thread
// may use it.
class WarmJavac {
 public:
  static constexpr const char* kSource = "WarmJavac.java";

  // Whether the compiler is the runtime's own javac, and is told to run no code of the user's.
  static bool suits(const Installation& installation);

  // `server` holds kSource, and `confinement` is the compiler's.
  WarmJavac(const Installation& installation, std::shared_ptr<const CacheEntry> server,
            sandbox::Confinement confinement);

  // Does as `command` would. Nothing unless javac accepted or rejected the source.
  std::optional<sandbox::Run> compile(const Words& command, sandbox::Invocation invocation,
                                      const fs::path& keep_in);

 private:
  const std::shared_ptr<const CacheEntry> server_;
  Words start_;
  sandbox::Sandbox sandbox_;
  std::atomic<bool> starts_{true};
};

}  // namespace grader::program
