#include <bitset>
#include <cstdio>
#include <queue>

struct Packed {
    unsigned red : 7, blue : 7, count : 6;
};
char cell[128];
std::bitset<1 << 14> visited;

int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    Packed p = {0, 0, 0};
    for (int i = 0; i < n * m; i++) {
        scanf(" %c", &cell[i]);
        if (cell[i] == 'R') p.red = i;
        if (cell[i] == 'B') p.blue = i;
    }
    std::queue<Packed> q;
    for (q.push(p); !q.empty(); q.pop())
        for (int d : {-1, m, 1, -m}) {
            p = q.front();
            int r = p.red, b = p.blue, gap = (r - b) * d;
            while (cell[r] != 'O' && cell[r + d] != '#') r += d;
            while (cell[b] != 'O' && cell[b + d] != '#') b += d;
            if (cell[b] == 'O') continue;
            p.count++;
            if (cell[r] == 'O') {
                printf("%d\n", (int)p.count);
                return 0;
            }
            if (r == b) (gap > 0 ? b : r) -= d;
            if (visited[r << 7 | b]) continue;
            visited.set(r << 7 | b);
            p.red = r, p.blue = b;
            q.push(p);
        }
    puts("-1");
}
