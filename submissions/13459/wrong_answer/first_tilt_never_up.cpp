#include <iostream>
#include <queue>
using namespace std;

struct Info {
    int red = 0, blue = 0, cnt = 0, prev = 0;
};
char pan[100];
bool went[100][100];

int main() {
    int n, m;
    cin >> n >> m;
    Info s;
    for (int i = 0; i < n * m; i++) {
        cin >> pan[i];
        if (pan[i] == 'R') s.red = i;
        if (pan[i] == 'B') s.blue = i;
    }
    int dir[4] = {-m, m, -1, 1}, ok = 0;  // 상 하 좌 우
    queue<Info> q;
    q.push(s);
    went[s.red][s.blue] = true;
    while (!q.empty() && !ok) {
        s = q.front();
        q.pop();
        for (int i = 0; i < 4 && s.cnt < 10; i++) {
            if (i == s.prev) continue;  // 같은 방향은 의미 없음
            Info t = s;
            t.cnt++, t.prev = i;
            while (pan[t.red] != 'O' && pan[t.red + dir[i]] != '#') t.red += dir[i];
            while (pan[t.blue] != 'O' && pan[t.blue + dir[i]] != '#') t.blue += dir[i];
            if (pan[t.blue] == 'O') continue;
            if (pan[t.red] == 'O') ok = 1;
            if (t.red == t.blue) ((s.red < s.blue) == (i % 2) ? t.red : t.blue) -= dir[i];
            if (!went[t.red][t.blue]) q.push(t);
            went[t.red][t.blue] = true;
        }
    }
    cout << ok << endl;
}
