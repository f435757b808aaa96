// A small program in each dialect, and damaged copies.
#pragma once

#include <array>
#include <random>
#include <string>

#include "grader/source/tokens.h"

namespace grader::source {

inline constexpr std::array kDialects{Dialect::kC, Dialect::kCpp, Dialect::kPython, Dialect::kJava};

inline constexpr std::array<std::string_view, 4> kPrograms{
    R"(#define N 100
typedef long long ll;
int main() {
  int i, a[N], *p; float s; scanf("%d", &i);
  for (i = 0; i < N; i++) if (a[i] > 1e9) printf("%d ", (int)s / 2); else break;
  do { switch (i) { case 1: putchar('a'); } } while (--i);
})",
    R"(using ll = long long; const ll MOD = 998244353;
struct P { int x; bool operator<(const P& o) const { return x < o.x; } };
int main() { vector<pair<int, P>> v(3); ll s = 0;
  auto f = [&](int k) { return k ? s * k % MOD : -1; };
  rep(i, 3) s += f(i);
  cout << s << "\n"; })",
    R"(def f(a, b=2):
    if a and not b: return f(a - 1); pass
    elif a in [x for x in range(b)]:
        print(f"{a} yes", end='')
    return a[1:] if b else lambda y: y
n, m = map(int, input().split())
while n < 10**9:
    n += f(n) // 2
)",
    R"(class Main { static int[] d = {1, -1};
  public static void main(String[] args) {
    int n = in.nextInt(); List<Long> all = new ArrayList<>(); int[] a = new int[n];
    for (int x : a) { if (x == n || x < 0) continue; n = Math.max(n, x * x); }
    try { System.out.println(n > 0 ? "Yes" : "No"); } catch (E e) { } } })"};

// Cuts, overwrites or repeats a few stretches.
inline std::string garbled(std::string text, std::mt19937& random) {
  constexpr std::string_view kSymbols = "(){}[]<>;:,=\"'\\\n #%*/.-0\xff";
  for (size_t changes = 1 + random() % 6; changes > 0 && !text.empty(); --changes) {
    const size_t at = random() % text.size();
    const std::string stretch = text.substr(random() % text.size(), random() % 20);
    switch (random() % 4) {
      case 0:
        text.erase(at, random() % 4 == 0 ? text.size() : stretch.size());
        break;
      case 1:
        text.insert(at, stretch);
        break;
      case 2:
        text.erase(at, 1);
        break;
      default:
        text[at] = kSymbols[random() % kSymbols.size()];
    }
  }
  return text;
}

}  // namespace grader::source
