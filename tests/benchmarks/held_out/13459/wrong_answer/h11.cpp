#include <cstdio>
#include <cstring>
#include <initializer_list>

char b[101];
int M;
enum Result { GOING, WIN, LOSE };

Result tilt(int &red, int &blue, int d) {
    while (true) {
        int r = b[red + d] == '#' ? red : red + d;
        int u = b[blue + d] == '#' ? blue : blue + d;
        if (r == u || (r == red && u == blue)) return GOING;
        red = r, blue = u;
        if (b[blue] == 'O') return LOSE;
        if (b[red] == 'O') return b[blue + d] == 'O' ? LOSE : WIN;
    }
}

bool rec(int red, int blue, int left, int last) {
    if (left == 0) return false;
    for (int d : {1, -1, M, -M}) {
        if (d == last || d == -last) continue;
        int r = red, u = blue;
        Result res = tilt(r, u, d);
        if (res == WIN) return true;
        if (res == GOING && rec(r, u, left - 1, d)) return true;
    }
    return false;
}

int main() {
    int N;
    scanf("%d %d", &N, &M);
    for (int i = 0; i < N; i++) scanf("%s", b + i * M);
    puts(rec(strchr(b, 'R') - b, strchr(b, 'B') - b, 10, 0) ? "1" : "0");
}
