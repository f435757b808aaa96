#include <iostream>
#include <queue>
#include <string>
using namespace std;

struct P {
    int y, x;
    bool operator==(P o) const { return y == o.y && x == o.x; }
    P operator+(P o) const { return {y + o.y, x + o.x}; }
    P operator-(P o) const { return {y - o.y, x - o.x}; }
};
struct Item { P r, b; string path; };
char grid[10][10];
bool visited[10][10];
char at(P p) { return grid[p.y][p.x]; }

int main() {
    int n, m;
    cin >> n >> m;
    Item first{};
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) {
            cin >> grid[i][j];
            if (grid[i][j] == 'R') first.r = {i, j}, visited[i][j] = true;
            if (grid[i][j] == 'B') first.b = {i, j};
        }
    const P dir[4] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    queue<Item> q;
    for (q.push(first); !q.empty() && q.front().path.size() < 10; q.pop())
        for (int k = 0; k < 4; k++) {
            Item t = q.front();
            t.path += "UDLR"[k];
            int lead = 0;
            while (at(t.r) != 'O' && at(t.r + dir[k]) != '#') t.r = t.r + dir[k], lead--;
            while (at(t.b) != 'O' && at(t.b + dir[k]) != '#') t.b = t.b + dir[k], lead++;
            if (at(t.b) == 'O') continue;
            if (at(t.r) == 'O') {
                cout << t.path.size() << "\n" << t.path << "\n";
                return 0;
            }
            if (t.r == t.b && lead > 0) t.b = t.b - dir[k];
            if (t.r == t.b) t.r = t.r - dir[k];
            if (!visited[t.r.y][t.r.x]) q.push(t);
            visited[t.r.y][t.r.x] = true;
        }
    cout << "-1\n";
}
