#include <bits/stdc++.h>
using namespace std;

int N, M;
char MAP[10][10];
bool chk[10][10][10][10];
int dx[4] = {0, 1, 0, -1}, dy[4] = {1, 0, -1, 0};

int main() {
    cin >> N >> M;
    array<int, 5> st{};
    for (int i = 0; i < N; i++)
        for (int j = 0; j < M; j++) {
            cin >> MAP[i][j];
            if (MAP[i][j] == 'R') st[0] = i, st[1] = j;
            if (MAP[i][j] == 'B') st[2] = i, st[3] = j;
        }
    queue<array<int, 5>> Q;
    Q.push(st);
    chk[st[0]][st[1]][st[2]][st[3]] = true;
    int result = -1;
    while (!Q.empty()) {
        auto c = Q.front();
        Q.pop();
        if (MAP[c[0]][c[1]] == 'O') {
            result = c[4];
            break;
        }
        if (c[4] > 10) break;
        for (int k = 0; k < 4; k++) {
            auto t = c;
            int len[2] = {0, 0};
            for (int w = 0; w < 2; w++) {
                int &x = t[2 * w], &y = t[2 * w + 1];
                while (MAP[x][y] != 'O' && MAP[x + dx[k]][y + dy[k]] != '#') x += dx[k], y += dy[k], len[w]++;
            }
            if (MAP[t[2]][t[3]] == 'O') continue;
            if (t[0] == t[2] && t[1] == t[3]) {
                int w = len[0] > len[1] ? 0 : 2;
                t[w] -= dx[k], t[w + 1] -= dy[k];
            }
            if (chk[t[0]][t[1]][t[2]][t[3]]) continue;
            chk[t[0]][t[1]][t[2]][t[3]] = true;
            t[4]++;
            Q.push(t);
        }
    }
    cout << result;
}
