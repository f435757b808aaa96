#include <iostream>
#include <queue>
#include <string>
using namespace std;

string s;
int n, m, from[10000], depth[10000];

string trace(int key) {
    if (depth[key] == 1) return "";
    int diff = key / 100 - from[key] / 100;
    char c;
    if (diff >= m) c = 'D';
    else if (diff <= -m) c = 'U';
    else if (diff > 0) c = 'R';
    else c = 'L';
    return trace(from[key]) + c;
}

int main() {
    cin >> n >> m;
    s.resize(n * m);
    for (char &c : s) cin >> c;
    queue<int> q;
    q.push(s.find('R') * 100 + s.find('B'));
    depth[q.front()] = 1;
    while (!q.empty() && depth[q.front()] <= 10) {
        int u = q.front();
        q.pop();
        for (int d : {-1, 1, -m, m}) {
            int r = u / 100, b = u % 100;
            while (s[r] != 'O' && s[r + d] != '#') r += d;
            while (s[b] != 'O' && s[b + d] != '#') b += d;
            if (s[b] == 'O') continue;
            if (r == b) (u / 100 * d > u % 100 * d ? b : r) -= d;
            int v = r * 100 + b;
            if (depth[v]) continue;
            depth[v] = depth[u] + 1;
            from[v] = u;
            if (s[r] == 'O') {
                cout << depth[u] << '\n' << trace(v) << '\n';
                return 0;
            }
            q.push(v);
        }
    }
    cout << "-1\n";
}
