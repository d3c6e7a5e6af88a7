// A right attempt at 1916, the cheapest bus route. It prints -1 if there is none.
// seconds: 0.5
// sample: 3/3/1 2 2/2 3 1/1 3 9/1 3
// answer: 3
// format: N
// format: M
// format: repeat M: u v w
// format: s e
// format: 1 ≤ N ≤ 1000
// format: 1 ≤ M ≤ 100,000
// format: 1 ≤ u, v, s, e ≤ N
// format: 0 ≤ w < 100,000
// small: a-free-bus-is-no-bus :: out[u].push_back ==> if (w) out[u].push_back
// large: stale-entries-expanded :: if (-negated > cost[u]) continue; ==>
// large: infinity-too-small :: FAR = 1000000000 ==> FAR = 10000000

#include <iostream>
#include <queue>
#include <vector>
using namespace std;

const int FAR = 1000000000;
vector<pair<int, int>> out[1001];

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n, m, start, goal;
    cin >> n >> m;
    for (int u, v, w; m-- && cin >> u >> v >> w;) out[u].push_back({v, w});
    cin >> start >> goal;
    vector<int> cost(n + 1, FAR);
    priority_queue<pair<int, int>> heap;
    heap.push({cost[start] = 0, start});
    while (!heap.empty()) {
        auto [negated, u] = heap.top();
        heap.pop();
        if (-negated > cost[u]) continue;
        for (auto [v, w] : out[u])
            if (cost[u] + w < cost[v]) heap.push({-(cost[v] = cost[u] + w), v});
    }
    cout << (cost[goal] == FAR ? -1 : cost[goal]) << '\n';
}
