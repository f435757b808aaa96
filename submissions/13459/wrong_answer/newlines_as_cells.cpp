#include <stdio.h>

int N, M;
char map[10][10];
int dy[4] = {0, 0, 1, -1}, dx[4] = {1, -1, 0, 0};

bool blocked(int y, int x) { return y < 0 || x < 0 || y >= N || x >= M || map[y][x] == '#'; }

int roll(int *p, int d) {
    int c = 0;
    while (map[p[0]][p[1]] != 'O' && !blocked(p[0] + dy[d], p[1] + dx[d])) p[0] += dy[d], p[1] += dx[d], c++;
    return c;
}

int go(int *red, int *blue, int depth, int from, int to) {
    for (int d = from; d < to && depth < 10; d++) {
        int r[2] = {red[0], red[1]}, b[2] = {blue[0], blue[1]};
        int rc = roll(r, d), bc = roll(b, d);
        if (map[b[0]][b[1]] == 'O') continue;
        if (map[r[0]][r[1]] == 'O') return 1;
        if (r[0] == b[0] && r[1] == b[1] && rc != bc) {
            int *back = rc > bc ? r : b;
            back[0] -= dy[d], back[1] -= dx[d];
        }
        if (go(r, b, depth + 1, d < 2 ? 2 : 0, d < 2 ? 4 : 2)) return 1;
    }
    return 0;
}

int main() {
    int red[2] = {0, 0}, blue[2] = {0, 0};
    scanf("%d %d", &N, &M);
    for (int i = 0; i < N; i++)
        for (int j = 0; j < M; j++) {
            scanf("%c", &map[i][j]);
            if (map[i][j] == 'R') red[0] = i, red[1] = j;
            if (map[i][j] == 'B') blue[0] = i, blue[1] = j;
        }
    printf("%d\n", go(red, blue, 0, 0, 4));
    return 0;
}
