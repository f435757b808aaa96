#pragma once

#include <pugixml.hpp>

#include "grader/packages/problem_spec.h"

namespace grader::packages {

// Gives the stored cases the groups and points that the testset's tests have. `tests` has the node
// of each case, or a null one. Returns a fault, or empty.
std::string read_polygon_points(const pugi::xml_node& testset,
                                const std::vector<pugi::xml_node>& tests, ProblemSpec& spec);

}  // namespace grader::packages
