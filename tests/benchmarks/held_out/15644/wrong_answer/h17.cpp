#include <cstdio>
#include <string>

char board[128];
std::string route[100][100];
int qr[5000], qb[5000];

int endOf(int p, int d) { return board[p] != 'O' && board[p + d] != '#' ? endOf(p + d, d) : p; }

std::string bfs(int m) {
    int size = 1, step[] = {1, m, -1, -m};
    for (int i = 0; i < size; i++) {
        std::string sofar = route[qr[i]][qb[i]];
        if (sofar.size() == 10) break;
        for (int k = 0; k < 4; k++) {
            int r = endOf(qr[i], step[k]), b = endOf(qb[i], step[k]);
            if (board[b] == 'O') continue;
            if (board[r] == 'O') return sofar + "RDLU"[k];
            if (r == b) ((qr[i] < qb[i]) == (k < 2) ? r : b) -= step[k];
            if (!route[r][b].empty() || (r == qr[0] && b == qb[0])) continue;
            route[r][b] = sofar + "RDLU"[k];
            qr[size] = r;
            qb[size++] = b;
        }
    }
    return "";
}

int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    for (int i = 0; i < n * m; i++) {
        scanf(" %c", board + i);
        if (board[i] == 'R') qr[0] = i;
        if (board[i] == 'B') qb[0] = i;
    }
    std::string path = bfs(m), out = "-1";
    if (!path.empty()) out = char('0' + path.size()) + ("\n" + path);
    puts(out.c_str());
}
