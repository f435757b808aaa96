#include <cstdio>
#include <queue>
using namespace std;

char a[12][12];
int dist[1 << 14];
int dy[] = {0, 0, 1, -1}, dx[] = {1, -1, 0, 0};
struct S { int ry, rx, by, bx, t; };

int pack(const S& s) { return s.ry << 9 | s.rx << 6 | s.by << 3 | s.bx; }

int go(int& y, int& x, int d) {
    int c = 0;
    while (a[y][x] != 'O' && a[y + dy[d]][x + dx[d]] != '#') y += dy[d], x += dx[d], c++;
    return c;
}

int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    S s{};
    for (int i = 0; i < n; i++) {
        scanf("%s", a[i]);
        for (int j = 0; j < m; j++) {
            if (a[i][j] == 'R') s.ry = i, s.rx = j;
            if (a[i][j] == 'B') s.by = i, s.bx = j;
        }
    }
    queue<S> q;
    q.push(s);
    dist[pack(s)] = 1;
    for (; !q.empty() && q.front().t < 10; q.pop()) {
        for (int d = 0; d < 4; d++) {
            S u = q.front();
            u.t++;
            int r = go(u.ry, u.rx, d), b = go(u.by, u.bx, d);
            if (a[u.by][u.bx] == 'O') continue;
            if (a[u.ry][u.rx] == 'O') return printf("%d\n", u.t), 0;
            if (u.ry == u.by && u.rx == u.bx) {
                if (r > b) u.ry -= dy[d], u.rx -= dx[d];
                else u.by -= dy[d], u.bx -= dx[d];
            }
            if (!dist[pack(u)]++) q.push(u);
        }
    }
    puts("-1");
}
