#pragma once

inline int greatest_divisor(int a, int b) { return b == 0 ? a : greatest_divisor(b, a % b); }
