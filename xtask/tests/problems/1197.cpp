// A right attempt at 1197, a spanning tree.
// seconds: 1
// sample: 3 3/1 2 1/2 3 2/1 3 3
// answer: 3
// format: V E
// format: repeat E: A B C
// format: 1 ≤ V ≤ 10,000
// format: 1 ≤ E ≤ 100,000
// format: 1 ≤ A, B ≤ V
// format: |C| ≤ 1,000,000
// format: connected(A, B)
// small: leaders-not-followed :: find(a) != find(b) ==> leader[a] != leader[b]
// large: total-in-32-bits :: long long total ==> int total

#include <algorithm>
#include <array>
#include <iostream>
#include <numeric>
#include <vector>
using namespace std;

int leader[10001];

int find(int v) { return leader[v] == v ? v : leader[v] = find(leader[v]); }

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n, m;
    cin >> n >> m;
    vector<array<int, 3>> edges(m);
    for (auto& [cost, a, b] : edges) cin >> a >> b >> cost;
    sort(edges.begin(), edges.end());
    iota(leader, leader + n + 1, 0);
    long long total = 0;
    for (auto [cost, a, b] : edges)
        if (find(a) != find(b)) leader[find(a)] = find(b), total += cost;
    cout << total << '\n';
}
