#include <stdio.h>

int N, M, wp, rp;
char map[10][11];
int Q[5000][5], chk[10][10][10][10];
int di[] = {-1, 1, 0, 0}, dj[] = {0, 0, -1, 1};

int BFS() {
    for (wp = 1; rp < wp && Q[rp][4] < 10; rp++) {
        int *c = Q[rp];
        int rmove = 0, bmove = 0;
        for (int k = 0; k < 4; k++) {
            int ri = c[0], rj = c[1], bi = c[2], bj = c[3];
            while (map[ri][rj] != 'O' && map[ri + di[k]][rj + dj[k]] != '#') ri += di[k], rj += dj[k], rmove++;
            while (map[bi][bj] != 'O' && map[bi + di[k]][bj + dj[k]] != '#') bi += di[k], bj += dj[k], bmove++;
            if (map[bi][bj] == 'O') continue;
            if (map[ri][rj] == 'O') return c[4] + 1;
            if (ri == bi && rj == bj) {
                if (rmove > bmove) ri -= di[k], rj -= dj[k];
                else bi -= di[k], bj -= dj[k];
            }
            if (chk[ri][rj][bi][bj]) continue;
            chk[ri][rj][bi][bj] = 1;
            int *e = Q[wp++];
            e[0] = ri, e[1] = rj, e[2] = bi, e[3] = bj, e[4] = c[4] + 1;
        }
    }
    return -1;
}

int main() {
    scanf("%d %d", &N, &M);
    for (int i = 0; i < N; i++) {
        scanf("%s", map[i]);
        for (int j = 0; j < M; j++) {
            if (map[i][j] == 'R') Q[0][0] = i, Q[0][1] = j;
            if (map[i][j] == 'B') Q[0][2] = i, Q[0][3] = j;
        }
    }
    printf("%d\n", BFS());
    return 0;
}
