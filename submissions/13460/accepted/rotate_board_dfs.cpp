#include <cstdio>

struct Board { int h, w; char c[10][11]; };
int best = 11;

Board rotate(const Board &a) {
    Board b = {a.w, a.h, {}};
    for (int i = 0; i < a.h; i++)
        for (int j = 0; j < a.w; j++) b.c[j][a.h - 1 - i] = a.c[i][j];
    return b;
}

// 왼쪽으로만 기울인다. 1: 빨강이 빠짐, 2: 파랑이 빠짐
int pushLeft(Board &a) {
    int fell = 0;
    for (int i = 1; i < a.h - 1; i++)
        for (int j = 1; j < a.w - 1; j++) {
            char ball = a.c[i][j];
            if (ball != 'R' && ball != 'B') continue;
            a.c[i][j] = '.';
            int k = j;
            while (a.c[i][k - 1] == '.') k--;
            if (a.c[i][k - 1] == 'O') fell |= ball == 'R' ? 1 : 2;
            else a.c[i][k] = ball;
        }
    return fell;
}

void dfs(Board a, int used) {
    if (used + 1 >= best) return;
    for (int turn = 0; turn < 4; turn++, a = rotate(a)) {
        if (used > 0 && turn % 2 == 0) continue;
        Board b = a;
        int fell = pushLeft(b);
        if (fell == 1 && used + 1 < best) best = used + 1;
        if (fell == 0) dfs(b, used + 1);
    }
}

int main() {
    Board a = {};
    scanf("%d %d", &a.h, &a.w);
    for (int i = 0; i < a.h; i++) scanf("%s", a.c[i]);
    dfs(a, 0);
    printf("%d\n", best > 10 ? -1 : best);
}
