// A right attempt at 1753, shortest paths.
// seconds: 1
// sample: 4 3/1/1 2 2/2 3 4/4 1 1
// answer: 0/2/6/INF
// format: V E
// format: K
// format: repeat E: u v w
// format: 1 ≤ V ≤ 20,000
// format: 1 ≤ E ≤ 300,000
// format: 1 ≤ K, u, v ≤ V
// format: 1 ≤ w ≤ 10
// format: u ≠ v
// small: settled-on-push :: cost[u] + w < cost[v] ==> cost[v] == FAR
// large: infinity-too-small :: FAR = 1000000 ==> FAR = 100000
// large: one-vertex-short :: out[20001] ==> out[20000]
// large: requeued-on-a-tie :: cost[u] + w < cost[v] ==> cost[u] + w <= cost[v]

#include <iostream>
#include <queue>
#include <vector>
using namespace std;

const int FAR = 1000000;
vector<pair<int, int>> out[20001];

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n, m, start;
    cin >> n >> m >> start;
    for (int u, v, w; m-- && cin >> u >> v >> w;) out[u].push_back({v, w});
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
    for (int v = 1; v <= n; v++) cost[v] == FAR ? cout << "INF\n" : cout << cost[v] << '\n';
}
