#include <iostream>
#include <queue>
#include <string>
#include <unordered_set>
using namespace std;

struct Pos { int r, c; };
struct Turn { Pos red, blue; int count; };
int n, m;
string room[10];

int encode(Pos p) { return p.r * n + p.c; }

Pos roll(Pos p, Pos other, int dr, int dc) {
    int back = 0;
    while (room[p.r + dr][p.c + dc] != '#') {
        p.r += dr, p.c += dc;
        if (room[p.r][p.c] == 'O') return {0, 0};
        if (p.r == other.r && p.c == other.c) back = 1;
    }
    return {p.r - back * dr, p.c - back * dc};
}

int main() {
    cin >> n >> m;
    Turn t{};
    for (int i = 0; i < n; i++) {
        cin >> room[i];
        for (int j = 0; j < m; j++)
            if (room[i][j] == 'R') t.red = {i, j};
            else if (room[i][j] == 'B') t.blue = {i, j};
    }
    unordered_set<int> closed;
    queue<Turn> q;
    for (q.push(t); !q.empty(); q.pop()) {
        t = q.front();
        if (t.count > 10 || t.blue.r == 0) continue;
        if (t.red.r == 0) {
            cout << t.count << "\n";
            return 0;
        }
        if (!closed.insert(encode(t.red) * 100 + encode(t.blue)).second) continue;
        for (Pos d : {Pos{0, 1}, Pos{0, -1}, Pos{1, 0}, Pos{-1, 0}})
            q.push({roll(t.red, t.blue, d.r, d.c), roll(t.blue, t.red, d.r, d.c), t.count + 1});
    }
    cout << "-1\n";
}
