#pragma once

#include <cstdint>
#include <string>

#include "grader/base/error.h"
#include "grader/base/yaml.h"

namespace grader::inline base {

// For every stored format. `origin` names the file.
inline void refuse_newer_format(int64_t format, int64_t newest, const std::string& origin) {
  if (format <= newest) return;
  throw UsageError(origin + ": this is in a newer format than " + std::to_string(newest) +
                   " and needs a newer grader");
}

// The YAML formats are all at version 1, which a missing `format` key also means.
inline void refuse_newer_format(const Yaml& file) {
  if (const Yaml* format = file.find("format"))
    refuse_newer_format(format->integer(1, INT32_MAX), 1, format->place());
}

}  // namespace grader::inline base
