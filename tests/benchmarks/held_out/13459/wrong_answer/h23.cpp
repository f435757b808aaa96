#include <cstdlib>
#include <iostream>
#include <string>
using namespace std;

int n, m, hole;
string g;

int slide(int p, int d) {
    while (p != hole && g[p + d] != '#') p += d;
    return p;
}

int gap(int p) { return abs(p / m - hole / m) + abs(p % m - hole % m); }

bool wins(int red, int blue, int left, int last, int retreats) {
    if (left == 0 || retreats == 4) return false;
    for (int d : {-m, m, -1, 1}) {
        if (d == last) continue;
        int r = slide(red, d), b = slide(blue, d);
        if (b == hole) continue;
        if (r == hole) return true;
        if (r == b) (red * d < blue * d ? r : b) -= d;
        if (r == red && b == blue) continue;
        if (wins(r, b, left - 1, d, retreats + (gap(r) > gap(red)))) return true;
    }
    return false;
}

int main() {
    cin >> n >> m;
    for (string row; cin >> row;) g += row;
    hole = g.find('O');
    cout << wins(g.find('R'), g.find('B'), 10, 0, 0) << '\n';
}
