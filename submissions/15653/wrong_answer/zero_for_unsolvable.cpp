#include <deque>
#include <iostream>
#include <string>

class Game {
    std::string cells;
    int width = 0;
    int dist[128 * 128] = {};

    int stop(int p, int d) const { return cells[p] == 'O' || cells[p + d] == '#' ? p : stop(p + d, d); }

public:
    void read() {
        int height;
        std::cin >> height >> width;
        cells.resize(height * width);
        for (char &c : cells) std::cin >> c;
    }

    int solve() {
        int answer = 0;
        std::deque<int> open(1, cells.find('R') << 7 | cells.find('B'));
        dist[open[0]] = 1;
        for (; !open.empty() && !answer; open.pop_front()) {
            int key = open[0];
            for (int d : {width, -width, -1, 1}) {
                int r = stop(key >> 7, d), b = stop(key & 127, d);
                if (cells[b] == 'O') continue;
                if (cells[r] == 'O') answer = dist[key];
                if (r == b) (((key >> 7) - (key & 127)) * d < 0 ? r : b) -= d;
                if (dist[r << 7 | b]) continue;
                dist[r << 7 | b] = dist[key] + 1;
                open.push_back(r << 7 | b);
            }
        }
        return answer;
    }
} game;

int main() {
    game.read();
    std::cout << game.solve() << std::endl;
}
