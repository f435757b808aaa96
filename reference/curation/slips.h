#pragma once

#include <functional>
#include <string>
#include <vector>

#include "reference/board.h"

namespace grader::marble {

// A program with one slip, as the number of tilts that it finds with no limit, or 0.
using Slip = std::function<int(const Board&)>;

// Several hundred slips that the catalogue does not name, made by crossing kinds of tilt with ways
// to mishandle them, and from lossy visited keys and small capacities. Boards are chosen to expose
// them, in the hope of exposing their real-world relatives.
std::vector<Slip> synthetic_slips();

// Slips in keeping the path, which give 0 when the printed tilts would not win.
std::vector<Slip> path_slips();

}  // namespace grader::marble
