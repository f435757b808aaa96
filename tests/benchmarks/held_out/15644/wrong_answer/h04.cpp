#include <cstdio>
#include <cstring>

char g[101], cur[12], ans[12];
int w, best = 11;

int go(int p, int other, int d) {
    while (p && g[p + d] != '#' && p + d != other) p = g[p + d] == 'O' ? 0 : p + d;
    return p;
}

void dfs(int r, int b, int len, int axis) {
    int d[4] = {-1, 1, w, -w};
    for (int k = 0; k < 4 && len + 1 < best; k++) {
        if (k / 2 == axis) continue;
        int nr = go(r, b, d[k]), nb = go(b, nr, d[k]);
        nr = go(nr, nb, d[k]);
        if (nb == 0 || (nr == r && nb == b)) continue;
        if (nr == 0) {
            best = len + 1;
            memcpy(ans, cur, len);
            ans[len] = k == 0 ? 'L' : k == 1 ? 'R' : 'D';
            ans[best] = 0;
            return;
        }
        cur[len] = "LRDU"[k];
        dfs(nr, nb, len + 1, k / 2);
    }
}

int main() {
    int h;
    scanf("%d%d", &h, &w);
    for (int i = 0; i < h; i++) scanf("%s", g + i * w);
    dfs(strchr(g, 'R') - g, strchr(g, 'B') - g, 0, -1);
    if (best == 11) printf("-1\n");
    else printf("%d\n%s\n", best, ans);
}
