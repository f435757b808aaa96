#include <cstdio>

char a[11][11];
int dr[] = {1, 0, -1, 0}, dc[] = {0, 1, 0, -1};
int ans = 99;

int go(int &r, int &c, int d) {
    int k = 0;
    for (; a[r][c] != 'O' && a[r + dr[d]][c + dc[d]] != '#'; k++) r += dr[d], c += dc[d];
    return k;
}

void dfs(int rr, int rc, int br, int bc, int cnt, int last) {
    if (cnt > 10 || cnt >= ans) return;
    for (int d = 0; d < 4; d++) {
        if (last >= 0 && d == last) continue;
        if (a[rr + dr[d]][rc + dc[d]] == '#') continue;
        int p = rr, q = rc, u = br, v = bc;
        int k1 = go(p, q, d), k2 = go(u, v, d);
        if (a[u][v] == 'O') continue;
        if (a[p][q] == 'O') {
            ans = cnt;
            return;
        }
        if (p == u && q == v) {
            if (k1 > k2) p -= dr[d], q -= dc[d];
            else u -= dr[d], v -= dc[d];
        }
        dfs(p, q, u, v, cnt + 1, d);
    }
}

int main() {
    int n, m, rr = 0, rc = 0, br = 0, bc = 0;
    scanf("%d%d", &n, &m);
    for (int i = 0; i < n; i++) {
        scanf("%s", a[i]);
        for (int j = 0; j < m; j++) {
            if (a[i][j] == 'R') rr = i, rc = j;
            if (a[i][j] == 'B') br = i, bc = j;
        }
    }
    dfs(rr, rc, br, bc, 1, -1);
    printf("%d\n", ans == 99 ? -1 : ans);
}
