#include <iostream>
using namespace std;

struct Pt { int y, x; };
char grid[10][10];
Pt hole;
int best = 11;

bool same(Pt a, Pt b) { return a.y == b.y && a.x == b.x; }

Pt slide(Pt p, Pt other, int dy, int dx) {
    while (!same(p, hole)) {
        Pt t = {p.y + dy, p.x + dx};
        if (grid[t.y][t.x] == '#' || (same(t, other) && !same(t, hole))) break;
        p = t;
    }
    return p;
}

void dfs(Pt r, Pt b, int dy, int dx, int cnt) {
    r = slide(r, b, dy, dx);
    b = slide(b, r, dy, dx);
    r = slide(r, b, dy, dx);
    if (same(b, hole)) return;
    if (same(r, hole)) {
        if (cnt < best) best = cnt;
        return;
    }
    int atLeast = r.y == hole.y ? 1 : 2;  // 가지치기
    if (cnt + atLeast >= best) return;
    dfs(r, b, dx, dy, cnt + 1);
    dfs(r, b, -dx, -dy, cnt + 1);
}

int main() {
    int n, m;
    Pt r{}, b{};
    cin >> n >> m;
    for (int y = 0; y < n; y++)
        for (int x = 0; x < m; x++) {
            cin >> grid[y][x];
            if (grid[y][x] == 'R') r = {y, x};
            if (grid[y][x] == 'B') b = {y, x};
            if (grid[y][x] == 'O') hole = {y, x};
        }
    for (int k : {-1, 1}) dfs(r, b, k, 0, 1), dfs(r, b, 0, k, 1);
    cout << (best <= 10 ? best : -1) << "\n";
}
