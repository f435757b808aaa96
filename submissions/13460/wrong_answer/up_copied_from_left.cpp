#include <cstdio>

char g[10][11];
int answer = 11;

void tilt(int ry, int rx, int by, int bx, char way, int cnt) {
    if (cnt >= answer) return;
    int dy = (way == 'D') - (way == 'U'), dx = (way == 'R') - (way == 'L');
    int y1 = ry, x1 = rx, y2 = by, x2 = bx;
    while (g[y1][x1] != 'O' && g[y1 + dy][x1 + dx] != '#') y1 += dy, x1 += dx;
    while (g[y2][x2] != 'O' && g[y2 + dy][x2 + dx] != '#') y2 += dy, x2 += dx;
    if (g[y2][x2] == 'O') return;
    if (g[y1][x1] == 'O') {
        answer = cnt;
        return;
    }
    if (y1 == y2 && x1 == x2) {
        switch (way) {
        case 'L': rx > bx ? x1++ : x2++; break;
        case 'R': rx < bx ? x1-- : x2--; break;
        case 'U': rx > bx ? y1++ : y2++; break;
        case 'D': ry < by ? y1-- : y2--; break;
        }
    }
    tilt(y1, x1, y2, x2, dy ? 'L' : 'U', cnt + 1);
    tilt(y1, x1, y2, x2, dy ? 'R' : 'D', cnt + 1);
}

int main() {
    int n, m, ry = 0, rx = 0, by = 0, bx = 0;
    scanf("%d %d", &n, &m);
    for (int y = 0; y < n; y++) {
        scanf("%s", g[y]);
        for (int x = 0; x < m; x++) {
            if (g[y][x] == 'R') ry = y, rx = x;
            if (g[y][x] == 'B') by = y, bx = x;
        }
    }
    for (int i = 0; i < 4; i++) tilt(ry, rx, by, bx, "LRUD"[i], 1);
    printf("%d\n", answer == 11 ? -1 : answer);
}
