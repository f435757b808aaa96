#include "grader/inputs/reference_source.h"

#include <gtest/gtest.h>

namespace grader::inputs {
namespace {

using source::Dialect;

std::string spelt(const statement::Formula& formula) {
  if (formula.kind != statement::Formula::kCall) return full_name(formula);
  std::string text = "(" + formula.text;
  for (const statement::Formula& operand : formula.operands) text += " " + spelt(operand);
  return text + ")";
}

// The mentions, with a count in brackets, and then the claims.
std::string spelt(const statement::Specification& specification) {
  std::string text;
  for (const statement::Mention& mention : specification.mentions) {
    const std::string name = spelt(mention.formula);
    text += (mention.kind == statement::Mention::kItems ? "[" + name + "]" : name) + " ";
  }
  text += "|";
  for (const statement::Claim& claim : specification.claims) {
    EXPECT_FALSE(claim.sentence);
    text += " " + spelt(claim.rule);
  }
  return text;
}

std::string hints_in(const char* text, Dialect dialect = Dialect::kCpp) {
  return spelt(read_reference_source(text, dialect));
}

TEST(ReferenceSource, NamesWhatAStreamReadsAndTakesLimitsFromArrays) {
  EXPECT_EQ(hints_in(R"(
#define MAX (300'000)
const int V = 1e6 + 5, W = 2 * V;
int a[MAX + 5], seen[W], count[V], digits[10];
int main() {
  int n, k;  // cin >> ghost;
  puts("cin >> ghost");
  std::cin >> n >> k;
  for (int i = 0; i < n; i++) cin >> a[i];
  for (int i = 0; i < n; i++) seen[a[i]] = count[a[i]]++ + digits[k];
})"),
            "n k [n] a_i | (<= (len a) 300000) (<= a_i 1000000)");
}

TEST(ReferenceSource, FollowsCallsAndLeavesOutWhatNeverRuns) {
  EXPECT_EQ(hints_in(R"(
void unused() { int z; cin >> z; cout << z; }
void solve() { int n; cin >> n; vector<int> a(n); for (auto& x : a) cin >> x; }
int main() { int t; cin >> t; while (t--) solve(); })"),
            "t [t] n_i [n] a_i |");
}

TEST(ReferenceSource, ATemplatesLoopOverOneTestIsNoLoop) {
  EXPECT_EQ(hints_in("int main() { int t = 1; while (t--) cin >> n >> c[0] >> c[1]; }"),
            "n c0 c1 |");
  EXPECT_EQ(hints_in("int main() { int t = 1; cin >> t; while (t--) cin >> n; }"), "t [t] n_i |");
}

TEST(ReferenceSource, KnowsAProgramsOwnWaysToRead) {
  EXPECT_EQ(hints_in(R"(
#define rep(i, n) for (int i = 0; i < (n); i++)
int get() { int x; scanf("%d", &x); return x; }
template <class... T> void in(T&... a) { (cin >> ... >> a); }
int main() { int n = get(), m = get(); rep(i, m) { int u, v; in(u, v); } cin >> p[0].x; })"),
            "n m [m] u_i v_i x |");
}

TEST(ReferenceSource, ReadsScanfAndTables) {
  EXPECT_EQ(hints_in(R"(
int g[505][1010]; char s[202020];
int main() {
  int h, w;
  scanf("%d %d %s", &h, &w, s + 1);
  for (int i = 1; i <= h; i++) for (int j = 0; j < w; j++) scanf("%d", &g[i][j]);
  for (int i = 1; i < h; i++) scanf("%d", p + i);
})",
                     Dialect::kC),
            "h w s [h] [w] g_i p_i | (<= (len s) 200000) (<= h 500) (<= w 1000)");
}

TEST(ReferenceSource, AnIndexNeverReachesTheSizeOfItsArray) {
  EXPECT_EQ(hints_in("int d[1000]; int main() { int n; cin >> n; cout << d[n]; }"),
            "n | (<= n 999)");
}

TEST(ReferenceSource, ReadsPython) {
  EXPECT_EQ(hints_in(R"(
import sys
input = sys.stdin.readline
def ints(): return list(map(int, input().split()))
LIMIT = 10 ** 5
def main():
    n, m = map(int, input().split())
    assert 1 <= n <= LIMIT and m > n
    a = ints()
    b = [int(input()) for _ in range(m)]
    seen = [0] * (LIMIT + 1)
    for _ in range(n):
        u, s = input().split()
        seen[b[0]] = 1
    for _ in range(int(input())):
        if n:
            assert m < 5
        c.append(input())
if __name__ == "__main__":
    main()
)",
                     Dialect::kPython),
            "n m a_i [m] b_i [n] u_i s_i ?7 c_i | (<= b_i 100000) (<= 1 n) (<= n 100000) (< n m)");
}

TEST(ReferenceSource, ReadsJava) {
  EXPECT_EQ(hints_in(R"(
public class Main {
  static final int MAX = 5005;
  static int[] a = new int[MAX];
  public static void main(String[] args) throws IOException {
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    String[] words = in.readLine().split(" ");
    int n = Integer.parseInt(words[0]), k = Integer.parseInt(words[1]);
    StringTokenizer line = new StringTokenizer(in.readLine());
    for (int i = 0; i < n; i++) a[i] = Integer.parseInt(line.nextToken());
    assert k != n;
  }
})",
                     Dialect::kJava),
            "n k [n] a_i | (<= (len a) 5000) (!= k n)");
}

TEST(ReferenceSource, GoesByTheExtensionAndAcceptsAnyText) {
  EXPECT_EQ(spelt(read_reference_source({.file = "a.py", .text = "n = int(input())"})), "n |");
  EXPECT_EQ(spelt(read_reference_source({.file = "a.rb", .text = "n = int(input())"})), "|");
  for (const char* text : {"", "cin >>", "int main() { scanf(", "#define A A\nint a[A]; assert"})
    EXPECT_EQ(hints_in(text), "|");
  EXPECT_EQ(hints_in("for a = input()", Dialect::kPython).back(), '|');
}

}  // namespace
}  // namespace grader::inputs
