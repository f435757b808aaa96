#include <iostream>
#include <map>
#include <queue>
#include <string>
using namespace std;

string s;
int dir[4];

bool connected(string &t, int p) {
    if (t[p] == 'O') return true;
    if (t[p] != '.' && t[p] != 'R') return false;
    t[p] = '#';
    for (int d : dir)
        if (connected(t, p + d)) return true;
    return false;
}

int solve() {
    string copy = s;
    if (!connected(copy, s.find('R'))) return -1;
    queue<pair<int, int>> q;
    q.emplace(s.find('R'), s.find('B'));
    map<pair<int, int>, int> dist = {{q.front(), 0}};
    for (; !q.empty(); q.pop())
        for (int d : dir) {
            auto u = q.front();
            int r = u.first, b = u.second;
            while (s[r] != 'O' && s[r + d] != '#') r += d;
            while (s[b] != 'O' && s[b + d] != '#') b += d;
            if (s[b] == 'O') continue;
            if (s[r] == 'O') return dist[u] + 1;
            if (r == b) ((u.first - u.second) * d > 0 ? b : r) -= d;
            if (dist.insert({{r, b}, dist[u] + 1}).second) q.emplace(r, b);
        }
    return -1;
}

int main() {
    int n, m;
    cin >> n >> m;
    dir[0] = 1, dir[1] = -1, dir[2] = m, dir[3] = -m;
    for (string row; cin >> row;) s += row;
    cout << solve() << '\n';
}
