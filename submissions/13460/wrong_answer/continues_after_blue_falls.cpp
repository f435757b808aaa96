#include <iostream>
#include <map>
#include <queue>
#include <string>
using namespace std;

string tilt(string s, int d) {
    for (bool moved = true; moved;) {
        moved = false;
        for (int i = 0; i < (int)s.size(); i++) {
            if (s[i] != 'R' && s[i] != 'B') continue;
            if (s[i + d] == '.') swap(s[i], s[i + d]), moved = true;
            else if (s[i + d] == 'O') s[i] = '.', moved = true;
        }
    }
    return s;
}

bool has(const string &s, char c) { return s.find(c) != string::npos; }

int main() {
    int n, m;
    string start, line;
    cin >> n >> m;
    while (n-- && cin >> line) start += line;
    map<string, int> dist{{start, 0}};
    queue<string> q;
    for (q.push(start); !q.empty() && dist[q.front()] < 10; q.pop()) {
        string cur = q.front();
        for (int d : {1, m, -1, -m}) {
            string nxt = tilt(cur, d);
            if (!has(nxt, 'R')) {
                if (has(cur, 'B') && !has(nxt, 'B')) continue;  // 동시에 빠지면 실패
                cout << dist[cur] + 1 << '\n';
                return 0;
            }
            if (dist.emplace(nxt, dist[cur] + 1).second) q.push(nxt);
        }
    }
    cout << "-1\n";
}
