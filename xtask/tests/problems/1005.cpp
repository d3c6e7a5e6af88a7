// A right attempt at 1005, building in order.
// seconds: 1
// sample: 2/3 2/5 1 2/1 2/2 3/3/3 2/4 4 1/1 2/2 3/2
// answer: 8/8
// format: T
// format: repeat T:
// format:     N K
// format:     D[N]
// format:     repeat K: X Y
// format:     W
// format:     acyclic(X, Y)
// format: 1 ≤ T ≤ 10
// format: 2 ≤ N ≤ 1000
// format: 1 ≤ K ≤ 100,000
// format: 1 ≤ X, Y, W ≤ N
// format: 0 ≤ D ≤ 100,000
// small: edges-not-cleared :: , needs[v].clear() ==>
// small: last-and-not-latest :: max(start, finish(u)) ==> finish(u)
// large: zero-means-unknown :: done[v] >= 0 ==> done[v] > 0

#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

vector<int> needs[1001];
int delay[1001], done[1001];

int finish(int v) {
    if (done[v] >= 0) return done[v];
    int start = 0;
    for (int u : needs[v]) start = max(start, finish(u));
    return done[v] = start + delay[v];
}

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int cases, n, k, goal;
    for (cin >> cases; cases--;) {
        cin >> n >> k;
        for (int v = 1; v <= n; v++) cin >> delay[v], done[v] = -1, needs[v].clear();
        for (int x, y; k-- && cin >> x >> y;) needs[y].push_back(x);
        cin >> goal;
        cout << finish(goal) << '\n';
    }
}
