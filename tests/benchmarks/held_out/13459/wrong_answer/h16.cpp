#include <iostream>
#include <set>
#include <vector>
using namespace std;
using Cell = pair<int, int>;

int n, m;
char t[10][10];

bool inside(int r, int c) { return r > 0 && r < m - 1 && c > 0 && c < m - 1; }

Cell roll(Cell p, Cell other, Cell d) {
    while (p.first) {
        Cell q(p.first + d.first, p.second + d.second);
        if (!inside(q.first, q.second) || t[q.first][q.second] == '#' || q == other) break;
        p = t[q.first][q.second] == 'O' ? Cell(0, 0) : q;
    }
    return p;
}

int main() {
    cin >> n >> m;
    Cell red, blue;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++) {
            cin >> t[r][c];
            if (t[r][c] == 'R') red = {r, c};
            if (t[r][c] == 'B') blue = {r, c};
        }
    vector<set<pair<Cell, Cell>>> reach(11);
    reach[0].insert({red, blue});
    int ok = 0;
    for (int k = 0; k < 10 && !ok; k++)
        for (auto &s : reach[k])
            for (Cell d : {Cell(1, 0), Cell(0, -1), Cell(-1, 0), Cell(0, 1)}) {
                blue = roll(s.second, s.first, d);
                red = roll(s.first, blue, d);
                blue = roll(blue, red, d);
                if (!blue.first) continue;
                if (!red.first) ok = 1;
                else reach[k + 1].insert({red, blue});
            }
    cout << ok << '\n';
}
