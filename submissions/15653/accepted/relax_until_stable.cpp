#include <cstdio>
#include <vector>

const int INF = 1000000;
char g[128];
int need[100][100];  // tilts still needed from (red, blue)
struct Edge { int *from, *to; };

int main() {
    int n, m, red = 0, blue = 0, hole = 0, done = 0;
    scanf("%d %d", &n, &m);
    for (int i = 0; i < n; i++) scanf("%s", g + i * m);
    std::vector<int> cells;
    for (int i = 0; i < n * m; i++) {
        if (g[i] == 'R') red = i;
        if (g[i] == 'B') blue = i;
        if (g[i] == 'O') hole = i;
        else if (g[i] != '#') cells.push_back(i);
    }
    std::vector<Edge> edges;
    for (int r : cells)
        for (int b : cells) {
            if (r == b) continue;
            need[r][b] = INF;
            for (int s : {1, -1, m, -m}) {
                int p = r, q = b;
                while (p != hole && g[p + s] != '#') p += s;
                while (q != hole && g[q + s] != '#') q += s;
                if (q == hole) continue;
                if (p == q) ((r < b) == (s > 0) ? p : q) -= s;
                edges.push_back({&need[r][b], p == hole ? &done : &need[p][q]});
            }
        }
    for (bool changed = true; changed;) {
        changed = false;
        for (Edge e : edges)
            if (*e.to + 1 < *e.from) *e.from = *e.to + 1, changed = true;
    }
    printf("%d\n", need[red][blue] == INF ? -1 : need[red][blue]);
}
