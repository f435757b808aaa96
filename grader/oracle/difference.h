#pragma once

#include <string_view>

// How much it means that an output is not the answer, where no checker can say.
namespace grader::oracle {

// Whether both could be right answers to one input: neither is empty, they differ in more than
// capitals and spaces, and they give the same verdicts, such as -1, No and Impossible.
bool could_both_be_right(std::string_view answer, std::string_view output);

// Whether all that differs is decimals that are equal or nearly so.
bool has_close_numbers(std::string_view answer, std::string_view output);

}  // namespace grader::oracle
