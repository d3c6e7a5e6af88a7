// A right attempt at 6593, a building with floors.
// seconds: 1
// sample: 2 1 2/S.//#E//1 1 3/S#E//0 0 0
// answer: Escaped in 2 minute(s)./Trapped!
// format: repeat until "0 0 0":
// format:     L R C
// format:     repeat L:
// format:         repeat R: floor
// format:         ""
// format:     count(floor, "S") = 1
// format:     count(floor, "E") = 1
// format: 1 ≤ L, R, C ≤ 30
// format: floor is [.#SE]{C}
// small: never-down :: at >= r * c, ==> false,
// small: rows-run-into-floors :: at / c % r + 1 < r ==> at + c < l * r * c
// large: queue-sized-for-a-floor :: int at = waiting.front(); ==> int at = waiting.front(); if (waiting.size() > 400) break;

#include <iostream>
#include <queue>
#include <vector>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    for (int l, r, c; cin >> l >> r >> c && l;) {
        string all, row;
        for (int i = 0; i < l * r && cin >> row; i++) all += row;
        vector<int> time(all.size(), -1);
        queue<int> waiting({int(all.find('S'))});
        for (time[waiting.front()] = 0; !waiting.empty(); waiting.pop()) {
            int at = waiting.front();
            auto go = [&](bool fits, int to) {
                if (fits && all[to] != '#' && time[to] < 0) time[to] = time[at] + 1, waiting.push(to);
            };
            go(at % c > 0, at - 1), go(at % c + 1 < c, at + 1);
            go(at / c % r > 0, at - c), go(at / c % r + 1 < r, at + c);
            go(at >= r * c, at - r * c), go(at / (r * c) + 1 < l, at + r * c);
        }
        int best = time[all.find('E')];
        best < 0 ? cout << "Trapped!\n" : cout << "Escaped in " << best << " minute(s).\n";
    }
}
