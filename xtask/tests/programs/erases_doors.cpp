// 1194 with a common mistake: a door that one route opens is gone for every route.
#include <cstdio>
#include <queue>
#include <tuple>

char maze[50][51];
bool seen[50][50][64];

int main() {
    int height, width;
    if (scanf("%d %d", &height, &width) != 2) return 1;
    std::queue<std::tuple<int, int, int, int>> queue;
    for (int row = 0; row < height; row++) {
        if (scanf("%50s", maze[row]) != 1) return 1;
        for (int column = 0; column < width; column++)
            if (maze[row][column] == '0') queue.emplace(row, column, 0, 0);
    }
    for (; !queue.empty(); queue.pop()) {
        auto [row, column, keys, moves] = queue.front();
        if (maze[row][column] == '1') return printf("%d\n", moves) < 0;
        for (auto [r, c] : {std::pair{row + 1, column}, {row, column + 1}, {row - 1, column}, {row, column - 1}}) {
            if (r < 0 || r >= height || c < 0 || c >= width || maze[r][c] == '#') continue;
            char tile = maze[r][c];
            int held = 'a' <= tile && tile <= 'f' ? keys | 1 << (tile - 'a') : keys;
            if ('A' <= tile && tile <= 'F') {
                if (!(held >> (tile - 'A') & 1)) continue;
                maze[r][c] = '.';
            }
            if (!seen[r][c][held]) queue.emplace(r, c, held, moves + 1);
            seen[r][c][held] = true;
        }
    }
    puts("-1");
}
