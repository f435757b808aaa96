#include <iostream>
#include <string>
using namespace std;

string field;
int width;
bool tried[100][100];

int destination(int p, int d) {
    do {
        if (field[p + d] == '#') break;
        p += d;
    } while (field[p] != 'O');
    return p;
}

bool escape(int red, int blue, int moves) {
    if (field[blue] == 'O') return false;
    if (field[red] == 'O') return true;
    if (moves == 10 || tried[red][blue]) return false;
    tried[red][blue] = true;
    for (int d : {width, 1, -1, -width}) {
        int r = destination(red, d), b = destination(blue, d);
        if (r == b && field[r] != 'O') {
            if (red * d < blue * d) r -= d;
            else b -= d;
        }
        if (escape(r, b, moves + 1)) return true;
    }
    return false;
}

int main() {
    int height;
    cin >> height >> width;
    for (string s; cin >> s;) field += s;
    cout << escape(field.find('R'), field.find('B'), 0) << endl;
}
