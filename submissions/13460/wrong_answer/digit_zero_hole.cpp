#include <iostream>
#include <vector>
using namespace std;

enum Tile { EMPTY, WALL, HOLE };
Tile tile[160];
bool seen[160][160];

int main() {
    int n, m, red = 0, blue = 0;
    cin >> n >> m;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) {
            char c;
            cin >> c;
            switch (c) {
            case '#': tile[i * 16 + j] = WALL; break;
            case '0': tile[i * 16 + j] = HOLE; break;
            case 'R': red = i * 16 + j; break;
            case 'B': blue = i * 16 + j; break;
            }
        }
    vector<pair<int, int>> cur = {{red, blue}}, nxt;
    for (int turn = 1; turn <= 10; turn++, cur.swap(nxt), nxt.clear())
        for (auto s : cur)
            for (int d : {-16, 16, -1, 1}) {
                int r = s.first, b = s.second;
                while (tile[r] != HOLE && tile[r + d] != WALL) r += d;
                while (tile[b] != HOLE && tile[b + d] != WALL) b += d;
                if (tile[b] == HOLE) continue;
                if (tile[r] == HOLE) {
                    cout << turn;
                    return 0;
                }
                if (r == b) (s.first * d < s.second * d ? r : b) -= d;
                if (!seen[r][b]) nxt.push_back({r, b});
                seen[r][b] = true;
            }
    cout << -1;
}
