#include <iostream>
#include <string>
#include <vector>
using namespace std;

struct Node { int red, blue, parent, depth; char move; };
string g;
vector<Node> nodes;
bool seen[100][100];

void printPath(int i) {
    if (i == 0) return;
    printPath(nodes[i].parent);
    cout << nodes[i].move;
}

int main() {
    int n, m;
    cin >> n >> m;
    for (string row; cin >> row;) g += row;
    int hole = g.find('O'), step[4] = {m, -m, 1, -1};
    nodes.push_back({(int)g.find('R'), (int)g.find('B'), -1, 0, ' '});
    for (int i = 0; i < (int)nodes.size() && nodes[i].depth < 10; i++)
        for (int d = 0; d < 4; d++) {
            int r = nodes[i].red, b = nodes[i].blue, s = step[d];
            for (int tick = 0; tick < 10; tick++) {
                if (r != hole && g[r + s] != '#' && (r + s != b || b == hole)) r += s;
                if (b != hole && g[b + s] != '#' && (b + s != r || r == hole)) b += s;
            }
            if (b == hole || seen[r][b]) continue;
            seen[r][b] = true;
            nodes.push_back({r, b, i, nodes[i].depth + 1, "DURL"[d]});
            if (r == hole) {
                cout << nodes.back().depth << '\n';
                printPath(nodes.size() - 1);
                cout << '\n';
                return 0;
            }
        }
    cout << "-1\n";
}
