#pragma once

#include "grader/base/yaml.h"

namespace grader {

// Descriptions and problem folders are at version 1, which a missing `format` key also means.
inline void refuse_newer_format(const Yaml& file) {
  const Yaml* format = file.find("format");
  if (format != nullptr && format->integer(1, INT32_MAX) > 1)
    format->fail("this file is in a newer format than this Grader reads; upgrade Grader");
}

}  // namespace grader
