#include <cstdio>
#include <cstring>

char area[101], trail[16], bestTrail[10];
int cols, bestLen = 11;

void search(int red, int blue, int len) {
    if (len + 1 >= bestLen) return;
    const char *names = "LURD";
    int offset[4] = {-1, -cols, 1, cols};
    for (int k = 0; k < 4; k++) {
        if (len > 0 && (trail[len - 1] == names[k] || trail[len - 1] == names[k ^ 2])) continue;
        int r = red, b = blue, d = offset[k];
        while (area[b] != 'O' && area[b + d] != '#') b += d;
        while (area[r] != 'O' && area[r + d] != '#') r += d;
        if (area[b] == 'O') continue;
        trail[len] = names[k];
        trail[len + 1] = '\0';
        if (area[r] == 'O') {
            bestLen = len + 1;
            snprintf(bestTrail, sizeof(bestTrail), "%s", trail);
            return;
        }
        if (r == b && (red - blue) * d > 0) b -= d;
        else if (r == b) r -= d;
        search(r, b, len + 1);
    }
}

int main() {
    int rows;
    scanf("%d %d", &rows, &cols);
    for (int i = 0; i < rows; i++) scanf("%s", area + i * cols);
    search(strchr(area, 'R') - area, strchr(area, 'B') - area, 0);
    if (bestLen > 10) puts("-1");
    else printf("%d\n%s\n", bestLen, bestTrail);
}
