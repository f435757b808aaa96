#include "reference/solver.h"

#include "reference/frontier.h"

namespace grader::marble {

std::string solve(const Board& board) {
  return shortest_sequence(board, [](const Tilt& last) { return last.wins(); });
}

std::string format_answer(const Variant& variant, const std::string& tilts) {
  const bool won = !tilts.empty() && std::ssize(tilts) <= variant.limit;
  if (variant.asks == Variant::Asks::kWhether) return won ? "1\n" : "0\n";
  if (!won) return "-1\n";
  const std::string count = std::to_string(tilts.size()) + "\n";
  return variant.asks == Variant::Asks::kCount ? count : count + tilts + "\n";
}

}  // namespace grader::marble
