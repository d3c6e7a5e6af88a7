// A right attempt at 2098, a round trip.
// seconds: 1
// sample: 3/0 1 5/2 0 1/1 7 0
// answer: 3
// format: N
// format: repeat N: W[N]
// format: 2 ≤ N ≤ 16
// format: 0 ≤ W ≤ 1,000,000
// format: diagonal(W, 0)
// small: way-home-not-checked :: cost[at][0] ? cost[at][0] : FAR ==> cost[at][0]
// large: infinity-too-small :: FAR = 100000000 ==> FAR = 16000000

#include <iostream>
using namespace std;

const int FAR = 100000000;
int n, cost[16][16], best[16][1 << 16];

int finish(int at, int seen) {
    if (seen + 1 == 1 << n) return cost[at][0] ? cost[at][0] : FAR;
    int& own = best[at][seen];
    if (own) return own;
    own = FAR;
    for (int to = 0; to < n; to++)
        if (cost[at][to] && !(seen >> to & 1)) own = min(own, cost[at][to] + finish(to, seen | 1 << to));
    return own;
}

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    cin >> n;
    for (int i = 0; i < n * n; i++) cin >> cost[i / n][i % n];
    cout << (finish(0, 1) < FAR ? finish(0, 1) : -1) << '\n';
}
