#include <iostream>
#include <queue>
#include <string>
using namespace std;

struct State { int ry, rx, by, bx, depth; };
const int dy[4] = {0, 0, -1, 1}, dx[4] = {-1, 1, 0, 0};
string board[10];
bool visited[10][10][10][10];

int roll(int &y, int &x, int d) {
    int steps = 0;
    while (board[y][x] != 'O' && board[y + dy[d]][x + dx[d]] != '#') {
        y += dy[d];
        x += dx[d];
        steps++;
    }
    return steps;
}

int bfs(State start) {
    queue<State> q;
    q.push(start);
    visited[start.ry][start.rx][start.by][start.bx] = true;
    while (!q.empty() && q.front().depth < 10) {
        State cur = q.front();
        q.pop();
        for (int d = 0; d < 4; d++) {
            State s = cur;
            s.depth++;
            int red = roll(s.ry, s.rx, d), blue = roll(s.by, s.bx, d);
            if (board[s.by][s.bx] == 'O') continue;
            if (board[s.ry][s.rx] == 'O') return s.depth;
            if (s.ry == s.by && s.rx == s.bx) {
                if (red > blue) s.ry -= dy[d], s.rx -= dx[d];
                else s.by -= dy[d], s.bx -= dx[d];
            }
            if (visited[s.ry][s.rx][s.by][s.bx]) continue;
            visited[s.ry][s.rx][s.by][s.bx] = true;
            q.push(s);
        }
    }
    return -1;
}

int main() {
    int n, m;
    cin >> n >> m;
    State start = {};
    for (int y = 0; y < n; y++) {
        cin >> board[y];
        for (int x = 0; x < m; x++) {
            if (board[y][x] == 'R') start.ry = y, start.rx = x;
            if (board[y][x] == 'B') start.by = y, start.bx = x;
        }
    }
    cout << bfs(start) << '\n';
}
