// competitive-verifier: STANDALONE
#include <cassert>

#include "../math/gcd.hpp"

int main() {
  assert(greatest_divisor(12, 18) == 6);
  assert(greatest_divisor(7, 0) == 7);
}
