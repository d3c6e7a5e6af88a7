// A right attempt at 14503, a cleaning robot.
// seconds: 2
// sample: 3 4/1 1 0/1 1 1 1/1 0 0 1/1 1 1 1
// answer: 2
// format: N M
// format: r c d
// format: repeat N: room[M]
// format: 3 ≤ N, M ≤ 50
// format: 1 ≤ r ≤ N - 2
// format: 1 ≤ c ≤ M - 2
// format: 0 ≤ d ≤ 3
// format: 0 ≤ room ≤ 1
// format: rim(room, 1)
// small: turning-right :: (d + 3) % 4 ==> (d + 1) % 4
// small: never-backing-up :: int way = ==> if (turns == 4) break; int way =

#include <iostream>
using namespace std;

int room[50][50], down[] = {-1, 0, 1, 0}, across[] = {0, 1, 0, -1};

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n, m, r, c, d, cleaned = 0;
    cin >> n >> m >> r >> c >> d;
    for (int i = 0; i < n * m; i++) cin >> room[i / m][i % m];
    while (room[r][c] != 1) {
        cleaned += room[r][c] == 0;
        room[r][c] = 2;
        int turns = 0;
        do d = (d + 3) % 4;
        while (room[r + down[d]][c + across[d]] != 0 && ++turns < 4);
        int way = turns < 4 ? 1 : -1;
        r += way * down[d], c += way * across[d];
    }
    cout << cleaned << '\n';
}
