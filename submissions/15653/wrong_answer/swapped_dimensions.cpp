#include <iostream>
#include <queue>
#include <set>
#include <tuple>
using namespace std;

bool passable[200];
int hole = -1;

int main() {
    int w, h, red = 0, blue = 0;
    cin >> w >> h;
    for (int y = 1; y <= h; y++)
        for (int x = 1; x <= w; x++) {
            char c;
            cin >> c;
            int id = y * 12 + x;
            passable[id] = c != '#';
            if (c == 'R') red = id;
            else if (c == 'B') blue = id;
            else if (c == 'O') hole = id;
        }
    auto slide = [](int p, int d) {
        while (p != hole && passable[p + d]) p += d;
        return p;
    };
    set<pair<int, int>> known;
    queue<tuple<int, int, int>> q;
    for (q.emplace(red, blue, 1); !q.empty(); q.pop()) {
        int k;
        tie(red, blue, k) = q.front();
        for (int d : {12, 1, -12, -1}) {
            int r = slide(red, d), b = slide(blue, d);
            if (b == hole) continue;
            if (r == hole) return cout << k << '\n', 0;
            if (r == b) (abs(r - red) > abs(b - blue) ? r : b) -= d;
            if (known.emplace(r, b).second) q.emplace(r, b, k + 1);
        }
    }
    cout << "-1\n";
}
