#pragma once

#include <array>

#include "grader/base/error.h"
#include "grader/input/field.h"

namespace grader::input {

using Wide = __int128_t;

inline constexpr size_t kMostNestedLoops = 4;

bool is_prime(Wide n);

struct TooManySteps : UsageError {
  TooManySteps() : UsageError("a loop in the description takes over 200,000,000 steps") {}
};

// Works out terms, exactly to far beyond 64 bits. Throws TooManySteps.
struct Evaluation {
  Wide value(const Term& term);
  // 0 if the truth of `condition` is `wanted`; otherwise larger the further it is from that.
  Wide distance(const Term& condition, bool wanted = true);

  // Calls `visit` with each term that `fold` ranges over, for as long as it returns true.
  void each(const Term& fold, const auto& visit, bool may_stop = false) {
    const Term& loop = fold.operands[0];
    if (loop.kind != Term::Kind::kLoop) {
      std::ranges::find_if_not(fold.operands, visit);
      return;
    }
    const Wide last = value(loop.operands[2]);
    const Wide first = value(loop.operands[1]);
    if (!may_stop) require_steps(last - first);
    for (Wide i = first; i <= last; ++i) {
      variables[loop.number] = i;
      if (!visit(loop.operands[0])) return;
    }
  }
  void require_steps(Wide more) const;

  const Scope& scope;
  // If set, receives every cell that is looked at.
  std::vector<Item>* seen = nullptr;
  int64_t steps = 0;
  std::array<Wide, kMostNestedLoops> variables{};

 private:
  Wide item(const Term& list, Wide index);
  Wide fold(const Term& term);
  Wide repeats(const Term& term);
  std::vector<int64_t> letters(const Term& term);
};

}  // namespace grader::input
