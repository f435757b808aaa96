#include <iostream>
#include <string>
using namespace std;

string board;
int hole;

void slide(int &me, int other, int d) {
    while (me != hole && board[me + d] != '#' && me + d != other) me += d;
}

int main() {
    int n, m;
    cin >> n >> m;
    for (string row; cin >> row;) board += row;
    hole = board.find('O');
    // bit 0 picks the first axis, the other ten pick each tilt's sign
    for (int mask = 0; mask < (1 << 11); mask++) {
        int r = board.find('R'), b = board.find('B');
        for (int i = 1; i <= 10; i++) {
            int d = ((mask ^ i) & 1) ? 1 : m;
            if (mask >> i & 1) d = -d;
            slide(r, b, d);
            slide(b, r, d);
            slide(r, b, d);
            if (b == hole) break;
            if (r == hole) {
                cout << 1;
                return 0;
            }
        }
    }
    cout << 0;
}
