#include <iostream>
#include <string>
using namespace std;

struct Ball {
    int y, x;
    bool out;
};
string field[10];

bool step(Ball &me, const Ball &you, int dy, int dx) {
    if (me.out) return false;
    int y = me.y + dy, x = me.x + dx;
    if (field[y][x] == '#' || (!you.out && you.y == y && you.x == x)) return false;
    me = {y, x, field[y][x] == 'O'};
    return true;
}

bool play(Ball r, Ball b, int dy, int dx, int turn) {
    if (turn >= 10) return false;
    while (step(r, b, dy, dx) || step(b, r, dy, dx)) {}
    if (b.out) return false;
    if (r.out) return true;
    return play(r, b, dx, dy, turn + 1) || play(r, b, -dx, -dy, turn + 1);
}

int main() {
    int n, m;
    cin >> n >> m;
    Ball r{}, b{};
    for (int i = 0; i < n; i++) {
        cin >> field[i];
        for (int j = 0; j < m; j++) {
            if (field[i][j] == 'R') r = {i, j, false};
            if (field[i][j] == 'B') b = {i, j, false};
        }
    }
    cout << (play(r, b, 0, 1, 1) || play(r, b, 0, -1, 1) || play(r, b, 1, 0, 1) || play(r, b, -1, 0, 1)) << "\n";
}
