#include <deque>
#include <iostream>
#include <set>
#include <string>
using namespace std;

// 구슬 하나를 끝까지 굴리고, 움직였는지 돌려준다
bool roll(string &s, char ball, int d) {
    size_t from = s.find(ball), p = from;
    if (from == string::npos) return false;
    s[p] = '.';
    while (s[p + d] == '.') p += d;
    if (s[p + d] == 'O') return true;
    s[p] = ball;
    return p != from;
}

int main() {
    int n, m;
    string first;
    cin >> n >> m;
    for (string line; cin >> line;) first += line;
    set<string> seen = {first};
    deque<pair<string, int>> q = {{first, 0}};
    int answer = 11;
    for (; !q.empty(); q.pop_front())
        for (int d : {m, -m, 1, -1}) {
            string s = q[0].first;
            bool moved = roll(s, 'R', d);
            roll(s, 'B', d);
            moved |= roll(s, 'R', d);
            int count = q[0].second + moved;
            if (count >= answer || s.find('B') == string::npos) continue;
            if (s.find('R') == string::npos) answer = count;
            else if (seen.insert(s).second) q.emplace_back(s, count);
        }
    cout << (answer > 10 ? -1 : answer) << endl;
}
