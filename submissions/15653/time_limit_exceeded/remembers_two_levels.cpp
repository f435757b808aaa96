#include <iostream>
#include <set>
#include <string>
using namespace std;
typedef pair<int, int> pii;

string b;

pii tilt(pii s, int d) {
    int *front = &s.first, *rear = &s.second;
    if (*front * d < *rear * d) swap(front, rear);
    while (b[*front] != 'O' && b[*front + d] != '#') *front += d;
    while (b[*rear] != 'O' && b[*rear + d] != '#') *rear += d;
    if (*front == *rear && b[*rear] != 'O') *rear -= d;
    return s;
}

int main() {
    int n, m;
    cin >> n >> m;
    for (string line; cin >> line;) b += line;
    set<pii> before, now = {pii(b.find('R'), b.find('B'))};
    for (long long cnt = 1; !now.empty(); cnt++) {
        set<pii> after;
        for (pii s : now)
            for (int d : {-1, 1, -m, m}) {
                pii t = tilt(s, d);
                if (b[t.second] == 'O') continue;
                if (b[t.first] == 'O') {
                    cout << cnt << "\n";
                    return 0;
                }
                if (!before.count(t) && !now.count(t)) after.insert(t);
            }
        before = now;
        now = after;
    }
    cout << "-1\n";
}
