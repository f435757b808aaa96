#include <cstdio>

char b[12][12];
int q[10000][5], head, tail;
bool v[10][10][10][10];
const int X[] = {-1, 0, 1, 0}, Y[] = {0, -1, 0, 1};

void push(int a, int c, int d, int e, int t) {
    if (v[a][c][d][e]) return;
    v[a][c][d][e] = true;
    int *p = q[tail++];
    p[0] = a, p[1] = c, p[2] = d, p[3] = e, p[4] = t;
}

int main() {
    int n, m, s[4] = {};
    scanf("%d %d", &n, &m);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) {
            scanf(" %c", &b[i][j]);
            if (b[i][j] == 'R') s[0] = i, s[1] = j;
            if (b[i][j] == 'B') s[2] = i, s[3] = j;
        }
    push(s[0], s[1], s[2], s[3], 0);
    while (head < tail) {
        int *p = q[head++];
        for (int k = 0; k < 4; k++) {
            int rx = p[0], ry = p[1], bx = p[2], by = p[3], rd = 0, bd = 0;
            while (b[rx][ry] != 'O' && b[rx + X[k]][ry + Y[k]] != '#') rx += X[k], ry += Y[k], rd++;
            while (b[bx][by] != 'O' && b[bx + X[k]][by + Y[k]] != '#') bx += X[k], by += Y[k], bd++;
            if (b[bx][by] == 'O') continue;
            if (b[rx][ry] == 'O') return printf("%d\n", p[4] + 1), 0;
            if (rx == bx && ry == by) {
                if (rd < bd) rx -= X[k], ry -= Y[k];
                else bx -= X[k], by -= Y[k];
            }
            push(rx, ry, bx, by, p[4] + 1);
        }
    }
    puts("-1");
}
