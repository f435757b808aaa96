#include <algorithm>
#include <iostream>
using namespace std;

char cell[100];
int dest[100][4], memo[100][100][11];

int solve(int r, int b, int left) {
    if (cell[b] == 'O') return 100;
    if (cell[r] == 'O') return 0;
    if (left == 0) return 100;
    int &ret = memo[r][b][left];
    if (ret) return ret;
    ret = 100;
    for (int d = 0; d < 4; d++) ret = min(ret, 1 + solve(dest[r][d], dest[b][d], left - 1));
    return ret;
}

int main() {
    int n, m;
    cin >> n >> m;
    for (int i = 0; i < n * m; i++) cin >> cell[i];
    int delta[4] = {-1, -m, 1, m};
    for (int i = 0; i < n * m; i++)
        for (int d = 0; d < 4 && cell[i] != '#'; d++) {
            int p = i;
            while (cell[p] != 'O' && cell[p + delta[d]] != '#') p += delta[d];
            dest[i][d] = p;
        }
    int ans = solve(find(cell, cell + 100, 'R') - cell, find(cell, cell + 100, 'B') - cell, 10);
    cout << (ans > 10 ? -1 : ans) << endl;
}
