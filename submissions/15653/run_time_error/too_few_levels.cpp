#include <iostream>
#include <string>
#include <vector>
using namespace std;

string maze;
bool found[100][100];

int fall(int from, int other, int d) {
    int p = from, passed = 0;
    while (maze[p + d] != '#') {
        p += d;
        if (maze[p] == 'O') return -1;
        passed += p == other;
    }
    return p - passed * d;
}

int main() {
    int n, m;
    cin >> n >> m;
    for (string s; cin >> s;) maze += s;
    vector<vector<pair<int, int>>> level(n + m);
    level.at(0).emplace_back(maze.find('R'), maze.find('B'));
    for (int k = 0; !level.at(k).empty(); k++)
        for (auto s : level.at(k))
            for (int d : {m, -1, 1, -m}) {
                int r = fall(s.first, s.second, d), b = fall(s.second, s.first, d);
                if (b == -1) continue;
                if (r == -1) {
                    cout << k + 1 << endl;
                    return 0;
                }
                if (!found[r][b]) level.at(k + 1).emplace_back(r, b);
                found[r][b] = true;
            }
    cout << -1 << endl;
}
