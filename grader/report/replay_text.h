#pragma once

#include <cstddef>

#include "grader/problem/illustrator.h"
#include "grader/report/terminal.h"

namespace grader::report {

// Draws the title, then the frames side by side in bands as wide as the screen. Of a replay that
// needs more than `most_bands`, the middle is left out.
void draw_replay(Screen& screen, const Replay& replay, size_t most_bands);

}  // namespace grader::report
