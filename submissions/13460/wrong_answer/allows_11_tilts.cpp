#include <iostream>
#include <set>
#include <string>
using namespace std;

string s;
int n, m;

// returns 0 when the marble drops
int slide(int p, int other, int d) {
    if (p == 0) return 0;
    while (s[p + d] != '#' && p + d != other) {
        p += d;
        if (s[p] == 'O') return 0;
    }
    return p;
}

int main() {
    cin >> n >> m;
    for (int i = 0; i < n; i++) {
        string t;
        cin >> t;
        s += t;
    }
    set<pair<int, int>> now;
    now.insert({s.find('R'), s.find('B')});
    for (int done = 0; done <= 10; done++) {
        set<pair<int, int>> nxt;
        for (auto p : now)
            for (int d : {-m, m, -1, 1}) {
                int r = slide(p.first, p.second, d);
                int b = slide(p.second, r, d);
                r = slide(r, b, d);
                if (b == 0) continue;
                if (r == 0) {
                    cout << done + 1 << endl;
                    return 0;
                }
                nxt.insert({r, b});
            }
        now = nxt;
    }
    cout << -1 << endl;
}
