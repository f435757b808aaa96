#include <cstdio>

char t[101];
bool can[11][100][100];  // can[k][r][b]: k번 기울여서 도달 가능

int main() {
    int n, m, R = 0, B = 0;
    scanf("%d %d", &n, &m);
    for (int i = 0; i < n * m; i++) {
        scanf(" %c", t + i);
        if (t[i] == 'R') R = i;
        if (t[i] == 'B') B = i;
    }
    can[0][R][B] = true;
    const int move[4] = {1, -m, -1, m};
    for (int k = 1; k <= 10; k++)
        for (int r = 0; r < n * m; r++)
            for (int b = 0; b < n * m; b++) {
                if (!can[k - 1][r][b]) continue;
                for (int d : move) {
                    int x = r, y = b;
                    while (t[x] != 'O' && t[x + d] != '#') x += d;
                    while (t[y] != 'O' && t[y + d] != '#') y += d;
                    if (t[y] == 'O') continue;
                    if (t[x] == 'O') {
                        printf("%d\n", k);
                        return 0;
                    }
                    if (x != y) can[k][x][y] = true;
                    else if (r * d > b * d) can[k][x][y - d] = true;
                    else can[k][x - d][y] = true;
                }
            }
    printf("-1\n");
}
