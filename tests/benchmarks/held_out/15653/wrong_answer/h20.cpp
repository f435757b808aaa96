#include <cstdio>
#include <queue>
#include <utility>

char z[101];
int n, m, cnt[100][100];

void trimDeadEnds() {
    for (int p = m; p < n * m - m; p++) {
        if (z[p] != '.') continue;
        int walls = (z[p - 1] == '#') + (z[p + 1] == '#') + (z[p - m] == '#') + (z[p + m] == '#');
        if (walls >= 3) z[p] = '#';
    }
}

int main() {
    int R = 0, B = 0;
    scanf("%d%d", &n, &m);
    for (int p = 0; p < n * m; p++) {
        scanf(" %c", z + p);
        if (z[p] == 'R') R = p;
        if (z[p] == 'B') B = p;
    }
    trimDeadEnds();
    std::queue<std::pair<int, int>> q;
    q.push({R, B});
    for (cnt[R][B] = 1; !q.empty(); q.pop()) {
        R = q.front().first, B = q.front().second;
        for (int d : {1, -m, m, -1}) {
            int r = R, b = B;
            while (z[b] != 'O' && z[b + d] != '#') b += d;
            if (z[b] == 'O') continue;
            while (z[r] != 'O' && z[r + d] != '#') r += d;
            if (z[r] == 'O') return printf("%d\n", cnt[R][B]), 0;
            if (r == b) ((R - B) * d < 0 ? r : b) -= d;
            if (cnt[r][b]) continue;
            cnt[r][b] = cnt[R][B] + 1;
            q.push({r, b});
        }
    }
    printf("-1\n");
}
