#include <iostream>
#include <list>
#include <string>
using namespace std;

const int TABLE = 10007;
bool table[TABLE];
string row[10];

struct State {
    int y[2], x[2], moves;
    int hash() const { return ((y[0] * 31 + x[0]) * 31 * 31 + y[1] * 31 + x[1]) % TABLE; }
    bool fell(int k) const { return row[y[k]][x[k]] == 'O'; }
    State tilt(int dy, int dx) const {
        State s = *this;
        s.moves++;
        for (int k = 0; k < 2; k++)
            while (!s.fell(k) && row[s.y[k] + dy][s.x[k] + dx] != '#') s.y[k] += dy, s.x[k] += dx;
        if (!s.fell(0) && s.y[0] == s.y[1] && s.x[0] == s.x[1]) {
            int k = y[0] * dy + x[0] * dx > y[1] * dy + x[1] * dx;
            s.y[k] -= dy, s.x[k] -= dx;
        }
        return s;
    }
};

int main() {
    int n, m, dy[] = {0, 1, 0, -1}, dx[] = {-1, 0, 1, 0};
    cin >> n >> m;
    State s{};
    for (int i = 0; i < n; i++) {
        cin >> row[i];
        for (int k = 0; k < 2; k++)
            if (row[i].find("RB"[k]) != string::npos) s.y[k] = i, s.x[k] = row[i].find("RB"[k]);
    }
    for (list<State> q(1, s); !q.empty(); q.pop_front())
        for (int d = 0; d < 4; d++) {
            s = q.front().tilt(dy[d], dx[d]);
            if (s.fell(1)) continue;
            if (s.fell(0)) return cout << s.moves << endl, 0;
            if (!table[s.hash()]) q.push_back(s);
            table[s.hash()] = true;
        }
    cout << -1 << endl;
}
