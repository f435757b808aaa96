#include <cstdio>
#include <cstring>

char a[110];
int n, m, best = 11;

int push(int p, int d) {
    if (p < 0) return p;
    char ball = a[p];
    a[p] = '.';
    while (a[p + d] == '.') p += d;
    if (a[p + d] == 'O') return -1;
    a[p] = ball;
    return p;
}

void backtrack(int r, int b, int cnt, int axis) {
    if (cnt >= best) return;
    int dir[4] = {-1, 1, -m, m};
    for (int i = 0; i < 4; i++) {
        if (i / 2 == axis) continue;
        a[r] = 'R';
        a[b] = 'B';
        int nr = push(r, dir[i]);
        int nb = push(b, dir[i]);
        nr = push(nr, dir[i]);
        if (nb >= 0 && nr < 0 && cnt < best) best = cnt;
        if (nb >= 0 && nr >= 0) backtrack(nr, nb, cnt + 1, i / 2);
        // 원상 복구
        if (nb < 0) continue;
        if (nr >= 0) a[nr] = '.';
        a[nb] = '.';
    }
}

int main() {
    scanf("%d %d", &n, &m);
    for (int i = 0; i < n; i++) scanf("%s", a + i * m);
    backtrack(strchr(a, 'R') - a, strchr(a, 'B') - a, 1, -1);
    printf("%d\n", best == 11 ? -1 : best);
}
