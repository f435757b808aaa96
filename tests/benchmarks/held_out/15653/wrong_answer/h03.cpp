#include <cstdio>
#include <cstdlib>
#include <vector>

char s[105];
bool done[100][100];
struct Node { int r, b, cost; };

int main() {
    int n, m;
    Node first = {0, 0, 0};
    scanf("%d %d", &n, &m);
    for (int i = 0; i < n * m; i++) {
        scanf(" %c", &s[i]);
        if (s[i] == 'R') first.r = i;
        if (s[i] == 'B') first.b = i;
    }
    std::vector<Node> list(1, first);
    done[first.r][first.b] = true;
    for (unsigned i = 0; i < list.size(); i++) {
        Node u = list[i];
        for (int d : {-m, m, -1, 1}) {
            Node v = {u.r, u.b, u.cost + 1};
            while (s[v.r] != 'O' && s[v.r + d] != '#') v.r += d;
            while (s[v.b] != 'O' && s[v.b + d] != '#') v.b += d;
            if (s[v.b] == 'O' || done[v.r][v.b]) continue;
            done[v.r][v.b] = true;
            if (s[v.r] == 'O') {
                printf("%d\n", v.cost);
                return 0;
            }
            if (v.r == v.b) {
                if (abs(v.r - u.r) > abs(v.b - u.b)) v.r -= d;
                else v.b -= d;
            }
            list.push_back(v);
        }
    }
    printf("-1\n");
}
