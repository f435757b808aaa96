#pragma once

#include "grader/jobs/events.h"

// A job's events on the process's own streams. Both of these listen to the same ones.
namespace grader::cli {

enum class Format { kText, kJson, kEvents };

using Display = std::function<void(const jobs::Event&)>;

// Reports go to stdout, as text or JSON, and remarks and progress to stderr.
Display terminal_display(Format format);

// One JSON object a line, on stdout.
Display event_lines();

}  // namespace grader::cli
