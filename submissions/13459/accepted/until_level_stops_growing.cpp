#include <iostream>
#include <set>
#include <string>
using namespace std;

int main() {
    int n, m;
    cin >> n >> m;
    string g;
    for (string row; cin >> row;) g += row;
    int hole = g.find('O');
    auto slide = [&](int p, int d) {
        while (p != hole && g[p + d] != '#') p += d;
        return p;
    };
    set<pair<int, int>> level = {{g.find('R'), g.find('B')}};
    for (int turn = 0; turn < 10; turn++) {
        set<pair<int, int>> next;
        for (auto [red, blue] : level) {
            for (int d : {-m, m, -1, 1}) {
                int r = slide(red, d), b = slide(blue, d);
                if (b == hole) continue;
                if (r == hole) return cout << 1, 0;
                if (r == b) (red * d < blue * d ? r : b) -= d;
                next.insert({r, b});
            }
        }
        if (turn > 0 && next.size() == level.size()) break;
        level = next;
    }
    cout << 0;
}
