#include <iostream>
#include <queue>
#include <string>
using namespace std;

struct St { int ry, rx, by, bx, t; };
string a[10];
bool vis[10][10][10][10];

void slide(int &y, int &x, int d) {
    if (d == 0) while (a[y][x] != 'O' && a[y][x - 1] != '#') x--;
    if (d == 1) while (a[y][x] != 'O' && a[y][x + 1] != '#') x++;
    if (d == 2) while (a[y - 1][x] != 'O' && a[y - 1][x] != '#') y--;
    if (d == 3) while (a[y][x] != 'O' && a[y + 1][x] != '#') y++;
}

int main() {
    int n, m;
    cin >> n >> m;
    St s{};
    for (int i = 0; i < n; i++) {
        cin >> a[i];
        for (int j = 0; j < m; j++) {
            if (a[i][j] == 'R') s.ry = i, s.rx = j;
            if (a[i][j] == 'B') s.by = i, s.bx = j;
        }
    }
    queue<St> q;
    for (q.push(s); !q.empty() && q.front().t < 10; q.pop())
        for (int d = 0; d < 4; d++) {
            St o = q.front(), c = o;
            c.t++;
            slide(c.ry, c.rx, d);
            slide(c.by, c.bx, d);
            if (a[c.by][c.bx] == 'O') continue;
            if (a[c.ry][c.rx] == 'O') {
                cout << c.t;
                return 0;
            }
            if (c.ry == c.by && c.rx == c.bx) {
                if (d == 0) (o.rx > o.bx ? c.rx : c.bx)++;
                if (d == 1) (o.rx < o.bx ? c.rx : c.bx)--;
                if (d == 2) (o.ry > o.by ? c.ry : c.by)++;
                if (d == 3) (o.ry < o.by ? c.ry : c.by)--;
            }
            if (!vis[c.ry][c.rx][c.by][c.bx]) q.push(c);
            vis[c.ry][c.rx][c.by][c.bx] = true;
        }
    cout << -1;
}
