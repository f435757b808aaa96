#include <cstdio>
#include <cstring>

const int QSIZE = 100;
struct Entry { int r, b, t; } que[QSIZE];
int front, rear;
bool mark[100][100];
char z[104];

void enqueue(int r, int b, int t) {
    if (mark[r][b] || rear == QSIZE) return;
    mark[r][b] = true;
    que[rear++] = {r, b, t};
}

int travel(int p, int d) {
    for (; z[p + d] != '#'; p += d)
        if (z[p + d] == 'O') return -1;
    return p;
}

int main() {
    int n, m;
    scanf("%d%d", &n, &m);
    for (int i = 0; i < n; i++) scanf("%s", &z[i * m]);
    enqueue(strcspn(z, "R"), strcspn(z, "B"), 0);
    int way[] = {-m, 1, m, -1};
    while (front != rear) {
        Entry e = que[front++];
        for (int i = 0; i < 4; i++) {
            int r = travel(e.r, way[i]), b = travel(e.b, way[i]);
            if (b < 0) continue;
            if (r < 0) {
                printf("%d\n", e.t + 1);
                return 0;
            }
            bool redAhead = (e.r > e.b) == (way[i] > 0);
            if (r == b) (redAhead ? b : r) -= way[i];
            enqueue(r, b, e.t + 1);
        }
    }
    printf("-1\n");
}
