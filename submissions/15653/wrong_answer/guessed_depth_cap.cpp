#include <cstdio>
#include <cstring>

#define MAX_DEPTH 22
char s[110];
int best[100][100], W, answer = -1;

void dfs(int r, int b, int depth) {
    if (depth > MAX_DEPTH || depth >= best[r][b]) return;
    best[r][b] = depth;
    if (s[r] == 'O') {
        if (answer < 0 || depth < answer) answer = depth;
        return;
    }
    int dirs[4] = {W, 1, -W, -1};
    for (int d : dirs) {
        int nr = r, nb = b;
        while (s[nr] != 'O' && s[nr + d] != '#') nr += d;
        while (s[nb] != 'O' && s[nb + d] != '#') nb += d;
        if (s[nb] == 'O') continue;
        if (nr == nb) {
            if ((nr - r) / d > (nb - b) / d) nr -= d;
            else nb -= d;
        }
        dfs(nr, nb, depth + 1);
    }
}

int main() {
    int H;
    scanf("%d %d", &H, &W);
    for (int i = 0; i < H; i++) scanf("%s", s + i * W);
    memset(best, 0x3f, sizeof best);
    dfs(strchr(s, 'R') - s, strchr(s, 'B') - s, 0);
    printf("%d\n", answer);
}
