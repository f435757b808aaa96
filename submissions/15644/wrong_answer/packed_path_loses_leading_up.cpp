#include <iostream>
#include <string>
#include <vector>
using namespace std;

struct S { int pos[2], len, code; };
bool used[100][100];

string decode(int code) { return code ? decode(code / 4) + "URDL"[code % 4] : ""; }

int main() {
    int n, m;
    string all, row;
    cin >> n >> m;
    while (cin >> row) all += row;
    int diff[4] = {-m, 1, m, -1};
    vector<S> v = {{{(int)all.find('R'), (int)all.find('B')}, 0, 0}};
    for (size_t i = 0; i < v.size() && v[i].len < 10; i++) {
        for (int k = 0; k < 4; k++) {
            S s = v[i];
            s.len++;
            s.code = s.code * 4 + k;
            int behind = s.pos[0] * diff[k] > s.pos[1] * diff[k];
            for (int &p : s.pos)
                while (all[p] != 'O' && all[p + diff[k]] != '#') p += diff[k];
            if (all[s.pos[1]] == 'O') continue;
            if (all[s.pos[0]] == 'O') {
                cout << s.len << '\n' << decode(s.code) << '\n';
                return 0;
            }
            if (s.pos[0] == s.pos[1]) s.pos[behind] -= diff[k];
            bool &flag = used[s.pos[0]][s.pos[1]];
            if (!flag) v.push_back(s);
            flag = true;
        }
    }
    cout << -1 << '\n';
}
