#include <stdio.h>

/* The 8x8 interior fits one 64-bit word; a marble is a single bit. */
typedef unsigned long long u64;
static u64 open_cells, hole;
static char left_at[64][64];

static u64 shift(u64 v, int d) {
    switch (d) {
    case 0: return v << 8;
    case 1: return (v << 1) & ~0x0101010101010101ULL;
    case 2: return v >> 8;
    default: return (v >> 1) & ~0x8080808080808080ULL;
    }
}

static int can_win(u64 red, u64 blue, int left) {
    char *memo = &left_at[__builtin_ctzll(red)][__builtin_ctzll(blue)];
    if (*memo >= left) return 0;
    *memo = (char)left;
    for (int d = 0; d < 4; d++) {
        u64 r = red, b = blue;
        for (int i = 0; i < 9; i++) {
            if (shift(r, d) & open_cells & ~b) r = shift(r, d) & ~hole;
            if (shift(b, d) & open_cells & ~r) b = shift(b, d) & ~hole;
        }
        if (b && (!r || can_win(r, b, left - 1))) return 1;
    }
    return 0;
}

int main(void) {
    int n, m;
    char row[16];
    u64 red = 0, blue = 0;
    scanf("%d %d", &n, &m);
    for (int i = 0; i < n; i++) {
        scanf("%s", row);
        for (int j = 0; j < m; j++) {
            if (row[j] == '#') continue;
            u64 bit = 1ULL << ((i - 1) * 8 + j - 1);
            open_cells |= bit;
            if (row[j] == 'R') red = bit;
            if (row[j] == 'B') blue = bit;
            if (row[j] == 'O') hole = bit;
        }
    }
    printf("%d\n", can_win(red, blue, 10));
    return 0;
}
